"""https://unicode.org/reports/tr35/tr35-general.html#Display_Name_Elements"""

from functools import reduce
from typing import Final, NamedTuple

from shapeling.cldr.tables import find, text
from shapeling.cldr.tags import Tag

from .dates.symbols import cldr_calendar
from .parts import substitute
from .relative_time import field_name

__stops__ = "anywhere"

# Each under CLDR's name for it.
DATE_TIME_FIELDS: Final = {
    "era": "era", "year": "year", "quarter": "quarter", "month": "month", "weekOfYear": "week",
    "weekday": "weekday", "day": "day", "dayPeriod": "dayperiod", "hour": "hour",
    "minute": "minute", "second": "second", "timeZoneName": "zone",
}  # fmt: skip
_BRACKETS: Final = str.maketrans("()（）", "[]［］")


class DisplayNames(NamedTuple):
    """Each method gives None if the locale has no name for its argument."""

    locale: str
    style: str

    def region(self, code: str) -> str | None:
        return self._name("territories", code)

    def script(self, code: str) -> str | None:
        return self._name("scripts", code)

    def calendar(self, code: str) -> str | None:
        return self._name("types", cldr_calendar(code))

    def date_time_field(self, code: str) -> str | None:
        field = field_name(DATE_TIME_FIELDS[code], self.style)
        return find(self.locale, "fields", field, "displayName")

    def currency(self, code: str) -> str | None:
        return find(self.locale, "currencies", code, "displayName")

    def language(self, tag: Tag, is_dialect: bool, shows_codes: bool) -> str | None:
        """With `shows_codes`, any subtag that has no name stands for itself."""
        language, script, region = tag[:3]
        dialect = is_dialect and self._name("languages", Tag(language, script, region).base_name)
        name = dialect or self._name("languages", language)
        qualifiers = [] if dialect else [("scripts", script), ("territories", region)]
        rest = [(kind, code) for kind, code in qualifiers if code]
        rest += [("variants", each.upper()) for each in tag.variants]
        names = [self._name(kind, code) or code * shows_codes for kind, code in rest]
        name = name or language * shows_codes
        if not name or not all(names):
            return None
        if not names:
            return name
        path = "localeDisplayNames", "localeDisplayPattern"
        separator = text(self.locale, *path, "localeSeparator")
        details = reduce(lambda left, right: substitute(separator, left, right), names)
        return substitute(
            text(self.locale, *path, "localePattern"), name, details.translate(_BRACKETS)
        )

    def _name(self, kind: str, code: str) -> str | None:
        short = self.style != "long" and find(
            self.locale, "localeDisplayNames", kind, f"{code}-short"
        )
        return short or find(self.locale, "localeDisplayNames", kind, code)
