"""Programs for the matcher behind `re`, put together without `re`'s parser and compiler.

Those two are written in Python, and take ten times as long as this. Every jump is relative, so
pieces of code can be joined and shared. The layouts are those of `Lib/re/_compiler.py`.
"""

from __future__ import annotations

import _sre  # type: ignore[import-not-found]
import re
from collections.abc import Iterable, Sequence
from re import _constants  # type: ignore[attr-defined]
from struct import unpack
from typing import Final

__stops__ = "anywhere"

Code = tuple[int, ...]


def _codes(names: str) -> Code:
    return tuple([int(getattr(_constants, name)) for name in names.split()])


_FAILURE, _SUCCESS, _BRANCH, _JUMP, _MARK, _INFO = _codes("FAILURE SUCCESS BRANCH JUMP MARK INFO")
_LITERAL, _NOT_LITERAL, _IN, _RANGE = _codes("LITERAL NOT_LITERAL IN RANGE")
_CHARSET, _BIGCHARSET, _ASSERT, _ASSERT_NOT = _codes("CHARSET BIGCHARSET ASSERT ASSERT_NOT")
_REPEAT, _MAX_UNTIL, _MIN_UNTIL, _ATOMIC_GROUP = _codes("REPEAT MAX_UNTIL MIN_UNTIL ATOMIC_GROUP")
_REPEAT_ONE, _MIN_REPEAT_ONE = _codes("REPEAT_ONE MIN_REPEAT_ONE")
_GROUPREF, _GROUPREF_IGNORE, _GROUPREF_EXISTS = _codes("GROUPREF GROUPREF_IGNORE GROUPREF_EXISTS")
_HAS_PREFIX, _IS_LITERAL, _HAS_CHARSET = _codes("SRE_INFO_PREFIX SRE_INFO_LITERAL SRE_INFO_CHARSET")

ANY: Final = _codes("ANY_ALL")
NEVER: Final = (_IN, 2, _FAILURE)
AT_START: Final = _codes("AT AT_BEGINNING_STRING")
AT_END: Final = _codes("AT AT_END_STRING")
AT_BOUNDARY: Final = _codes("AT AT_BOUNDARY")  # Of ASCII words.
ENDLESS: Final = int(_constants.MAXREPEAT)

_BLOCK: Final = 256  # The characters in one bitmap.
_UNITS: Final = 0x10000
_MAX_RANGES: Final = 8  # They are tried one by one.


def character(unit: int, negated: bool = False) -> Code:
    return (_NOT_LITERAL if negated else _LITERAL, unit)


def text(units: str) -> Code:
    return tuple([word for unit in units for word in (_LITERAL, ord(unit))])


def one_of(bounds: Sequence[int]) -> Code:
    """One code unit of a set, which is given as the start and the end of each range."""
    spans = list(zip(bounds[::2], bounds[1::2], strict=True))
    high = [span for span in spans if span[1] > _BLOCK]
    if len(spans) <= 2:
        items = _ranges(spans)
    elif len(high) <= _MAX_RANGES:
        items = (*_bitmap(_mask([span for span in spans if span[0] < _BLOCK])), *_ranges(high))
    else:
        items = _big_bitmap(_mask(spans))
    return (_IN, len(items) + 2, *items, _FAILURE)


def _mask(spans: list[tuple[int, int]]) -> int:
    return sum([((1 << end - start) - 1) << start for start, end in spans])


def _ranges(spans: list[tuple[int, int]]) -> Code:
    return tuple([word for start, end in spans for word in (_RANGE, start, end - 1)])


def _bitmap(mask: int) -> Code:
    return (_CHARSET, *unpack("<8I", (mask & (1 << _BLOCK) - 1).to_bytes(32, "little")))


