"""https://nodejs.org/api/buffer.html#buffers-and-character-encodings, for UTF-16 code units."""

from __future__ import annotations

import binascii
import re
import string
from collections.abc import Callable
from typing import Final, NamedTuple

from shapeling.limits.quota import reserve
from shapeling.objects.values import MAX_STRING_LENGTH
from shapeling.unicode.utf16 import to_utf16

from ..errors import CodedError
from ..text import to_scalar_values

__stops__ = "anywhere"

_SEVEN_BITS: Final = bytes(range(128)) * 2
_FROM_URL_SAFE: Final = bytes.maketrans(b"-_", b"+/")
_TO_URL_SAFE: Final = bytes.maketrans(b"+/", b"-_")
_NOT_BASE64: Final = bytes(range(256)).translate(
    None, f"{string.ascii_letters}{string.digits}+/-_".encode()
)


def _encode_utf8(units: str) -> bytes:
    return to_scalar_values(units).encode()


def _encode_utf16(units: str) -> bytes:
    return units.encode("utf-16-le", "surrogatepass")


def _low_bytes(units: str) -> bytes:
    try:
        return units.encode("latin-1")
    except UnicodeEncodeError:
        return _encode_utf16(units)[::2]


def _encode_hex(units: str) -> bytes:
    """It stops at the first pair that is not one of digits."""
    digits = _low_bytes(units)
    stray = re.search(rb"[^0-9A-Fa-f]", digits)
    return binascii.a2b_hex(digits[: (stray.start() if stray else len(digits)) & ~1])


def _encode_base64(units: str) -> bytes:
    """Either alphabet will do. Other characters are skipped, and padding ends it."""
    digits = _low_bytes(units).partition(b"=")[0].translate(_FROM_URL_SAFE, _NOT_BASE64)
    return binascii.a2b_base64((digits[:-1] if len(digits) % 4 == 1 else digits) + b"==")


def _decode_utf16(data: memoryview) -> str:
    return to_utf16(str(data[: len(data) & ~1], "utf-16-le", "surrogatepass"))


def _decode_base64url(data: memoryview) -> str:
    return binascii.b2a_base64(data, newline=False).translate(_TO_URL_SAFE, b"=").decode()


class _Encoding(NamedTuple):
    encode: Callable[[str], bytes]
    decode: Callable[[memoryview], str]
    units_per_byte: float  # At most.


_ENCODINGS: Final = {
    "ascii": _Encoding(_low_bytes, lambda data: bytes(data).translate(_SEVEN_BITS).decode(), 1),
    "base64": _Encoding(
        _encode_base64, lambda data: binascii.b2a_base64(data, newline=False).decode(), 4 / 3
    ),
    "base64url": _Encoding(_encode_base64, _decode_base64url, 4 / 3),
    "hex": _Encoding(_encode_hex, memoryview.hex, 2),
    "latin1": _Encoding(_low_bytes, lambda data: str(data, "latin-1"), 1),
    "utf8": _Encoding(_encode_utf8, lambda data: to_utf16(str(data, "utf-8", "replace")), 1),
    "utf16le": _Encoding(_encode_utf16, _decode_utf16, 1 / 2),
}


def encode(units: str, encoding: str) -> bytes:
    reserve(len(units) * (1 if units.isascii() and encoding != "utf16le" else 3))
    return _ENCODINGS[encoding].encode(units)


def decode(data: memoryview, encoding: str) -> str:
    _, convert, units_per_byte = _ENCODINGS[encoding]
    length = int(len(data) * units_per_byte)
    if length > MAX_STRING_LENGTH:
        message = f"Cannot create a string longer than {MAX_STRING_LENGTH:#x} characters"
        raise CodedError("Error", "ERR_STRING_TOO_LONG", message)
    reserve(length)
    return convert(data)
