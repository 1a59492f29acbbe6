"""The boundaries of graphemes, words and sentences: https://unicode.org/reports/tr29/

Text is first turned into one letter for each character's class, and the rules are then patterns
over those letters.
"""

import re
from bisect import bisect_right
from typing import Final, NamedTuple

from shapeling.limits.lazy import unique
from shapeling.limits.quota import reserve

from .properties import binary_property, break_property, property_value
from .ranges import Ranges, contains, intersection, union
from .utf16 import from_utf16, to_utf16

__stops__ = "anywhere"

_MAX_REMEMBERED: Final = 1 << 14
_STEP: Final = 4096  # A limit can come between steps.
_LANDMARK_SPACING: Final = 64  # In code units.
# These put no spaces between words. Only a dictionary could find those, so a run stays whole.
_UNSPACED_SCRIPTS: Final = (
    "Thai", "Lao", "Khmer", "Myanmar", "Tai_Le", "New_Tai_Lue", "Tai_Tham", "Tai_Viet", "Ahom",
)  # fmt: skip

_HANGUL: Final = "L*+(?:V++|WV*+|X)T*+|L++|T++"
_GRAPHEME_JOINS: Final = ("p(?=[^rnc])", "E[exk]*+z(?=E)", "C[xz]*+k[xzk]*+(?=C)")
_GRAPHEME_END: Final = f"rn|[rnc]|(?:{_HANGUL}|ii|.)[exkzs]*+"

_IGNORED: Final = "[ez]*+"
_WORD_END: Final = f"(?:i{_IGNORED}i|H{_IGNORED}q|[^rnp]){_IGNORED}"
_WORD_JOINS: Final = (
    f"[ABHN]{_IGNORED}(?=[ABHN_])",
    f"[ABH]{_IGNORED}[MQq]{_IGNORED}(?=[ABH])",
    f"H{_IGNORED}d{_IGNORED}(?=H)",
    f"N{_IGNORED}[mQq]{_IGNORED}(?=N)",
    f"K{_IGNORED}(?=[K_])",
    f"_{_IGNORED}(?=[ABHNK_])",
    "S(?=S)",
    f"{_WORD_END}(?<=z)(?=[EB])",
)
_WORD_LIKE: Final = f"[ABHNKI]|_{_IGNORED}_"

_TRAILER: Final = "e*+(?:c[ce]*+)?(?![ce])(?:s[se]*+)?(?![se])"
_SENTENCE_JOINS: Final = (
    r"[UL]e*+\.e*+(?=U)",
    "[^.!rnpUL]++",
    "[UL]",
    r"\.e*+(?=N)",
    rf"\.{_TRAILER}(?=[^OUL.!rnp]*+L)",
    f"[.!]{_TRAILER}(?=[,.!])",
)

# A segment is any number of pieces that no boundary follows, and then an end.
_RULES: Final = {
    "grapheme": (_GRAPHEME_JOINS, _GRAPHEME_END),
    "word": (_WORD_JOINS, f"rn|[rnp]|{_WORD_END}"),
    "sentence": (_SENTENCE_JOINS, f"(?:[.!]{_TRAILER})?(?:rn|[rnp])?"),
}
_LETTERS: Final = {
    "grapheme": (
        "CR:r LF:n Control:c Extend:e ZWJ:z Regional_Indicator:i Prepend:p SpacingMark:s L:L V:V "
        "T:T LV:W LVT:X"
    ),
    "word": (
        "CR:r LF:n Newline:p Extend:e Format:e ZWJ:z Regional_Indicator:i Katakana:K ALetter:A "
        "Hebrew_Letter:H Single_Quote:q Double_Quote:d MidNumLet:Q MidLetter:M MidNum:m Numeric:N "
        "ExtendNumLet:_ WSegSpace:S"
    ),
    "sentence": (
        "CR:r LF:n Sep:p Extend:e Format:e Sp:s Lower:L Upper:U OLetter:O Numeric:N ATerm:. "
        "STerm:! SContinue:, Close:c"
    ),
}


class _Classes(dict[int, str]):
    """A table for `str.translate`. A character has the letter of the first set that it is in."""

    def __init__(self, sets: list[tuple[Ranges, str]]) -> None:
        self._sets = sets

    def __missing__(self, code_point: int) -> str:
        if len(self) > _MAX_REMEMBERED:
            self.clear()
        found = next((letter for each, letter in self._sets if contains(each, code_point)), "o")
        self[code_point] = found
        return found


@unique
def _classes(granularity: str) -> _Classes:
    pairs = (each.split(":") for each in _LETTERS[granularity].split())
    sets = [(break_property(granularity, name), letter) for name, letter in pairs]
    pictographs = binary_property("Extended_Pictographic")
    if granularity == "grapheme":
        conjuncts = zip(("Linker", "Extend", "Consonant"), "kxC", strict=True)
        indic = [(break_property("conjunct", name), letter) for name, letter in conjuncts]
        sets = [(break_property("grapheme", "ZWJ"), "z"), *indic, *sets, (pictographs, "E")]
    elif granularity == "word":
        both = intersection(pictographs, break_property("word", "ALetter"))
        letters = binary_property("Alphabetic")
        unspaced = union(*(property_value("Script", each) for each in _UNSPACED_SCRIPTS))
        others = [(pictographs, "E"), (intersection(unspaced, letters), "A"), (letters, "I")]
        sets = [(both, "B"), *sets, *others]
    return _Classes(sets)


class Boundary(NamedTuple):
    unit: int = 0  # Its index in UTF-16.
    character: int = 0  # Its index in code points.


class Boundaries:
    """Those of one text, found as they are asked for."""

    def __init__(self, granularity: str, units: str) -> None:
        reserve(len(units) * (1 if units.isascii() else 8))
        self.granularity = granularity
        self.units = units
        self._text = from_utf16(units)
        chunks = (self._text[at : at + _STEP] for at in range(0, len(self._text), _STEP))
        self._letters = "".join([chunk.translate(_classes(granularity)) for chunk in chunks])
        joins, end = _RULES[granularity]
        self._joins, self._end = re.compile(f"(?:{'|'.join(joins)}){{1,{_STEP}}}"), re.compile(end)
        self._landmarks = [Boundary()]

    def after(self, start: Boundary) -> Boundary:
        """The next, from one that is not the end."""
        position = start.character
        while match := self._joins.match(self._letters, position):
            position = match.end()
        match = self._end.match(self._letters, position)
        assert match
        length = match.end() - start.character
        if len(self._text) < len(self.units):
            length = len(to_utf16(self._text[start.character : match.end()]))
        return Boundary(start.unit + length, match.end())

    def around(self, index: int) -> tuple[Boundary, Boundary]:
        """The two ends of the segment that has a code unit."""
        landmarks = self._landmarks
        start = landmarks[bisect_right(landmarks, (index + 1,)) - 1]
        while (end := self.after(start)).unit <= index:
            start = end
            if start.unit >= landmarks[-1].unit + _LANDMARK_SPACING:
                landmarks.append(start)
        return start, end

    def is_word(self, start: Boundary, end: Boundary) -> bool:
        """Whether it has a letter or a digit."""
        return bool(re.compile(_WORD_LIKE).search(self._letters, start.character, end.character))
