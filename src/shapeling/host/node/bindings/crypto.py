"""Text to bytes and back, so that to hash a string does not load `Buffer`."""

from __future__ import annotations

from ...bindings import Binding, Units
from .. import encodings

__stops__ = "anywhere"

binding = Binding()


@binding.function
def encode(text: Units, encoding: Units) -> bytes:
    return encodings.encode(text, encoding)


@binding.function
def decode(data: memoryview, encoding: Units) -> Units:
    return encodings.decode(data, encoding)
