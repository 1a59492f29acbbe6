"""The package's names, where releases up to 0.6 kept them."""

from collections.abc import Awaitable, Callable
from datetime import datetime
from typing import Final, TypeAlias

from ._exc import (
    JSArrayIndexError,
    JSEvalException,
    JSKeyError,
    JSOOMException,
    JSParseException,
    JSPromiseError,
    JSTimeoutException,
    JSValueError,
    MiniRacerBaseException,
    WrongReturnTypeException,
)
from ._objects import (
    JSArray,
    JSFunction,
    JSMappedObject,
    JSObject,
    JSPromise,
    JSSymbol,
    JSUndefined,
    JSUndefinedType,
)
from ._racer import MiniRacer, init_mini_racer, mini_racer

__stops__ = "in calls"

__all__ = [
    "JSArray",
    "JSArrayIndexError",
    "JSEvalException",
    "JSFunction",
    "JSKeyError",
    "JSMappedObject",
    "JSOOMException",
    "JSObject",
    "JSParseException",
    "JSPromise",
    "JSPromiseError",
    "JSSymbol",
    "JSTimeoutException",
    "JSUndefined",
    "JSUndefinedType",
    "JSValueError",
    "MiniRacer",
    "MiniRacerBaseException",
    "PyJsFunctionType",
    "PythonJSConvertedTypes",
    "StrictMiniRacer",
    "WrongReturnTypeException",
    "init_mini_racer",
    "mini_racer",
]

PythonJSConvertedTypes: TypeAlias = (
    JSObject | JSUndefinedType | bool | int | float | str | datetime | memoryview | None
)
PyJsFunctionType: TypeAlias = Callable[..., Awaitable[PythonJSConvertedTypes]]
StrictMiniRacer: Final = MiniRacer
