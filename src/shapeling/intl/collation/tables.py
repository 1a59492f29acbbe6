"""The weights of each character, as the root collation and one tailoring of it give them.

A table is a sorted list of lines, which costs far less to load than a `dict`. A line has its text's
code points, and then collation elements: three weights and a case. All are in hexadecimal. A weight
is read as a string, so that Python can compare a run of them in one step.
"""

from bisect import bisect_left, bisect_right
from functools import cache
from typing import Any, Final, NamedTuple

from shapeling.cldr.tables import read_section, text
from shapeling.limits.lazy import unique

__stops__ = "anywhere"
__holds__ = "nothing"  # There is one of each for the process.

# A tailored weight is a root weight and a suffix, which is above any weight that could come next.
FIRST_SUFFIX: Final = 0x80000


class Element(NamedTuple):
    primary: str
    secondary: str
    tertiary: str
    case: int = 0  # 0 for lower case, 1 for mixed and 2 for upper.


def collation_types(locale: str) -> dict[str, str]:
    """The name of the table for each type, among which are "default" and "search"."""
    return dict(each.split(":") for each in text(locale, "collations").split())


def named_collations(locale: str) -> list[str]:
    """The types that the keyword `co` can ask for."""
    return sorted(collation_types(locale).keys() - {"default", "search"})


def entry_key(characters: str) -> str:
    return " ".join([f"{ord(char):x}" for char in characters]) + "="


@cache
def _root(section: str) -> Any:
    """Its weights, its entries, or the order of the Han characters, which have no entries."""
    found = read_section(f"collations/{'han' if section == 'han' else 'root'}", section)
    return found.split(";") if section == "entries" else found


class Table:
    def __init__(self, name: str) -> None:
        file = f"collations/{name}"
        settings, weights = read_section(file, "settings"), _root("weights")
        self._lines = read_section(file, "entries").split(";"), _root("entries")
        self._run_starts, self._shifts = zip(*settings["shifts"], strict=True)
        self._common = "".join(map(chr, weights["common"]))
        self.contractions = frozenset(settings["contractions"])
        self.prefixes = {each[:end] for each in self.contractions for end in range(1, len(each))}
        self.continuations = frozenset("".join([each[1:] for each in self.contractions]))
        self.is_backwards: bool = settings["isBackwards"]
        self.is_shifted: bool = settings["isShifted"]
        self.case_first: str = settings["caseFirst"]
        self._variables = tuple(map(chr, weights["variables"]))

    def elements(self, characters: str) -> list[Element]:
        """Of one character or one contraction, in NFD."""
        key = entry_key(characters)
        for lines in self._lines:
            index = bisect_left(lines, key)
            if index < len(lines) and lines[index].startswith(key):
                return [self._parse(each) for each in lines[index][len(key) :].split()]
        rank = _root("han").find(characters)
        if rank < 0:
            return [self._plain(_root("weights")["unassigned"], characters)]
        return [self._plain(_root("weights")["firstHan"] + 2 * rank)]

    def number(self, digits: str) -> Element:
        """One weight for a run of ASCII digits, which puts the numbers in order."""
        digits = digits.lstrip("0")
        length = "".join(map(chr, divmod(len(digits), 1 << 16)))
        return self._plain(_root("weights")["numeric"], length + digits)

    def is_variable(self, element: Element) -> bool:
        """Whether it is a space or punctuation."""
        return self._variables[0] <= element.primary < self._variables[1]

    def _plain(self, primary: int, rest: str = "") -> Element:
        return Element(self._reordered(primary) + rest, self._common[0], self._common[1])

    def _reordered(self, primary: int) -> str:
        return chr(primary + self._shifts[bisect_right(self._run_starts, primary) - 1])

    def _parse(self, element: str) -> Element:
        *weights, case = element.split(".")
        primary, secondary, tertiary = (
            "".join([chr(int(number, 16)) for number in each.split("+") if number])
            for each in weights
        )
        primary = primary and self._reordered(ord(primary[0])) + primary[1:]
        return Element(primary, secondary, tertiary, int(case or 0))


load_table = unique(Table)
