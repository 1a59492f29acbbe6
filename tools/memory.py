"""Prints how near the memory limit a script is stopped, and what dropped contexts leave behind."""

from __future__ import annotations

import gc
import multiprocessing
from contextlib import suppress
from typing import Final

import shapeling
from shapeling.limits.process_size import process_size

LIMIT: Final = 128 << 20
CONTEXTS: Final = 10_000
# What each step of a script adds to an array.
ITEMS: Final = {
    "objects": "{ i }",
    "numbers": "i + 0.5",
    "strings": "'x'.repeat(200) + i",
    "closures": "() => i",
    "arrays": "Array(1000).fill(0)",
    "buffers": "new Uint8Array(1e5).fill(1)",
}


def growth_when_stopped(item: str) -> int:
    context = shapeling.Context(memory_limit=LIMIT)
    context.eval("var all = []")
    before = process_size()
    with suppress(shapeling.MemoryLimitError):
        context.eval(f"for (let i = 0; ; i++) all.push({item})")
    return process_size() - before


def size_after_contexts(count: int) -> int:
    for number in range(count):
        context = shapeling.Context(time_limit=60, memory_limit=LIMIT)
        context.eval("class A { x = [1].map(String) } var f = n => JSON.stringify([new A, n])")
        context.call("f", number)
    gc.collect()
    return process_size()


def main() -> None:
    with multiprocessing.Pool(1, maxtasksperchild=1) as pool:
        for name, item in ITEMS.items():
            growth = pool.apply(growth_when_stopped, [item])
            print(f"{name:9} stopped when the process had grown by {growth / LIMIT:.2f} limits")
    for done in range(CONTEXTS // 5, CONTEXTS + 1, CONTEXTS // 5):
        print(f"{size_after_contexts(CONTEXTS // 5) / 1e6:.1f} MB after {done:,} contexts")


if __name__ == "__main__":
    main()
