"""https://unicode.org/reports/tr35/tr35-general.html#ListPatterns"""

import re
from collections.abc import Iterator, Sequence
from typing import Final

from shapeling.cldr.tables import text

from .parts import LITERAL, Part

__stops__ = "anywhere"

ELEMENT: Final = "element"

_TYPES: Final = {"conjunction": "standard", "disjunction": "or", "unit": "unit"}
# The word before the last item changes with how that item starts.
_CHANGES: Final = {
    "es": (
        (" y ", " e ", "(?i)i|hi(?![ae])"),
        (" o ", " u ", r"(?i)h?o|8|11(?: |\Z)"),
    ),
    "he": ((" ו", " ו-", "(?s)[^\u0590-\u05ff\ufb1d-\ufb4f]"),),
}


def format_list(locale: str, kind: str, style: str, items: Sequence[str]) -> Iterator[Part]:
    """Each item is an "element"."""
    name = _TYPES[kind] if style == "long" else f"{_TYPES[kind]}-{style}"
    name = "listPattern" if name == "standard" else name
    last, closings = len(items) - 2, []
    for index, item in enumerate(items[:-1]):
        place = "2" if not last else "end" if index == last else "middle" if index else "start"
        before, between, after = re.split(r"\{[01]\}", text(locale, "listPatterns", name, place))
        if index == last:
            for old, new, start in _CHANGES.get(locale.partition("-")[0], ()):
                between = new if between == old and re.match(start, items[-1]) else between
        yield from ((LITERAL, before), (ELEMENT, item), (LITERAL, between))
        closings.append(after)
    if items:
        yield ELEMENT, items[-1]
        yield LITERAL, "".join(reversed(closings))
