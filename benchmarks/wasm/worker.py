"""Runs one workload on one engine, in this process: python -m benchmarks.wasm.worker NAME ENGINE"""

from __future__ import annotations

import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Final

from ..measure import report_time, work_and_exit
from .drivers import DRIVERS
from .engines import ENGINES
from .interface import Imports, Instance

# (module (memory (export "memory") 1) (func (export "nothing")))
_NOTHING: Final = (
    b"\0asm\1\0\0\0\1\4\1\x60\0\0\3\2\1\0\5\3\1\0\1"
    b"\7\x14\2\6memory\2\0\7nothing\0\0\x0a\4\1\2\0\x0b"
)


def work(name: str, engine: str) -> None:
    instantiate = ENGINES[engine]
    # Imports are not timed, and an engine leaves some until its first call.
    instantiate(_NOTHING, {}).call("nothing")

    @contextmanager
    def timed(binary: bytes, imports: Imports) -> Iterator[Instance]:
        start = time.process_time()
        yield instantiate(binary, imports)
        report_time(start)

    DRIVERS[name](timed)


if __name__ == "__main__":
    work_and_exit(work)
