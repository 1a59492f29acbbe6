"""https://webidl.spec.whatwg.org/#idl-buffer-source-types"""

from __future__ import annotations

from shapeling.objects.values import Value
from shapeling.runtime.exotics.array_buffers import JSArrayBuffer, JSArrayBufferView

from ...bindings import Binding

__stops__ = "anywhere"

binding = Binding()


@binding.function
def is_buffer_source(value: Value) -> bool:
    """An ArrayBuffer, a SharedArrayBuffer, or a view of either."""
    return isinstance(value, JSArrayBuffer | JSArrayBufferView)


@binding.function
def copy_bytes(source: memoryview) -> memoryview:
    """A Uint8Array of its own."""
    return source
