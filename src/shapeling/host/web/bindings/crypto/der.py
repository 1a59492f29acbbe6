"""As much of DER and PEM as it takes to get at the keys inside them. Bad input is a ValueError.

https://www.itu.int/rec/T-REC-X.690 and https://www.rfc-editor.org/rfc/rfc7468
"""

from __future__ import annotations

import binascii
from collections.abc import Iterator
from typing import Final, NamedTuple

__stops__ = "anywhere"

INTEGER: Final = 0x02
BIT_STRING: Final = 0x03
OCTET_STRING: Final = 0x04
OBJECT_IDENTIFIER: Final = 0x06
SEQUENCE: Final = 0x30
EXPLICIT: Final = 0xA0  # Plus the field's number.

MAX_SIZE: Final = 1 << 20  # Of a key, a certificate, or a file of them.
_LINE_LENGTH: Final = 64


class Element(NamedTuple):
    tag: int
    content: bytes

    @property
    def fields(self) -> list[Element]:
        return list(_elements(self.content))

    @property
    def number(self) -> int:
        return int.from_bytes(self.content)

    def __bytes__(self) -> bytes:
        size = len(self.content)
        if size < 0x80:
            return bytes([self.tag, size]) + self.content
        length = size.to_bytes((size.bit_length() + 7) // 8)
        return bytes([self.tag, 0x80 | len(length)]) + length + self.content


NULL: Final = Element(0x05, b"")


def _elements(data: bytes) -> Iterator[Element]:
    position = 0
    while position < len(data):
        tag, size = data[position : position + 2]
        position += 2
        if size & 0x80:
            start, position = position, position + (size & 0x7F)
            size = int.from_bytes(data[start:position])
        if position + size > len(data):
            raise ValueError("An element is cut short")
        yield Element(tag, data[position : position + size])
        position += size


def parse(data: bytes) -> Element:
    """The sequence that the data starts with."""
    if not 0 < len(data) <= MAX_SIZE or data[0] != SEQUENCE:
        raise ValueError("Expected a sequence")
    return next(_elements(data))


def sequence(*fields: Element) -> Element:
    return Element(SEQUENCE, b"".join(map(bytes, fields)))


def integer(value: int) -> Element:
    return Element(INTEGER, value.to_bytes(value.bit_length() // 8 + 1))


def octets(content: bytes) -> Element:
    return Element(OCTET_STRING, content)


def oid(dotted: str) -> Element:
    first, second, *others = map(int, dotted.split("."))
    content = bytearray()
    for arc in (40 * first + second, *others):
        shifts = range((arc.bit_length() - 1) // 7 * 7, 0, -7)
        content += bytes([*(arc >> shift & 0x7F | 0x80 for shift in shifts), arc & 0x7F])
    return Element(OBJECT_IDENTIFIER, bytes(content))


class PemBlock(NamedTuple):
    label: str
    data: bytes
    dek_info: str | None = None  # The cipher and IV of https://www.rfc-editor.org/rfc/rfc1421

    def __bytes__(self) -> bytes:
        text = binascii.b2a_base64(self.data, newline=False).decode()
        lines = [text[start : start + _LINE_LENGTH] for start in range(0, len(text), _LINE_LENGTH)]
        if self.dek_info is not None:
            lines[:0] = "Proc-Type: 4,ENCRYPTED", f"DEK-Info: {self.dek_info}", ""
        lines = [f"-----BEGIN {self.label}-----", *lines, f"-----END {self.label}-----\n"]
        return "\n".join(lines).encode()


def pem_blocks(text: bytes) -> Iterator[PemBlock]:
    for part in text[:MAX_SIZE].decode("latin-1").split("-----BEGIN ")[1:]:
        label, _, rest = part.partition("-----")
        body, end, _ = rest.partition(f"-----END {label}-----")
        _, is_encrypted, body = body.rpartition("DEK-Info:")
        dek_info, _, body = body.partition("\n") if is_encrypted else ("", "", body)
        if end:
            yield PemBlock(label, binascii.a2b_base64(body), dek_info.strip() or None)
