"""What a `DateTimeFormat` is to show of each kind of value.

https://tc39.es/proposal-temporal/#sec-getdatetimeformat
"""

from functools import lru_cache
from typing import Final, NamedTuple

from shapeling.intl.dates.selection import (
    Components,
    PatternChooser,
    narrowed,
    pattern_for_components,
    pattern_for_styles,
)

__stops__ = "anywhere"

_DATE: Final = ("weekday", "year", "month", "day")
_TIME: Final = ("dayPeriod", "hour", "minute", "second", "fractionalSecondDigits")


def _numeric(*names: str) -> Components:
    return tuple((name, "numeric") for name in names)


class Subject(NamedTuple):
    """It shows its defaults, unless the options have any of the components that it requires."""

    required: tuple[str, ...]
    defaults: Components
    others: tuple[str, ...] | None = None  # For a plain value, all else that it can show.


_NUMERIC_DATE: Final = _numeric("year", "month", "day")
_NUMERIC_TIME: Final = _numeric("hour", "minute", "second")

ANY: Final = Subject(_DATE + _TIME, _NUMERIC_DATE)
DATE: Final = Subject(_DATE, _NUMERIC_DATE)
TIME: Final = Subject(_TIME, _NUMERIC_TIME)
DATE_AND_TIME: Final = Subject(_DATE + _TIME, _NUMERIC_DATE + _NUMERIC_TIME)
DATE_SUBJECTS: Final = {
    "toLocaleString": DATE_AND_TIME,
    "toLocaleDateString": DATE,
    "toLocaleTimeString": TIME,
}
TEMPORAL_SUBJECTS: Final = {
    "Temporal.Instant": DATE_AND_TIME,
    "Temporal.ZonedDateTime": DATE_AND_TIME._replace(
        defaults=(*DATE_AND_TIME.defaults, ("timeZoneName", "short"))
    ),
    "Temporal.PlainDateTime": DATE_AND_TIME._replace(others=("era",)),
    "Temporal.PlainDate": DATE._replace(others=("era",)),
    "Temporal.PlainTime": TIME._replace(others=()),
    "Temporal.PlainYearMonth": Subject(("year", "month"), _numeric("year", "month"), ("era",)),
    "Temporal.PlainMonthDay": Subject(("month", "day"), _numeric("month", "day"), ()),
}


class Request(NamedTuple):
    chooser: PatternChooser
    components: Components
    date_style: str | None
    time_style: str | None

    def has_style_against(self, subject: Subject) -> str | None:
        """The name of a style of which the subject can show nothing."""
        if self.date_style and "month" not in subject.required:
            return "dateStyle"
        return "timeStyle" if self.time_style and "hour" not in subject.required else None


@lru_cache(maxsize=256)
def pattern_for(request: Request, subject: Subject) -> str | None:
    """None if the options ask only for what the subject does not have."""
    chooser, components, date_style, time_style = request
    allowed = None if subject.others is None else subject.required + subject.others
    if date_style or time_style:
        date_style = date_style if "month" in subject.required else None
        time_style = time_style if "hour" in subject.required else None
        if not date_style and not time_style:
            return None
        pattern = pattern_for_styles(chooser, date_style, time_style)
        return pattern if allowed is None else narrowed(chooser, pattern, allowed)
    shown = {name: value for name, value in components if allowed is None or name in allowed}
    if shown.keys().isdisjoint(subject.required):
        if allowed is not None and any(name in ANY.required for name, _ in components):
            return None
        shown = dict(subject.defaults) | shown
    return pattern_for_components(chooser, tuple(shown.items()))
