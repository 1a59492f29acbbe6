"""Running source text and files."""

from __future__ import annotations

import os
import re
from pathlib import Path
from typing import IO, Any, Final

import shapeling

from ._errors import translate_errors
from ._scope import Js2PyScope
from ._wrapper import JsObjectWrapper, is_special
from .internals import JsException

__stops__ = "in calls"

_FILLER: Final = r"(?:[\s;]|//.*|/\*[\s\S]*?\*/|)*+"  # CPython before 3.11.5 needs the last `|`.
_ANONYMOUS_FUNCTION: Final = re.compile(rf"{_FILLER}(function\s*\([\s\S]*\}}){_FILLER}")
_FUNCTION_NAME: Final = re.compile(r"\bfunction[\s*]+([\w$]+)")


class EvalJs:
    """A global scope, whose variables are both attributes and items."""

    _scope: Js2PyScope

    def __init__(self, context: object = None, enable_require: bool = False) -> None:
        """`context` holds the first variables, as a dict or as an object's attributes.

        `enable_require` lets scripts load the modules that are under the working directory.
        """
        vars(self)["_scope"] = Js2PyScope(enable_require)
        if context is not None:
            for name, value in (context if isinstance(context, dict) else vars(context)).items():
                self[name] = value

    def execute(self, js: str, use_compilation_plan: bool = False) -> None:
        with translate_errors():
            self._scope.context.eval(js)

    def eval(self, expression: str, use_compilation_plan: bool = False) -> Any:
        """The value of the last statement. Source that ends in a function gives the function."""
        if anonymous := _ANONYMOUS_FUNCTION.fullmatch(expression):
            expression = f"({anonymous[1]})"
        with translate_errors():
            value = self._scope.context.eval(expression)
            if value is shapeling.undefined:
                value = self._last_function(expression)
        return self._scope.wrap(value)

    execute_debug = execute
    eval_debug = eval

    def to_dict(self) -> dict[str, Any]:
        """A deep copy of the variables that are on the global object."""
        return JsObjectWrapper(self._scope, self._scope.context.globals).to_dict()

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
        with translate_errors():
            if name in context.globals:
                return self._scope.wrap(context.globals[name])
            if name.replace("$", "_").isidentifier():
                return self._scope.wrap(context.eval(name))  # It may be a `let` or a `const`.
        raise JsException(f"ReferenceError: {name} is not defined")

    def __setitem__(self, name: str, value: Any) -> None:
        self._scope.put(self._scope.context.globals, name, value)

    def __getattr__(self, name: str) -> Any:
        if is_special(name):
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


def write_file_contents(path_or_file: str | os.PathLike[str] | IO[str], contents: str) -> None:
    if isinstance(path_or_file, str | os.PathLike):
        Path(path_or_file).write_text(contents, encoding="utf-8", newline="")
    else:
        path_or_file.write(contents)


def run_file(
    path_or_file: str | os.PathLike[str] | IO[str], context: EvalJs | None = None
) -> tuple[Any, EvalJs]:
    """The script's value, and the scope that it ran in."""
    if context is None:
        context = EvalJs()
    if not isinstance(context, EvalJs):
        raise TypeError("context must be the instance of EvalJs")
    return context.eval(get_file_contents(path_or_file)), context


def import_js(path: str | os.PathLike[str], lib_name: str, globals: dict[str, Any]) -> None:
    """Run a file, and put its scope in `globals`."""
    globals[lib_name] = run_file(path)[1]


def require(
    module_name: str, include_polyfill: bool = True, update: bool = False, context: object = None
) -> Any:
    """A package that is installed under the working directory. Nothing is downloaded."""
    return EvalJs(enable_require=True).require(module_name)


def disable_pyimport() -> None:
    """Has nothing to do: no script can import from Python here."""
