"""Stands in for PyExecJS, which starts Node for every call."""

from __future__ import annotations

import json
import os
from types import SimpleNamespace
from typing import Any, Final, TypeAlias

import shapeling

from ._shared import JSONCodec, headline, ignore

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
    "runtime_names",
    "runtimes",
]

_Folder: TypeAlias = str | os.PathLike[str] | None

# What Node gives to a script that it reads from standard input.
_NODE_GLOBALS: Final = "module = { exports: exports = {} }"

runtime_names: Final = SimpleNamespace(Node="Node")


class Error(Exception):
    pass


class RuntimeError(Error):
    pass


class RuntimeUnavailableError(RuntimeError):
    pass


class ProgramError(Error):
    """The script threw, or does not parse."""


class _Program:
    """Source that runs afresh, as the start of a function's body, for every call."""

    def __init__(self, source: str, cwd: _Folder) -> None:
        self._source = source
        self._cwd = cwd

    def is_available(self) -> bool:
        return True

    def exec_(self, source: str) -> Any:
        """Run a function body, and give what it returns."""
        return self._run(source)

    def eval(self, source: str) -> Any:
        """The value of an expression."""
        return self._run(f"return ({source}\n)" if source.strip() else "")

    def call(self, name: str, *args: Any) -> Any:
        # The arguments stay out of the text, so that its compiled code serves every call.
        return self._run(f"return {name}.apply(this, arguments)", json.dumps(args))

    def _run(self, body: str, arguments: str = "[]") -> Any:
        root = self._cwd or os.getcwd()
        with shapeling.Context(
            module_root=root, node=True, console=ignore, on_unhandled=ignore
        ) as context:
            codec = JSONCodec(context)
            context.eval(_NODE_GLOBALS)
            context._define_require()
            text = f"(function () {{{self._source}\n;{body}\n}})"
            try:
                function = context.eval(text, filename="[stdin]")
                # Unlike JSON.parse, a literal can spell Python's NaN and Infinity.
                values = context.eval(arguments)
                return codec.to_python(function["apply"](shapeling.undefined, values))
            except shapeling.JSError as error:
                raise ProgramError(headline(error)) from error


class _Runtime:
    # Callers look for "Node" in the name, to tell that they have more than Windows's JScript.
    name = "Shapeling (in place of Node.js)"

    def is_available(self) -> bool:
        return True

    def compile(self, source: str, cwd: _Folder = None) -> _Program:
        """`cwd` is the folder that `require` reads from, and cannot leave."""
        return _Program(source, cwd)

    def eval(self, source: str, cwd: _Folder = None) -> Any:
        return _Program("", cwd).eval(source)

    def exec_(self, source: str, cwd: _Folder = None) -> Any:
        return _Program("", cwd).exec_(source)


_runtime: Final = _Runtime()
compile: Final = _runtime.compile
eval: Final = _runtime.eval
exec_: Final = _runtime.exec_


def runtimes() -> dict[str, _Runtime]:
    return {"Shapeling": _runtime, "Node": _runtime}


def get(name: str | None = None) -> _Runtime:
    if name is not None and name.lower() not in map(str.lower, runtimes()):
        raise RuntimeUnavailableError(f"{name} runtime is not available on this system")
    return _runtime
