"""From the options of `Intl.DateTimeFormat` to a pattern, and back."""

from collections.abc import Collection
from functools import lru_cache
from typing import Final, NamedTuple

from ..numbers.systems import symbols_of
from .formatter import Conventions
from .generator import PatternGenerator, pattern_generator
from .patterns import Kind, Skeleton, skeleton_of, with_hour_letter

__stops__ = "anywhere"

Components = tuple[tuple[str, str], ...]  # Each option that is set, with its value.


def _words(letter: str) -> dict[str, str]:
    return {"narrow": letter * 5, "short": letter, "long": letter * 4}


def _numbers(letter: str) -> dict[str, str]:
    return {"2-digit": letter * 2, "numeric": letter}


# In the order that they are read, with the field for each value.
COMPONENTS: Final = {
    "weekday": _words("E"),
    "era": _words("G"),
    "year": _numbers("y"),
    "month": _numbers("M") | _words("M") | {"short": "MMM"},
    "day": _numbers("d"),
    "dayPeriod": _words("B"),
    "hour": _numbers("h"),
    "minute": _numbers("m"),
    "second": _numbers("s"),
    "fractionalSecondDigits": {"1": "S", "2": "SS", "3": "SSS"},
    "timeZoneName": {
        "short": "z", "long": "zzzz", "shortOffset": "O", "longOffset": "OOOO",
        "shortGeneric": "v", "longGeneric": "vvvv",
    },
}  # fmt: skip
_KINDS: Final = {
    name: next(iter(skeleton_of(min(each.values())))) for name, each in COMPONENTS.items()
}


class PatternChooser(NamedTuple):
    conventions: Conventions
    hour_letter: str

    @property
    def generator(self) -> PatternGenerator:
        return pattern_generator(*self.conventions.symbols)

    def for_skeleton(self, skeleton: Skeleton, keeps_hour_width: bool = False) -> str:
        locale, _, system = self.conventions
        if Kind.HOUR in skeleton:
            skeleton = skeleton | {Kind.HOUR: self.hour_letter * len(skeleton[Kind.HOUR])}
        decimal = symbols_of(locale, system)["decimal"] if Kind.FRACTION in skeleton else ""
        pattern = self.generator.best_pattern(skeleton, decimal, keeps_hour_width)
        return with_hour_letter(pattern, self.hour_letter)


@lru_cache(maxsize=256)
def pattern_for_components(chooser: PatternChooser, components: Components) -> str:
    return chooser.for_skeleton(
        {_KINDS[name]: COMPONENTS[name][value] for name, value in components}
    )


@lru_cache(maxsize=256)
def pattern_for_styles(
    chooser: PatternChooser, date_style: str | None, time_style: str | None
) -> str:
    generator = chooser.generator
    date = generator.style_pattern("date", date_style) if date_style else ""
    date, tab, systems = date.partition("\t")
    time = generator.style_pattern("time", time_style) if time_style else ""
    skeleton = skeleton_of(time)
    if time and (skeleton[Kind.HOUR][0] in "hK") != (chooser.hour_letter in "hK"):
        skeleton.pop(Kind.DAY_PERIOD, None)
        time = chooser.for_skeleton(skeleton)
    time = with_hour_letter(time, chooser.hour_letter)
    pattern = generator.combine(date_style, date, time) if date_style and time else date or time
    return pattern + tab + systems


def narrowed(chooser: PatternChooser, pattern: str, allowed: Collection[str]) -> str:
    """AdjustDateTimeStyleFormat: a style's pattern, with only some components."""
    components = components_of(pattern)
    if all(name in allowed for name in components):
        return pattern
    return pattern_for_components(
        chooser, tuple(each for each in components.items() if each[0] in allowed)
    )


def components_of(pattern: str) -> dict[str, str]:
    skeleton, found = skeleton_of(pattern.partition("\t")[0]), {}
    for name, values in COMPONENTS.items():
        field = skeleton.get(_KINDS[name], "")
        if not field or field[0] == "a":
            continue
        letter = field[0] if name == "timeZoneName" else min(values.values())[0]
        widths = (1,) if field[0] in "rU" else (len(field), 1)
        fields = {field: value for value, field in values.items()}
        found[name] = next(fields[letter * each] for each in widths if letter * each in fields)
    return found
