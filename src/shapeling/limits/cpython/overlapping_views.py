"""A memoryview that has an item at every byte, so that an unaligned load is one subscript.

A memoryview can have any stride, but Python code can only make multiples of the item's size. The
buffer protocol hands out pointers to a view's own shape and strides, and this sets those.

https://docs.python.org/3/c-api/buffer.html#c.Py_buffer, which is stable from CPython 3.11 on.
"""

from __future__ import annotations

from collections.abc import Callable
from functools import cache
from struct import calcsize
from typing import Any, Final

__stops__ = "never"

_PYBUF_STRIDES: Final = 0x18


def overlapping_view(data: memoryview, format: Any) -> memoryview[Any] | None:
    """Item `i` is in the bytes from `i` on. None where there is no way to make one."""
    size = calcsize(format)
    view = data[: len(data) - len(data) % size].cast(format)
    if size == 1 or not view:
        return view
    if (reshape := _find_reshape()) is None:
        return None
    length = len(data) - size + 1
    reshape(view, length)
    # A slice works out its size in bytes and its contiguity anew.
    return view[:] if view.strides == (1,) and view.shape == (length,) else None


@cache
def _find_reshape() -> Callable[[memoryview, int], None] | None:
    try:
        import ctypes
        from ctypes import POINTER, PYFUNCTYPE, c_int, c_ssize_t, c_void_p, py_object, pythonapi

        class Buffer(ctypes.Structure):
            _fields_ = (
                *[(name, c_void_p) for name in ("buf", "obj")],
                *[(name, c_ssize_t) for name in ("len", "itemsize")],
                *[(name, c_int) for name in ("readonly", "ndim")],
                ("format", c_void_p),
                *[(name, POINTER(c_ssize_t)) for name in ("shape", "strides", "suboffsets")],
                ("internal", c_void_p),
            )

        get = PYFUNCTYPE(c_int, py_object, POINTER(Buffer), c_int)(
            ("PyObject_GetBuffer", pythonapi)
        )
        release = PYFUNCTYPE(None, POINTER(Buffer))(("PyBuffer_Release", pythonapi))
    except (ImportError, AttributeError):
        return None

    def reshape(view: memoryview, length: int) -> None:
        buffer = Buffer()
        get(view, buffer, _PYBUF_STRIDES)
        try:
            buffer.strides[0] = 1  # First, so that the view never reaches past its bytes.
            buffer.shape[0] = length
        finally:
            release(buffer)

    return reshape
