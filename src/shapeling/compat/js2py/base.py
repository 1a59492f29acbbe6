"""The classes of values, where Js2Py has them."""

from __future__ import annotations

from typing import Any, Final

from ._arguments import (
    PyJs,
    PyJsArray,
    PyJsBoolean,
    PyJsFunction,
    PyJsNull,
    PyJsNumber,
    PyJsObject,
    PyJsString,
    PyJsUndefined,
)
from ._wrapper import JsObjectWrapper
from .internals import JsException

__stops__ = "in calls"

__all__ = [
    "JsObjectWrapper",
    "PyJs",
    "PyJsArray",
    "PyJsBoolean",
    "PyJsException",
    "PyJsFunction",
    "PyJsNull",
    "PyJsNumber",
    "PyJsObject",
    "PyJsString",
    "PyJsUndefined",
    "to_dict",
    "to_list",
    "to_python",
]

PyJsException: Final = JsException


def to_python(val: Any) -> Any:
    return val.to_python() if isinstance(val, PyJs) else val


def to_dict(js_obj: Any) -> Any:
    return to_python(js_obj).to_dict()


def to_list(js_obj: Any) -> Any:
    return to_python(js_obj).to_list()
