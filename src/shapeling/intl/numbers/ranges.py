"""https://unicode.org/reports/tr35/tr35-numbers.html#Number_Range_Formatting"""

from ..parts import LITERAL, Part, RangePart, join
from .decimals import Decimal
from .formatter import NumberFormatter, with_affixes

__stops__ = "anywhere"

_PLACEHOLDER = "range", "0"


def format_range(formatter: NumberFormatter, start: Decimal, end: Decimal) -> list[RangePart]:
    """Words are said once, and so are affixes that are the same and more than one character."""
    first, second = formatter.lay_out(start), formatter.lay_out(end)
    if first[:2] == second[:2]:
        layout = formatter.lay_out(start, is_approximate=True)
        parts = formatter.with_words(with_affixes(layout.body, layout.affixes), layout)
        return _from("shared", parts)
    affixes = join(first.affixes[0] + first.affixes[1])
    is_collapsed = len(affixes) > 1 and first.affixes == second.affixes
    one, two = (each.body if is_collapsed else with_affixes(*each[:2]) for each in (first, second))
    before, _, rest = (formatter.find("miscPatterns", "range") or "").partition("{0}")
    between, _, after = rest.partition("{1}")
    if (affixes and not is_collapsed) or any(kind == "exponentSeparator" for kind, _ in first.body):
        between = " " * (not between[0].isspace()) + between + " " * (not between[-1].isspace())
    inner = [
        (LITERAL, before, "shared"),
        *_from("startRange", one),
        (LITERAL, between, "shared"),
        *_from("endRange", two),
        (LITERAL, after, "shared"),
    ]
    frame = with_affixes([_PLACEHOLDER], first.affixes) if is_collapsed else [_PLACEHOLDER]
    outer = formatter.with_words(frame, first, second)
    return [
        each for part in outer for each in (inner if part is _PLACEHOLDER else [(*part, "shared")])
    ]


def _from(source: str, parts: list[Part]) -> list[RangePart]:
    return [(kind, text, source) for kind, text in parts]
