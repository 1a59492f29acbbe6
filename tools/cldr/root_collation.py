"""CLDR's root collation: https://unicode.org/reports/tr35/tr35-collation.html#Root_Data_Files

Each weight becomes twice its rank, which leaves a free number before it for tailorings.
"""

import re
from pathlib import Path
from typing import Any, Final, NamedTuple

from shapeling.unicode.normalization import normalize

from .supplemental import script_metadata

_LOWEST: Final = 4
_ENTRY: Final = re.compile(r"(?m)^([0-9A-F |]+);\s*(\S.*?)\s*#")
_POSITION: Final = re.compile(r"(?m)^\[((?:first|last) \w+ ignorable) (\[.*?\])\]")
_GROUP_MARK: Final = "\ufdd1"
_NUMERIC_MARK: Final = "\ufdd04"
_HAN_SAMPLE: Final = "字"
_DIGIT_SAMPLE: Final = "4"


class Element(NamedTuple):
    """A collation element. A weight is 0, a root weight, or in a tailoring a `Node`."""

    primary: Any
    secondary: Any
    tertiary: Any
    case: int = 0  # 0 for lower case, 1 for mixed and 2 for upper.


class RootCollation:
    def __init__(self, common: Path) -> None:
        text = (common / "uca/FractionalUCA.txt").read_text("utf-8")
        self.han = "".join(
            chr(code_point)
            for members in re.findall(r"(?m)^\[radical [^:\n]*:(.*)\]$", text)
            for first, last in re.findall("(.)(?:-(.))?", members)
            for code_point in range(ord(first), ord(last or first) + 1)
        )
        self._han_ranks = {char: rank for rank, char in enumerate(self.han)}
        written = {
            "".join(chr(int(each, 16)) for each in key.replace("|", "").split()): (key, value)
            for key, value in _ENTRY.findall(text)
        }
        self._rank_weights([value for _, value in written.values()], written)
        self.entries = {key: self._elements(value) for key, (_, value) in written.items()}
        for key, (spelling, _) in written.items():
            if "|" in spelling:  # What follows a prefix is kept as a contraction with it.
                self.entries[key] = self.entries[key[0]] + self.entries[key]
        self.positions = {name: self._elements(value)[0] for name, value in _POSITION.findall(text)}
        self.common = self.entries["a"][0]
        self.numeric = self.entries[_NUMERIC_MARK][0].primary
        marks = {
            key[1]: each[0].primary for key, each in self.entries.items() if key[0] == _GROUP_MARK
        }
        self.group_starts = sorted({*marks.values()})
        self.groups = {row[0]: marks.get(chr(int(row[2], 16))) for row in script_metadata(common)}
        self.groups["digit"] = marks[_DIGIT_SAMPLE]
        self.unassigned = self.group_starts[-1]
        self.positions["last regular"] = self.common._replace(primary=marks[_HAN_SAMPLE])
        # Rules may name the start of a group, though no text can.
        self.marks = {key: each for key, each in self.entries.items() if key[0] == _GROUP_MARK}
        self.entries = {
            key: elements
            for key, elements in self.entries.items()
            if key[0] not in "\ufdd0\ufdd1" and normalize("NFD", key) == key
        }

    def _rank_weights(self, values: list[str], written: dict[str, tuple[str, str]]) -> None:
        found = [_weights(each) for value in values for each in re.findall(r"\[([^U]*?)\]", value)]
        extras = [
            re.findall(r"\w+(?: \w+)*", each)
            for each in re.findall(r"\[U\+\w+(.*?)\]", "".join(values))
        ]
        found += [_weights(",".join([""] * (3 - len(each)) + each)) for each in extras]
        self._ranks = [
            {each: _LOWEST + 2 * rank for rank, each in enumerate(sorted({*level} - {b""}))}
            | {b"": 0}
            for level in list(zip(*found, strict=True))[:3]
        ]
        han_mark = _weights(written[_GROUP_MARK + _HAN_SAMPLE][1].strip("[]"))[0]
        self.first_han = self._ranks[0][han_mark] + 2
        for weight in self._ranks[0]:
            self._ranks[0][weight] += 2 * len(self.han) * (weight > han_mark)

    def _elements(self, value: str) -> list[Element]:
        elements = []
        for text in re.findall(r"\[(.*?)\]", value):
            han = None
            if text.startswith("U+"):
                name, *rest = text.split(",")
                han, text = (
                    chr(int(name[2:], 16)),
                    ",".join(["", "05", "05"][: 3 - len(rest)] + rest),
                )
            *weights, case = _weights(text)
            ranks = [table[weight] for table, weight in zip(self._ranks, weights, strict=True)]
            element = Element(ranks[0], ranks[1], ranks[2], case)
            elements.append(element._replace(primary=self._han_weight(han)) if han else element)
        return elements

    def _han_weight(self, char: str) -> int:
        return self.first_han + 2 * self._han_ranks[char]

    def implicit(self, char: str) -> list[Element]:
        """For a character with no entry."""
        primary = self._han_weight(char) if char in self._han_ranks else self.unassigned
        return [self.common._replace(primary=primary)]


def _weights(text: str) -> tuple[bytes, bytes, bytes, int]:
    """The top two bits of a tertiary weight are the case."""
    primary, secondary, tertiary = map(bytes.fromhex, text.split(","))
    if not tertiary:
        return primary, secondary, tertiary, 0
    return primary, secondary, bytes([tertiary[0] & 0x3F, *tertiary[1:]]), tertiary[0] >> 6
