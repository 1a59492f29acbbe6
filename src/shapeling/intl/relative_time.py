"""Such as "in 3 days": https://unicode.org/reports/tr35/tr35-dates.html#Calendar_Fields"""

from shapeling.cldr.tables import find, table

from .numbers.decimals import Decimal
from .numbers.formatter import NumberFormatter
from .numbers.plurals import plural_rules
from .parts import LITERAL, Part, fill

__stops__ = "anywhere"


def field_name(name: str, style: str) -> str:
    return name if style == "long" else f"{name}-{style}"


def format_relative_time(
    numbers: NumberFormatter, value: float, unit: str, style: str, prefers_words: bool
) -> list[Part]:
    locale, field = numbers.options.locale, field_name(unit, style)
    if prefers_words and value in (-2, -1, 0, 1, 2):
        if words := find(locale, "fields", field, str(int(value))):
            return [(LITERAL, words)]
    number = Decimal.of(value)
    layout = numbers.lay_out(number._replace(is_negative=False))
    forms = table(locale, "fields", field, "past" if number.is_negative else "future")
    return fill(forms.get(plural_rules(locale).select(layout.shown)) or forms["other"], layout.body)
