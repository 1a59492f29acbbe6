"""The one runtime, and the programs that it compiles."""

from __future__ import annotations

import json
import os
from typing import Any, Final, TypeAlias

import shapeling

from .._shared import JSONCodec, headline, ignore
from ._exceptions import ProcessExitedWithNonZeroStatus, ProgramError

__stops__ = "in calls"

_Folder: TypeAlias = str | os.PathLike[str] | None

# What Node gives to a script that it reads from standard input.
_NODE_GLOBALS: Final = "module = { exports: exports = {} }"


class Program:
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
        printed: tuple[list[str], list[str]] = [], []
        with shapeling.Context(
            module_root=root,
            node=True,
            console=lambda level, text: printed[level in ("warn", "error")].append(f"{text}\n"),
            on_unhandled=ignore,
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
            except shapeling.ExitError as error:
                raise ProcessExitedWithNonZeroStatus(error.code, *map("".join, printed)) from error
            except shapeling.JSError as error:
                raise ProgramError(headline(error)) from error


class Runtime:
    # Callers look for "Node" in the name, to tell that they have more than Windows's JScript.
    name = "Shapeling (in place of Node.js)"

    def is_available(self) -> bool:
        return True

    def compile(self, source: str, cwd: _Folder = None) -> Program:
        """`cwd` is the folder that `require` reads from, and cannot leave."""
        return Program(source, cwd)

    def eval(self, source: str, cwd: _Folder = None) -> Any:
        return Program("", cwd).eval(source)

    def exec_(self, source: str, cwd: _Folder = None) -> Any:
        return Program("", cwd).exec_(source)
