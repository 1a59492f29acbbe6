"""Deflate and inflate for Node's `zlib`, in steps that are each short and small."""

from __future__ import annotations

import struct
import zlib
from typing import Final

from shapeling.limits.quota import reserve

from ...bindings import Binding
from ...errors import CodedError

__stops__ = "anywhere"

_MAX_INPUT: Final = 1 << 16
_MAX_OUTPUT: Final = 1 << 18
_STATE_SIZE: Final = 1 << 18
_GZIP_MAGIC: Final = b"\x1f\x8b"

binding = Binding()
binding.constant("MAX_OUTPUT", _MAX_OUTPUT)


def _window_argument(wrapper: str, bits: int) -> int:
    """How zlib is told of the wrapper, which is "raw", "zlib", "gzip" or "either"."""
    return {"raw": -bits, "zlib": bits, "gzip": bits + 16, "either": bits + 32}[wrapper]


class Deflater:
    def __init__(
        self, wrapper: str, bits: int, level: int, memory: int, strategy: int, dictionary: bytes
    ) -> None:
        self._wrapper = wrapper
        self._bits = max(bits, 9)
        self._memory = memory
        self._stream = self._open(wrapper, level, strategy, dictionary)
        self._pending = b""
        self._is_retuned = self._is_finished = False
        self._checksum = 0 if wrapper == "gzip" else 1
        self._size = 0

    def _open(self, wrapper: str, level: int, strategy: int, dictionary: bytes) -> zlib._Compress:
        reserve(_STATE_SIZE)
        settings = level, zlib.DEFLATED, _window_argument(wrapper, self._bits), self._memory
        if dictionary and wrapper != "gzip":
            return zlib.compressobj(*settings, strategy, dictionary)
        return zlib.compressobj(*settings, strategy)

    def retune(self, level: int, strategy: int) -> None:
        """Python has no `deflateParams`, so a raw stream takes over, and the trailer is ours."""
        if not self._is_finished:
            self._pending += self._stream.flush(zlib.Z_SYNC_FLUSH)
            self._stream = self._open("raw", level, strategy, b"")
            self._is_retuned = True

    def step(self, data: memoryview, flush: int, limit: int) -> tuple[bytes, int, bool]:
        used = 0
        if not self._is_finished and len(self._pending) < limit:
            used = min(len(data), _MAX_INPUT)
            self._compress(data[:used], flush if used == len(data) else zlib.Z_NO_FLUSH)
            has_more = used < len(data)
        else:
            has_more = not self._is_finished
        output, self._pending = self._pending[:limit], self._pending[limit:]
        return output, used, has_more or bool(self._pending)

    def _compress(self, data: memoryview, flush: int) -> None:
        update = zlib.crc32 if self._wrapper == "gzip" else zlib.adler32
        self._checksum = update(data, self._checksum)
        self._size += len(data)
        self._is_finished = flush == zlib.Z_FINISH
        if data:
            self._pending += self._stream.compress(data)
        self._pending += self._stream.flush(flush)
        if self._is_finished and self._is_retuned:
            self._pending += self._trailer()

    def _trailer(self) -> bytes:
        if self._wrapper == "gzip":
            return struct.pack("<II", self._checksum, self._size & 0xFFFFFFFF)
        return struct.pack(">I", self._checksum) if self._wrapper == "zlib" else b""


class Inflater:
    def __init__(self, wrapper: str, bits: int, dictionary: bytes) -> None:
        self._wrapper = wrapper
        self._window = _window_argument(wrapper, bits or 15 if wrapper == "raw" else bits)
        self._dictionary = dictionary
        self._start = b""
        self._stream = self._open()

    def _open(self) -> zlib._Decompress:
        reserve(_STATE_SIZE)
        if self._dictionary:
            return zlib.decompressobj(self._window, self._dictionary)
        return zlib.decompressobj(self._window)

    def _is_member_next(self, data: memoryview) -> bool:
        """A gzip file may have several members, and be padded with zeros."""
        return self._start == _GZIP_MAGIC and len(data) > 0 and data[0] != 0

    def step(self, data: memoryview, flush: int, limit: int) -> tuple[bytes, int, bool]:
        if self._stream.eof:
            if not self._is_member_next(data):
                return b"", 0, False
            self._stream = self._open()
        stream = self._stream
        piece = data[:_MAX_INPUT]
        try:
            output = stream.decompress(piece, limit)
        except zlib.error as error:
            raise _failure(str(error)) from None
        used = len(piece) - len(stream.unused_data if stream.eof else stream.unconsumed_tail)
        if self._wrapper != "raw" and len(self._start) < len(_GZIP_MAGIC):
            self._start += piece[: min(used, len(_GZIP_MAGIC) - len(self._start))]
        if stream.eof:
            return output, used, self._is_member_next(data[used:])
        has_more = used < len(data) or len(output) == limit
        if flush != zlib.Z_FINISH or has_more:
            return output, used, has_more
        if output:  # What there is comes out first.
            return output, used, True
        raise CodedError("Error", "Z_BUF_ERROR", "unexpected end of file", errno=-5)


def _failure(text: str) -> CodedError:
    if "zdict" in text:
        return CodedError("Error", "Z_NEED_DICT", "Bad dictionary", errno=2)
    if text.startswith("Error 2 "):
        return CodedError("Error", "Z_NEED_DICT", "Missing dictionary", errno=2)
    return CodedError("Error", "Z_DATA_ERROR", text.rpartition(": ")[2], errno=-3)


@binding.function
def create_deflater(
    wrapper: str, bits: int, level: int, memory: int, strategy: int, dictionary: bytes | None
) -> Deflater:
    return Deflater(wrapper, bits, level, memory, strategy, dictionary or b"")


@binding.function
def create_inflater(wrapper: str, bits: int, dictionary: bytes | None) -> Inflater:
    return Inflater(wrapper, bits, dictionary or b"")


@binding.function
def step(
    codec: Deflater | Inflater, data: memoryview, flush: int, limit: int
) -> tuple[bytes, int, bool]:
    """Up to `limit` bytes of output, how much input was used, and whether to call again."""
    try:
        result = codec.step(data, flush, max(1, min(limit, _MAX_OUTPUT)))
    except zlib.error:
        raise CodedError("Error", "Z_STREAM_ERROR", "stream error", errno=-2) from None
    reserve(len(result[0]))
    return result


@binding.function
def retune(deflater: Deflater, level: int, strategy: int) -> None:
    deflater.retune(level, strategy)


@binding.function
def crc32(data: memoryview, checksum: int) -> int:
    for start in range(0, len(data), _MAX_OUTPUT):
        checksum = zlib.crc32(data[start : start + _MAX_OUTPUT], checksum)
    return checksum