def _big_bitmap(mask: int) -> Code:
    """How many blocks differ, a byte for each block that says which it is, and their bits."""
    bits = mask.to_bytes(_UNITS // 8, "little")
    blocks: dict[bytes, int] = {}
    table = bytes([blocks.setdefault(bits[i : i + 32], len(blocks)) for i in range(0, 8192, 32)])
    words = unpack(f"<{8 * len(blocks)}I", b"".join(blocks))
    return (_BIGCHARSET, len(blocks), *unpack("=64I", table), *words)


def either(options: Iterable[Code]) -> Code:
    code, jumps = [_BRANCH], []
    for option in options:
        code += (len(option) + 3, *option, _JUMP, 0)
        jumps.append(len(code) - 1)
    code.append(_FAILURE)
    for jump in jumps:
        code[jump] = len(code) - jump
    return tuple(code)


def repeat(body: Code, least: int, most: int, greedy: bool = True) -> Code:
    """A body that is one character is scanned, with no frame for each iteration."""
    if body == ANY or (body and _first_test_length(body) == len(body)):
        opcode = _REPEAT_ONE if greedy else _MIN_REPEAT_ONE
        return (opcode, len(body) + 4, least, most, *body, _SUCCESS)
    return (_REPEAT, len(body) + 3, least, most, *body, _MAX_UNTIL if greedy else _MIN_UNTIL)


def _first_test_length(code: Code) -> int:
    return code[1] + 1 if code[0] == _IN else 2 if code[0] in (_LITERAL, _NOT_LITERAL) else 0


def capture(number: int, body: Code) -> Code:
    return (_MARK, 2 * number - 2, *body, _MARK, 2 * number - 1)


def atomic(body: Code) -> Code:
    return (_ATOMIC_GROUP, len(body) + 2, *body, _SUCCESS)


def look(body: Code, back: int = 0, negated: bool = False) -> Code:
    """An assertion that the body matches, starting `back` characters before here."""
    return (_ASSERT_NOT if negated else _ASSERT, len(body) + 3, back, *body, _SUCCESS)


def reference(number: int, ignore_ascii_case: bool, then: Code) -> Code:
    """If the group is set, its text and `then`."""
    opcode = _GROUPREF_IGNORE if ignore_ascii_case else _GROUPREF
    return (_GROUPREF_EXISTS, number - 1, len(then) + 4, opcode, number - 1, *then)


def program(body: Code, first: int | None = None) -> list[int]:
    """The body, after a header with which a search skips to where a match can start.

    `first` has a bit for each character that a match can begin with, and is negative if they are
    not all below 256. It is None if a match can be empty.
    """
    if first is None:
        return [_INFO, 4, 0, 0, ENDLESS, *body, _SUCCESS]
    prefix: list[int] = []
    # It ends before its first character recurs, so no part of it overlaps another.
    while body[2 * len(prefix) : 2 * len(prefix) + 1] == (_LITERAL,):
        if [unit := body[2 * len(prefix) + 1]] == prefix[:1]:
            break
        prefix.append(unit)
    skipped = len(prefix)
    if not prefix and first > 0 and first.bit_count() == 1:
        prefix.append(first.bit_length() - 1)
    if prefix:
        flags = _HAS_PREFIX | _IS_LITERAL * (2 * skipped == len(body))
        details = [len(prefix), skipped, *prefix, *[0] * len(prefix)]
    else:
        flags = _HAS_CHARSET
        details = [*_bitmap(first), *_ranges([(_BLOCK, _UNITS)] if first < 0 else []), _FAILURE]
    return [_INFO, len(details) + 4, flags, 1, ENDLESS, *details, *body, _SUCCESS]


def load(code: list[int], group_count: int = 0) -> re.Pattern[str] | None:
    """None if CPython, which checks the code, has come to lay it out differently."""
    try:
        return _sre.compile("", re.ASCII.value, code, group_count, {}, ())  # type: ignore[no-any-return]
    except RuntimeError as error:
        if type(error) is not RuntimeError:  # It is a full stack.
            raise
        return None
