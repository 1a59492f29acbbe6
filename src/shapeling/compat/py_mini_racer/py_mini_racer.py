"""The package's names, where releases up to 0.6 kept them."""

from typing import Final

from ._errors import (
    JSEvalException,
    JSKeyError,
    JSOOMException,
    JSParseException,
    JSPromiseError,
    JSTimeoutException,
    MiniRacerBaseException,
    WrongReturnTypeException,
)
from ._objects import JSArray, JSFunction, JSMappedObject, JSObject, JSPromise
from ._racer import MiniRacer

__stops__ = "in calls"

__all__ = [
    "JSArray",
    "JSEvalException",
    "JSFunction",
    "JSKeyError",
    "JSMappedObject",
    "JSOOMException",
    "JSObject",
    "JSParseException",
    "JSPromise",
    "JSPromiseError",
    "JSTimeoutException",
    "JSUndefined",
    "MiniRacer",
    "MiniRacerBaseException",
    "StrictMiniRacer",
    "WrongReturnTypeException",
]

# Both `undefined` and `null` reach Python as None.
JSUndefined: Final = None
StrictMiniRacer: Final = MiniRacer
