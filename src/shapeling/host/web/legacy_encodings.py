"""https://encoding.spec.whatwg.org/#legacy-single-byte-encodings and the multi-byte ones.

Python's codecs supply the indexes, but not the decoders: they differ in what a bad sequence
swallows, and it must never be the quote or the bracket that follows it.
"""

from __future__ import annotations

import codecs
import re
from collections.abc import Callable
from functools import cache, lru_cache
from typing import Final, NamedTuple, Protocol

__stops__ = "anywhere"

ERROR: Final = "\udfff"  # No encoding has it, while gb18030 has U+FFFD.
_STEP: Final = 1 << 16  # In bytes. A limit can end the script between two.

# Where the standard's index is not what Python's codec has.
_SINGLE_BYTE_CHANGES: Final = {"koi8-u": {0xAE: "ў", 0xBE: "Ў"}, "windows-1255": {0xCA: "\u05ba"}}
_GB18030_CHANGES: Final = str.maketrans(
    "\ue5e5\ue7c7\u1e3f\ue78d\ue78e\ue78f\ue790\ue791\ue792\ue793\ue794\ue795\ue796"
    "\ue81e\ue826\ue82b\ue82c\ue832\ue843\ue854\ue864",
    "\u3000\u1e3f\ue7c7\ufe10\ufe12\ufe11\ufe13\ufe14\ufe15\ufe16\ufe17\ufe18\ufe19"
    "\u9fb4\u9fb5\u9fb6\u9fb7\u9fb8\u9fb9\u9fba\u9fbb",
)


class Decoder(Protocol):
    def decode(self, data: bytes, final: bool, /) -> str:
        """With `ERROR` for each bad sequence."""


def _by_codec(codec: str, sequence: bytes) -> str | None:
    try:
        return sequence.decode(codec)
    except UnicodeDecodeError:
        return None


class _SingleByteDecoder:
    def __init__(self, table: str) -> None:
        self._table = table

    def decode(self, data: bytes, final: bool, /) -> str:
        return codecs.charmap_decode(data, "strict", self._table)[0]


@cache
def _single_byte_table(encoding: str, codec: str) -> str:
    def character(byte: int) -> str:
        if encoding == "x-user-defined":
            return chr(byte if byte < 0x80 else 0xF700 + byte)
        found = _SINGLE_BYTE_CHANGES.get(encoding, {}).get(byte) or _by_codec(codec, bytes([byte]))
        return found or (chr(byte) if byte < 0xA0 else ERROR)  # The low gaps are controls.

    return "".join(map(character, range(256)))


def _jis0208(row: int, cell: int) -> str | None:
    """Both count from 0. The index is Shift_JIS's, as Windows has it."""
    lead, trail = divmod(row * 94 + cell, 188)
    pair = bytes([lead + (0x81 if lead < 0x1F else 0xC1), trail + (0x40 if trail < 0x3F else 0x41)])
    return _by_codec("cp932", pair)


def _katakana(offset: int) -> str | None:
    return chr(0xFF61 + offset) if 0 <= offset < 63 else None


def _euc_jp(sequence: bytes) -> str | None:
    if len(sequence) == 3:
        return "\uff5e" if sequence == b"\x8f\xa2\xb7" else _by_codec("euc_jp", sequence)
    if len(sequence) == 1 or not 0xA1 <= sequence[1] <= 0xFE:
        return None
    lead, trail = sequence
    return _katakana(trail - 0xA1) if lead == 0x8E else _jis0208(lead - 0xA1, trail - 0xA1)


def _shift_jis(sequence: bytes) -> str | None:
    is_windows_own = sequence in (b"\xa0", b"\xfd", b"\xfe", b"\xff")
    return None if is_windows_own else _by_codec("cp932", sequence)


def _gb18030(sequence: bytes) -> str | None:
    found = "€" if sequence == b"\x80" else _by_codec("gb18030", sequence)
    return found and found.translate(_GB18030_CHANGES)


def _big5(sequence: bytes) -> str | None:
    """Windows's symbols, and Hong Kong's additions."""
    if b"\xa3\xc0" <= sequence <= b"\xa3\xe0":
        return chr(0x2421 if sequence[1] == 0xE0 else 0x2400 + sequence[1] - 0xC0)
    return _by_codec("cp950" if 0xA1 <= sequence[0] <= 0xA3 else "big5hkscs", sequence)


class _Scheme(NamedTuple):
    sequence: bytes  # A pattern for a lead byte with all that it may swallow.
    unfinished: bytes  # And one for what could still become a sequence.
    look_up: Callable[[bytes], str | None]


