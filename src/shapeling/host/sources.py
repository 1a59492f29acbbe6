"""Script files, which are UTF-8."""

from __future__ import annotations

from shapeling.syntax.source import Source
from shapeling.unicode.utf16 import to_utf16

__stops__ = "anywhere"


def decode_source(data: bytes, filename: str) -> Source:
    """Drops a byte order mark. Raises UnicodeError if the bytes are not UTF-8."""
    try:
        text = data.decode()
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        problem = f"byte 0x{data[error.start]:02x} on line {line}"
        if data.startswith((b"\xff\xfe", b"\xfe\xff")):
            problem = "it starts with UTF-16's byte order mark"
        raise UnicodeError(f"{filename} is not UTF-8 text ({problem})") from None
    return Source(to_utf16(text.removeprefix("\ufeff")), to_utf16(filename))
