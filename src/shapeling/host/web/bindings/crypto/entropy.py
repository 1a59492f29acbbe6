"""Random values, from the operating system."""

from __future__ import annotations

import os

from ....bindings import Binding
from .jobs import Job, in_steps

__stops__ = "anywhere"

binding = Binding()


@binding.function
def fill(target: memoryview) -> None:
    for part in in_steps(target):
        part[:] = os.urandom(len(part))


@binding.function
def bytes_job(size: int) -> Job:
    def work() -> bytearray:
        created = bytearray(size)
        fill(memoryview(created))
        return created

    return Job(work, memory=size)


@binding.function
def integer_below(bound: int) -> int:
    from secrets import randbelow

    return randbelow(bound)