_LEAD: Final = rb"[\x81-\xfe]"
_SHIFT_JIS_LEAD: Final = rb"[\x81-\x9f\xe0-\xfc]"
_GB18030: Final = _Scheme(
    rb"%b\d%b\d|%b\D" % (_LEAD, _LEAD, _LEAD), rb"%b(?:\d%b?)?" % (_LEAD, _LEAD), _gb18030
)
_SCHEMES: Final = {
    "big5": _Scheme(_LEAD + b".", _LEAD, _big5),
    "euc-jp": _Scheme(
        rb"\x8f[\xa1-\xfe].|[\x8e\x8f\xa1-\xfe].", rb"\x8f[\xa1-\xfe]|[\x8e\x8f\xa1-\xfe]", _euc_jp
    ),
    "euc-kr": _Scheme(_LEAD + b".", _LEAD, lambda sequence: _by_codec("cp949", sequence)),
    "gb18030": _GB18030,
    "gbk": _GB18030,
    "shift_jis": _Scheme(_SHIFT_JIS_LEAD + b".", _SHIFT_JIS_LEAD, _shift_jis),
}


@lru_cache(maxsize=1 << 13)
def _decode_sequence(look_up: Callable[[bytes], str | None], sequence: bytes) -> str:
    # An ASCII byte that was to end a bad sequence stands for itself.
    last = sequence[-1:] if len(sequence) < 4 and sequence[-1] < 0x80 else b""
    return look_up(sequence) or ERROR + last.decode()


class _MultiByteDecoder:
    def __init__(self, scheme: _Scheme) -> None:
        self._look_up = scheme.look_up
        self._pattern = re.compile(
            rb"(?s)([\0-\x7f]+)|(%b)\Z|(%b|.)" % (scheme.unfinished, scheme.sequence)
        )
        self._pending = b""

    def decode(self, data: bytes, final: bool, /) -> str:
        parts = [
            self._decode_step(data[start : start + _STEP]) for start in range(0, len(data), _STEP)
        ]
        return "".join(parts) + (ERROR if final and self._pending else "")

    def _decode_step(self, data: bytes) -> str:
        found, look_up = self._pattern.findall(self._pending + data), self._look_up
        self._pending = found.pop()[1] if found[-1][1] else b""
        return "".join(
            [plain.decode() or _decode_sequence(look_up, other) for plain, _, other in found]
        )


class _Iso2022JpDecoder:
    """https://encoding.spec.whatwg.org/#iso-2022-jp-decoder"""

    _ESCAPE: Final = re.compile(rb"\x1b(?:(\([BJI]|\$[@B])|([$(]?)\Z)")

    def __init__(self) -> None:
        self._mode = b"(B"
        self._has_just_switched = False
        self._pending = b""

    def decode(self, data: bytes, final: bool, /) -> str:
        data, position, parts = self._pending + data, 0, []
        while position < len(data) and (step := self._read(data, position, final)):
            parts.append(step[0])
            position += step[1]
        self._pending = data[position:]
        return "".join(parts)

    def _read(self, data: bytes, position: int, final: bool) -> tuple[str, int] | None:
        """Some text and how many bytes it took, or None to wait for more."""
        escape = self._ESCAPE.match(data, position)
        if escape and escape[1]:
            text = ERROR if self._has_just_switched else ""
            self._mode, self._has_just_switched = escape[1], True
            return text, 3
        byte, following = data[position], data[position + 1 : position + 2]
        is_lead = self._mode[:1] == b"$" and 0x21 <= byte <= 0x7E
        if not final and (escape or (is_lead and not following)):
            return None
        self._has_just_switched = False
        if not is_lead or following in (b"", b"\x1b"):
            return self._single(byte) or ERROR, 1
        is_trail = 0x21 <= following[0] <= 0x7E
        return (is_trail and _jis0208(byte - 0x21, following[0] - 0x21)) or ERROR, 2

    def _single(self, byte: int) -> str | None:
        if self._mode == b"(I":
            return _katakana(byte - 0x21)
        if self._mode[:1] == b"$" or byte > 0x7F or byte in b"\x0e\x0f\x1b":
            return None
        return {0x5C: "¥", 0x7E: "‾"}.get(byte, chr(byte)) if self._mode == b"(J" else chr(byte)


def create_decoder(encoding: str, codec: str) -> Decoder:
    """`codec` is Python's name for a single-byte encoding."""
    if encoding in _SCHEMES:
        return _MultiByteDecoder(_SCHEMES[encoding])
    if encoding == "iso-2022-jp":
        return _Iso2022JpDecoder()
    return _SingleByteDecoder(_single_byte_table(encoding, codec))
