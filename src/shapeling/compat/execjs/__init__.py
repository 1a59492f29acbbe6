"""Stands in for PyExecJS, which starts Node for every call."""

from __future__ import annotations

import os
from typing import Final

from . import runtime_names
from ._exceptions import Error, ProgramError, RuntimeError, RuntimeUnavailableError
from ._runtime import Runtime

__stops__ = "in calls"

__all__ = [
    "Error",
    "ProgramError",
    "RuntimeError",
    "RuntimeUnavailableError",
    "compile",
    "eval",
    "exec_",
    "get",
    "get_from_environment",
    "runtime_names",
    "runtimes",
]

_shapeling: Final = Runtime()
compile: Final = _shapeling.compile
eval: Final = _shapeling.eval
exec_: Final = _shapeling.exec_


def runtimes() -> dict[str, Runtime]:
    return {"Shapeling": _shapeling, runtime_names.Node: _shapeling}


def get(name: str | None = None) -> Runtime:
    if name is not None and not _is_available(name):
        raise RuntimeUnavailableError(f"{name} runtime is not available on this system")
    return _shapeling


def get_from_environment() -> Runtime | None:
    return _shapeling if _is_available(os.environ.get("EXECJS_RUNTIME", "")) else None


def _is_available(name: str) -> bool:
    return name.lower() in map(str.lower, runtimes())
