"""The formats of the compression streams, in steps that are each short."""

from __future__ import annotations

import zlib
from typing import Final

from shapeling.limits.quota import reserve

from ...bindings import Binding
from ...errors import CodedError

__stops__ = "anywhere"

STEP_SIZE: Final = 1 << 16  # The most that a step is to be given, and the most that it inflates.
_STATE_SIZE: Final = 1 << 18
_WINDOW_BITS: Final = {"deflate": 15, "deflate-raw": -15, "gzip": 31}

binding = Binding()
binding.constant("STEP_SIZE", STEP_SIZE)
binding.constant("FORMATS", tuple(_WINDOW_BITS))


@binding.function
def create_deflater(format: str) -> zlib._Compress:
    reserve(_STATE_SIZE)
    return zlib.compressobj(wbits=_WINDOW_BITS[format])


@binding.function
def deflate(deflater: zlib._Compress, data: memoryview) -> bytes:
    return deflater.compress(data)


@binding.function
def finish_deflating(deflater: zlib._Compress) -> bytes:
    return deflater.flush()


@binding.function
def create_inflater(format: str) -> zlib._Decompress:
    reserve(_STATE_SIZE)
    return zlib.decompressobj(_WINDOW_BITS[format])


@binding.function
def inflate(inflater: zlib._Decompress, data: memoryview | None) -> bytes:
    """Without data, it goes on with the last. That is used up when the result is empty."""
    try:
        output = inflater.decompress(inflater.unconsumed_tail if data is None else data, STEP_SIZE)
    except zlib.error as error:
        raise CodedError("TypeError", "Z_DATA_ERROR", str(error).rpartition(": ")[2]) from None
    if inflater.unused_data and not output:
        message = "Trailing junk found after the end of the compressed stream"
        raise CodedError("TypeError", "ERR_TRAILING_JUNK_AFTER_STREAM_END", message)
    return output


@binding.function
def finish_inflating(inflater: zlib._Decompress) -> None:
    if not inflater.eof:
        raise CodedError("TypeError", "Z_BUF_ERROR", "unexpected end of file")
