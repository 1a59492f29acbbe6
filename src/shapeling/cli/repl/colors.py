"""Node's colours for the text that shows a value."""

from __future__ import annotations

import re
from typing import Final

from shapeling.regexp.re_patterns import any_number_of

__stops__ = "in calls"

_STRING: Final = "|".join(q + any_number_of(rf"[^{q}\\\n]|\\.") + q for q in "'\"`")
_ENDS_VALUE: Final = r"(?=,|$| [\]}]| =>| \+$)"
_PARTS: Final = re.compile(
    f"(?P<string>{_STRING})"
    r"|(?P<frame>^ +at .*)"
    r"|(?P<special>\[(?:\w*Function|class|Getter|Setter|Circular)\b[^\]\n]*\])"
    r"|(?<![^ \n])(?:"
    r"(?P<number>-?(?:\d[\d.]*(?:e[+-]\d+)?n?|Infinity)|NaN|true|false)"
    r"|(?P<undefined>undefined|<\d+ empty items?>)|(?P<null>null)"
    r"|(?P<symbol>Symbol\([^)\n]*\))|(?P<date>\d{4}-\d\d-\d\dT[\d:.]+Z)"
    rf"){_ENDS_VALUE}",
    re.MULTILINE,
)
_CODES: Final = {
    "string": 32,
    "symbol": 32,
    "number": 33,
    "date": 35,
    "special": 36,
    "undefined": 90,
    "frame": 90,
    "null": 1,
}


def colorize(text: str) -> str:
    return _PARTS.sub(lambda part: f"\x1b[{_CODES[part.lastgroup or '']}m{part[0]}\x1b[0m", text)
