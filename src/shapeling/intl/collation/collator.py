"""Sort keys, and comparing by them."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import Final, NamedTuple

from shapeling.limits.quota import reserve
from shapeling.unicode.normalization import combining_class, normalize
from shapeling.unicode.properties import property_value
from shapeling.unicode.ranges import digit_value
from shapeling.unicode.utf16 import code_point_at, from_utf16, splits_pair

from .tables import Element, Table, load_table

__stops__ = "anywhere"

_SHORT: Final = 64  # Such a text's key is made whole, and remembered.
_FIRST_REACH = 32
_MAX_REMEMBERED: Final = 1 << 13
_KEY_SIZE: Final = 48  # Bytes for each unit, while its key is made.
_MAX_SKIPPED_MARKS: Final = 30  # The most that stream-safe text has in a row.
_LEVEL_END: Final = "\0"

# What some characters add to each level, and whether they are punctuation that is left out.
Weights = tuple[str, str, str, bool]


class Collation(NamedTuple):
    """The options of `Intl.Collator`."""

    table: str
    sensitivity: str = "variant"
    numeric: bool = False
    case_first: str = "false"
    ignore_punctuation: bool = False

    def compare(self, left: str, right: str) -> int:
        """-1, 0 or 1, for UTF-16. Long texts are read only until their base letters differ."""
        if len(left) <= _SHORT and len(right) <= _SHORT:
            a, b = _short_key(self, left), _short_key(self, right)
            return -1 if a < b else 0 if a == b else 1
        return 0 if left == right else _key_maker(self).compare_long(left, right)

    def sort_key(self, units: str) -> str:
        return _LEVEL_END.join(_key_maker(self).levels(units))


_short_key = lru_cache(maxsize=1 << 14)(Collation.sort_key)


class KeyMaker(dict[str, Weights]):
    """It remembers the weights of the characters and contractions that it has met."""

    def __init__(self, options: Collation) -> None:
        self._options = options
        self._table: Table = load_table(options.table)

    def __missing__(self, characters: str) -> Weights:
        if self._options.numeric and characters.isascii() and characters.isdigit():
            return self._weigh([self._table.number(characters)])
        if len(self) > _MAX_REMEMBERED:
            self.clear()
        weights = self[characters] = self._weigh(self._table.elements(characters))
        return weights

    def levels(self, units: str) -> tuple[str, str, str]:
        """Base letters, then accents, then case: each only breaks ties in those before it."""
        reserve(_KEY_SIZE * len(units))
        weights = [self[each] for each in self._split(normalize("NFD", from_utf16(units)))]
        if self._options.ignore_punctuation:
            weights = list(_without_marks_on_punctuation(weights))
        accents = "".join([each[1] for each in weights])
        return (
            "".join([each[0] for each in weights]),
            accents[::-1] if self._table.is_backwards else accents,
            "".join([each[2] for each in weights]),
        )

    def compare_long(self, left: str, right: str) -> int:
        reach = _FIRST_REACH
        while 2 * reach < max(len(left), len(right)):
            heads = self._head(left, reach), self._head(right, reach)
            a, b = self.levels(heads[0])[0], self.levels(heads[1])[0]
            # Where a text goes on, it is not known what comes after its head.
            known = min(len(a) + (heads[0] == left), len(b) + (heads[1] == right))
            if a[:known] != b[:known]:
                return -1 if a[:known] < b[:known] else 1
            reach = 4 * max(reach, *map(len, heads))
        x, y = self.levels(left), self.levels(right)
        return -1 if x < y else 0 if x == y else 1

    def _head(self, units: str, length: int) -> str:
        """At least this many units, up to where what follows cannot change their base letters."""
        for end in range(length, len(units)):
            if not splits_pair(units, end):
                char = normalize("NFD", chr(code_point_at(units, end)))[0]
                is_number = self._options.numeric and _ascii_digits(char).isdigit()
                if not (is_number or char in self._table.continuations or combining_class(char)):
                    return units[:end]
        return units

    def _weigh(self, elements: list[Element]) -> Weights:
        options, is_variable = self._options, False
        kept = []
        for element in elements:
            if element.primary:
                is_variable = options.ignore_punctuation and self._table.is_variable(element)
            if not is_variable:
                kept.append(element)
        has_accents = options.sensitivity in ("accent", "variant")
        accents = "".join([each.secondary for each in kept]) if has_accents else ""
        primaries = "".join([each.primary for each in kept])
        return primaries, accents, "".join(map(self._last_weight, kept)), is_variable

    def _last_weight(self, element: Element) -> str:
        options = self._options
        is_reversed = options.case_first == "upper" and element.secondary
        case = chr(
            3 - element.case if is_reversed else 1 + element.case if element.secondary else 3
        )
        if options.sensitivity == "variant":
            return element.tertiary if options.case_first == "false" else case + element.tertiary
        return case if options.sensitivity == "case" and element.primary else ""

    def _split(self, text: str) -> str | list[str]:
        """Into what each has weights: characters, contractions and, if numeric, runs of digits."""
        if not self._options.numeric:
            return self._split_letters(text)
        pieces: list[str] = []
        for index, run in enumerate(re.split("([0-9]+)", _ascii_digits(text))):
            pieces += [run] if index % 2 else self._split_letters(run)
        return pieces

    def _split_letters(self, text: str) -> str | list[str]:
        if self._table.continuations.isdisjoint(text):
            return text
        pending, pieces = list(reversed(text)), []
        while pending:
            char = pending.pop()
            pieces.append(self._contract(char, pending) if char in self._table.prefixes else char)
        return pieces

    def _contract(self, found: str, pending: list[str]) -> str:
        """The longest contraction, whose other characters it takes from the end of `pending`.

        https://unicode.org/reports/tr10/#S2.1: it may take a mark from beyond others.
        """
        contractions, prefixes = self._table.contractions, self._table.prefixes
        candidate, index = found, len(pending)
        while index and candidate in prefixes:
            index -= 1
            candidate += pending[index]
            if candidate in contractions:
                found = candidate
                del pending[index:]
        skipped_class = 0
        for index in range(len(pending) - 1, max(len(pending) - _MAX_SKIPPED_MARKS, 0) - 1, -1):
            mark_class = combining_class(pending[index])
            if not mark_class:
                break
            if skipped_class < mark_class and found + pending[index] in contractions:
                found += pending.pop(index)
            else:
                skipped_class = mark_class
        return found


_key_maker = lru_cache(maxsize=16)(KeyMaker)


def _ascii_digits(text: str) -> str:
    if text.isascii():
        return text
    digits = property_value("General_Category", "Decimal_Number")
    values = {ord(char): digit_value(digits, ord(char)) for char in set(text)}
    return text.translate({key: str(value) for key, value in values.items() if value is not None})


def _without_marks_on_punctuation(weights: list[Weights]) -> Iterator[Weights]:
    is_after_variable = False
    for each in weights:
        if each[0] or not is_after_variable:
            yield each
        if each[0] or each[3]:
            is_after_variable = each[3]
