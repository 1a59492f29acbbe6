"""Conversion between Python text and JavaScript strings, which hold UTF-16 code units."""

import re

__stops__ = "anywhere"

_LONGEST_STEP = 1 << 20  # The codec is slow on surrogates, and no limit can stop it.
_ASTRAL_RUN = "[\U00010000-\U0010ffff]+"


def from_code_point(code_point: int) -> str:
    """https://tc39.es/ecma262/#sec-utf16encodecodepoint"""
    if code_point < 0x10000:
        return chr(code_point)
    return chr(0xD7C0 + (code_point >> 10)) + chr(0xDC00 | code_point & 0x3FF)


def code_point_at(units: str, index: int) -> int:
    """https://tc39.es/ecma262/#sec-codepointat"""
    lead = ord(units[index])
    if 0xD800 <= lead <= 0xDBFF and index + 1 < len(units):
        trail = ord(units[index + 1])
        if 0xDC00 <= trail <= 0xDFFF:
            return (lead - 0xD7C0) << 10 | trail & 0x3FF
    return lead


def splits_pair(units: str, index: int) -> bool:
    """Whether `index` falls between the two halves of a surrogate pair."""
    return (
        0 < index < len(units)
        and "\udc00" <= units[index] <= "\udfff"
        and "\ud800" <= units[index - 1] <= "\udbff"
    )


def to_utf16(text: str) -> str:
    """Split each astral character into a surrogate pair."""
    if text.isascii():
        return text
    return re.sub(_ASTRAL_RUN, _split_run, text)


def _split_run(run: re.Match[str]) -> str:
    # Escapes are the one codec that leaves pairs apart, and far faster than `chr` of each unit.
    units = run[0].encode("utf-16-be").hex("u", 2)
    return f"u{units}".replace("u", r"\u").encode().decode("unicode_escape")


def from_utf16(units: str) -> str:
    """Join each surrogate pair into one character, keeping lone surrogates."""
    if units.isascii():
        return units
    if len(units) > _LONGEST_STEP:
        middle = len(units) // 2
        middle += splits_pair(units, middle)
        return from_utf16(units[:middle]) + from_utf16(units[middle:])
    return units.encode("utf-16-le", "surrogatepass").decode("utf-16-le", "surrogatepass")
