"""https://unicode.org/reports/tr35/tr35-numbers.html#Number_Format_Patterns"""

import re
from collections.abc import Mapping
from functools import lru_cache
from typing import Final, NamedTuple

from ..parts import Part, padded

__stops__ = "anywhere"

_SUBPATTERN: Final = re.compile(r"((?:'[^']*'|[^'#0])*)([#0][#0,.]*)?(.*)")
_AFFIX_TOKEN: Final = re.compile(r"(¤+|[-+%])|((?:'[^']*'|[^'¤+%-])+)")

Affixes = tuple[list[Part], list[Part]]


class NumberPattern(NamedTuple):
    prefix: str
    suffix: str
    negative: tuple[str, str] | None
    digits: str  # Such as "#,##0.00". A compact pattern may have none.

    @property
    def group_sizes(self) -> tuple[int, int]:
        """Of the last group before the point, and of the others."""
        sizes = [len(group) for group in self.digits.partition(".")[0].split(",")[1:]] or [3]
        return sizes[-1], sizes[0]

    def affixes(self, sign: str, symbols: Mapping[str, list[Part]], kind: str) -> Affixes:
        """The sign is "-", "+" or "", after "~" if it is approximate. Words get the type `kind`."""
        prefix, suffix = self.prefix, self.suffix
        if self.negative and ("-" in sign or (sign and "-" in "".join(self.negative))):
            prefix, suffix = self.negative
            if "~" in sign and "-" not in prefix + suffix:
                prefix, sign = f"-{prefix}", "~"
        elif sign:
            prefix = f"-{prefix}"
        symbols = {**symbols, "-": [part for each in sign or "-" for part in symbols[each]]}
        return _expand(prefix, symbols, kind), _expand(suffix, symbols, kind)


@lru_cache(maxsize=512)
def parse_pattern(text: str) -> NumberPattern:
    positive, *negative = (_split(each) for each in text.split(";"))
    return NumberPattern(*positive[::2], negative[0][::2] if negative else None, positive[1])


def _split(subpattern: str) -> tuple[str, str, str]:
    match = _SUBPATTERN.fullmatch(subpattern)
    assert match
    return match[1], match[2] or "", match[3]


def _expand(affix: str, symbols: Mapping[str, list[Part]], kind: str) -> list[Part]:
    parts: list[Part] = []
    for symbol, words in _AFFIX_TOKEN.findall(affix):
        unquoted = re.sub("'([^']*)'", lambda match: match[1] or "'", words)
        parts += symbols[symbol[0]] if symbol else padded(kind, unquoted)
    return parts
