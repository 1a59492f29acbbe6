"""Stands in for Js2Py."""

from __future__ import annotations

import os
import re
from pathlib import Path
from typing import IO, Any, Final

import shapeling

from . import base, internals
from .base import JsObjectWrapper, PyJsException, _errors, _is_special, _Scope

__stops__ = "in calls"

__all__ = [
    "EvalJs",
    "PyJsException",
    "base",
    "disable_pyimport",
    "eval_js",
    "eval_js6",
    "get_file_contents",
    "internals",
    "run_file",
]

_FILLER: Final = r"(?:[\s;]|//.*|/\*[\s\S]*?\*/|)*+"  # CPython before 3.11.5 needs the last `|`.
_ANONYMOUS_FUNCTION: Final = re.compile(rf"{_FILLER}(function\s*\([\s\S]*\}}){_FILLER}")
_FUNCTION_NAME: Final = re.compile(r"\bfunction[\s*]+([\w$]+)")


class EvalJs:
    """A global scope, whose variables are both attributes and items."""

    _scope: _Scope

    def __init__(self, context: object = None) -> None:
        """`context` holds the first variables, as a dict or as an object's attributes."""
        vars(self)["_scope"] = _Scope()
        if context is not None:
            for name, value in (context if isinstance(context, dict) else vars(context)).items():
                self[name] = value

    def execute(self, js: str, use_compilation_plan: bool = False) -> None:
        with _errors():
            self._scope.context.eval(js)

    def eval(self, expression: str, use_compilation_plan: bool = False) -> Any:
        """The value of the last statement. Source that ends in a function gives the function."""
        if anonymous := _ANONYMOUS_FUNCTION.fullmatch(expression):
            expression = f"({anonymous[1]})"
        with _errors():
            value = self._scope.context.eval(expression)
            return self._scope.wrap(self._last_function(expression) if value is None else value)

    def _last_function(self, source: str) -> Any:
        """The function whose declaration ends the source, if there is one."""
        variables = self._scope.context.globals
        for name in set(_FUNCTION_NAME.findall(source)).intersection(variables):
            if isinstance(function := variables[name], shapeling.JSFunction):
                _, found, rest = source.rpartition(self._scope.source_of(function))
                if found and re.fullmatch(_FILLER, rest):
                    return function
        return None

    def __getitem__(self, name: str) -> Any:
        context = self._scope.context
        with _errors():
            if name in context.globals:
                return self._scope.wrap(context.globals[name])
            if name.replace("$", "_").isidentifier():
                return self._scope.wrap(context.eval(name))  # It may be a `let` or a `const`.
        raise PyJsException(f"ReferenceError: {name} is not defined")

    def __setitem__(self, name: str, value: Any) -> None:
        JsObjectWrapper(self._scope, self._scope.context.globals)[name] = value

    def __getattr__(self, name: str) -> Any:
        if _is_special(name):
            raise AttributeError(name)
        return self[name]

    def __setattr__(self, name: str, value: Any) -> None:
        self[name] = value


def eval_js(js: str) -> Any:
    return EvalJs().eval(js)


eval_js6: Final = eval_js


def get_file_contents(path_or_file: str | os.PathLike[str] | IO[str]) -> str:
    if isinstance(path_or_file, str | os.PathLike):
        return Path(path_or_file).read_text(encoding="utf-8-sig")
    return path_or_file.read()


def run_file(
    path_or_file: str | os.PathLike[str] | IO[str], context: EvalJs | None = None
) -> tuple[Any, EvalJs]:
    """The script's value, and the scope that it ran in."""
    if context is None:
        context = EvalJs()
    if not isinstance(context, EvalJs):
        raise TypeError("context must be the instance of EvalJs")
    return context.eval(get_file_contents(path_or_file)), context


def disable_pyimport() -> None:
    """Has nothing to do: no script can import from Python here."""
