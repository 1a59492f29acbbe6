"""How long it takes to get a first answer: in a new process, and in a new context."""

from __future__ import annotations

import resource
import subprocess
import sys
from typing import Final

_FIRST_EVAL: Final = {
    "shapeling": "shapeling.Context().eval(f'{number} + 1')",
    "dukpy": "dukpy.JSInterpreter().evaljs(f'{number} + 1')",
}
# The source differs each time, so that no cache of compiled code can help.
_CONTEXTS: Final = """
import time, {engine}
times = []
for batch in range(10):
    start = time.process_time()
    for number in range(batch * 100, batch * 100 + 100):
        assert {first_eval} == number + 1
    times.append((time.process_time() - start) / 100)
print(min(times))
"""


def children_cpu_time() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def new_process(engine: str, rounds: int = 10) -> float:
    """The least CPU seconds of a process that imports the engine and evaluates one sum."""
    program = f"import {engine}; number = 1; assert {_FIRST_EVAL[engine]} == 2"
    times = []
    for _ in range(rounds):
        start = children_cpu_time()
        subprocess.run([sys.executable, "-c", program], check=True)
        times.append(children_cpu_time() - start)
    return min(times)


def new_context(engine: str) -> float:
    """CPU seconds to make a context and evaluate one sum, in the best of ten batches."""
    program = _CONTEXTS.format(engine=engine, first_eval=_FIRST_EVAL[engine])
    return float(subprocess.check_output([sys.executable, "-c", program]))
