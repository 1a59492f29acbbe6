"""Each engine behind one interface: load a workload, and return what calls its `run()`."""

from __future__ import annotations

import sys
from collections.abc import Callable
from functools import partial
from importlib import import_module
from typing import Any, Final

from .ablations import REMOVALS
from .workload import Workload

Run = Callable[[], object]


def _load_shapeling(workload: Workload, **limits: Any) -> Run:
    import shapeling

    context = shapeling.Context(**limits)
    context.eval(workload.prelude())
    for file in workload.files():
        context.run_file(file)

    def run() -> object:
        result = context.call("run")
        return result.result() if isinstance(result, shapeling.JSPromise) else result

    return run


def _load_ablated(remove: Callable[[], None], workload: Workload) -> Run:
    remove()
    return _load_shapeling(workload)


def _load_quickjs(workload: Workload) -> Run:
    import quickjs

    context = quickjs.Context()
    context.set_max_stack_size(4 * 2**20)
    context.eval(workload.prelude())
    for file in workload.files():
        context.eval(file.read_text(encoding="utf-8"))
    run: Run = context.get("run")
    return run


def _load_dukpy(workload: Workload) -> Run:
    import dukpy

    interpreter = dukpy.JSInterpreter()
    interpreter.evaljs(f"{workload.prelude()};0")
    for file in workload.files():
        # dukpy turns a script's value into JSON, so give it a small one.
        interpreter.evaljs(file.read_text(encoding="utf-8") + "\n;0")

    def run() -> object:
        # It cannot wait for a promise, but runs the jobs before it returns.
        interpreter.evaljs("Promise.resolve(run()).then(value => globalThis.outcome = value); 0")
        return interpreter.evaljs("outcome")

    return run


def _load_js2py(workload: Workload) -> Run:
    import js2py

    sys.setrecursionlimit(10_000)
    context = js2py.EvalJs()
    for file in workload.files():
        context.execute(file.read_text(encoding="utf-8"))
    run: Run = context.run
    return run


# Each is named as the package that it imports.
ENGINES: Final[dict[str, Callable[[Workload], Run]]] = {
    "quickjs": _load_quickjs,
    "shapeling": _load_shapeling,
    "js2py": _load_js2py,
    "dukpy": _load_dukpy,
}
# Shapeling under limits that it never reaches, and with one mechanism taken away.
VARIANTS: Final[dict[str, Callable[[Workload], Run]]] = {
    "time-limit": partial(_load_shapeling, time_limit=3600),
    "both-limits": partial(_load_shapeling, time_limit=3600, memory_limit=1 << 30),
    **{name: partial(_load_ablated, remove) for name, remove in REMOVALS.items()},
}


def import_engine(engine: str) -> None:
    import_module(engine if engine in ENGINES.keys() - {"shapeling"} else "shapeling.embed.context")
