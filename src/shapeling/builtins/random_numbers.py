"""A generator for each realm, so that scripts neither see nor disturb anyone else's sequence."""

from __future__ import annotations

from collections.abc import Callable
from random import Random
from typing import Final
from weakref import ref

from shapeling.limits.cpython.threads import at_fork

__stops__ = "anywhere"

_generators: Final[set[ref[Random]]] = set()


def create_generator() -> Callable[[], float]:
    generator = Random()
    _generators.add(ref(generator, _generators.discard))
    return generator.random


def _reseed_all() -> None:
    for reference in _generators.copy():
        if (generator := reference()) is not None:
            generator.seed()


at_fork(after_in_child=_reseed_all)
