"""Answers to what numpy and pydantic ask of an object that they do not know. Only they call it."""

from __future__ import annotations

import sys
from collections.abc import Collection
from functools import cache
from typing import TYPE_CHECKING, Any

from .base import Handle

if TYPE_CHECKING:
    from shapeling.runtime.exotics.typed_arrays import JSTypedArray

__stops__ = "in calls"


def numpy_array(plain: object, dtype: Any, copy: bool | None) -> Any:
    """For `__array__`. Without one, numpy takes a mapping for the sequence of its keys."""
    if copy is False:
        raise ValueError("a JavaScript object cannot be an array without a copy")
    return sys.modules["numpy"].asarray(plain, dtype)


def numpy_numbers(array: JSTypedArray) -> Any:
    code = "e" if array.kind.name == "Float16Array" else array.kind.format
    return sys.modules["numpy"].frombuffer(bytearray(array.items), code)


def pydantic_serializer(handle: Handle) -> Any:
    """Raises AttributeError for a handle that has no plain form."""
    is_container = isinstance(handle, Collection) and not callable(handle)
    if "pydantic_core" not in sys.modules or (
        not is_container and isinstance(handle.to_python(), Handle)
    ):
        raise AttributeError("__pydantic_serializer__")
    return _plain_data_serializer()


@cache
def _plain_data_serializer() -> Any:
    core = sys.modules["pydantic_core"]
    by_copy = core.core_schema.plain_serializer_function_ser_schema(lambda each: each.to_python())
    return core.SchemaSerializer(core.core_schema.any_schema(serialization=by_copy))
