"""The interpreter. Every value crosses as JSON."""

from __future__ import annotations

import json
import logging
from collections.abc import Callable
from typing import Any, Final

import shapeling

from .._shared import JSONCodec, describe
from .module_loader import JSModuleLoader

__stops__ = "in calls"

_logger: Final = logging.getLogger("dukpy.interpreter")
_LOG_LEVELS: Final = {"warn": logging.WARNING, "error": logging.ERROR}

_SET_UP: Final = """(isExported, invoke) => {
  const { parse, stringify } = JSON;
  globalThis.process = { env: {} };
  globalThis.InternalError = class InternalError extends Error {};
  InternalError.prototype.name = "InternalError";
  globalThis.call_python = function call_python(name, ...args) {
    if (!isExported(`${name}`)) throw new ReferenceError(`No Python Function named ${name}`);
    const result = invoke(`${name}`, stringify(args));
    return result === null ? undefined : parse(result);
  };
}"""


class JSRuntimeError(Exception):
    """The script threw, does not parse, or left a promise rejected."""


class JSInterpreter:
    """A global scope that lasts from one `evaljs` to the next."""

    def __init__(self) -> None:
        functions: dict[str, Callable[..., Any]] = {}

        def invoke(name: str, arguments: str) -> str | None:
            result = functions[name](*json.loads(arguments))
            return None if result is None else json.dumps(result)

        self._functions = functions
        self._loader = JSModuleLoader()
        self._context = shapeling.Context(
            host_globals=False, loader=self._loader._text_of, console=_log, on_unhandled=_fail
        )
        self._context._define_web_globals("DOMException", "performance", "queueMicrotask")
        self._context._define_require()
        self._codec = JSONCodec(self._context)
        self._context.eval(_SET_UP, filename="<dukpy>")(lambda name: name in functions, invoke)

    @property
    def loader(self) -> JSModuleLoader:
        return self._loader

    def evaljs(self, code: Any, **kwargs: Any) -> Any:
        """Run a string, an open file or a list of those. The script finds `kwargs` in `dukpy`."""
        try:
            self._context.globals["dukpy"] = self._codec.to_script(kwargs)
            return self._codec.to_python(self._context.eval(_read(code), filename="<dukpy>"))
        except shapeling.JSError as error:
            raise JSRuntimeError(describe(error)) from error

    def export_function(self, name: str, func: Callable[..., Any]) -> None:
        """Scripts can then `call_python(name, ...arguments)`."""
        self._functions[name] = func


def evaljs(code: Any, **kwargs: Any) -> Any:
    return JSInterpreter().evaljs(code, **kwargs)


def _read(code: Any) -> str:
    if hasattr(code, "read"):
        code = code.read()
    if isinstance(code, bytes):
        return code.decode("utf-8-sig")
    return code if isinstance(code, str) else ";\n".join(map(_read, code))


def _log(level: str, text: str) -> None:
    _logger.log(_LOG_LEVELS.get(level, logging.INFO), "%s", text)


def _fail(error: shapeling.JSError) -> None:
    raise error
