"""https://tc39.es/ecma402/#durationformat-objects"""

from collections.abc import Iterator
from typing import Any

from shapeling.intl.durations import (
    HOURS,
    MINUTES,
    NUMERIC_STYLES,
    SECONDS,
    UNITS,
    DurationFormatter,
    UnitOptions,
)
from shapeling.intl.parts import join
from shapeling.objects.values import Value
from shapeling.runtime.errors.exceptions import range_error
from shapeling.runtime.realm import Realm

from ..options import Options
from ..temporal.conversions import to_duration
from ..temporal.values import Duration
from .negotiation import negotiate, read_type
from .reuse import reuse
from .services import WIDTHS, Service, ServiceClass

__stops__ = "anywhere"


class DurationFormat(Service):
    constructor = "Intl.DurationFormat"

    def __init__(self, realm: Realm, locales: Value, given: Value) -> None:
        negotiation, options = negotiate(realm, locales, given, self.constructor)
        system = negotiation.numbering_system(read_type(options, "numberingSystem"))
        self.locale = negotiation.resolved
        style = options.choice("style", (*WIDTHS, "digital"), "short")
        units = tuple(_read_units(options, style))
        digits = options.integer("fractionalDigits", 0, 9, None)
        self.formatter = DurationFormatter(self.locale.data, system, style, units, digits)

    def resolved_options(self) -> dict[str, Any]:
        formatter = self.formatter
        resolved: dict[str, Any] = {
            "locale": self.locale.name,
            "numberingSystem": formatter.numbering_system,
            "style": formatter.style,
        }
        for unit, (style, display) in zip(UNITS, formatter.units, strict=True):
            resolved[f"{unit}s"] = "numeric" if style == "fractional" else style
            resolved[f"{unit}sDisplay"] = display
        return resolved | {"fractionalDigits": formatter.fractional_digits}


def _read_units(options: Options, base: str) -> Iterator[UnitOptions]:
    """https://tc39.es/ecma402/#sec-getdurationunitoptions: after a numeric unit, all must be."""
    previous = ""
    for index, unit in enumerate(UNITS):
        numeric = () if index < HOURS else NUMERIC_STYLES if index <= SECONDS else ("numeric",)
        style = options.choice(f"{unit}s", (*WIDTHS, *numeric), None)
        follows_number = previous in (*NUMERIC_STYLES, "fractional")
        is_always = style is not None or (
            HOURS <= index <= SECONDS and (base == "digital" or follows_number)
        )
        if style is None:
            is_clock = follows_number or base == "digital"
            style = base if not is_clock else "numeric" if numeric else "short"
        if style == "numeric" and index > SECONDS:
            style, is_always = "fractional", False
        display = options.choice(
            f"{unit}sDisplay", ("auto", "always"), "always" if is_always else "auto"
        )
        if style == "fractional" and display == "always":
            raise range_error(f"Numeric {unit}s are a fraction, which cannot always be displayed")
        if follows_number and style in WIDTHS:
            raise range_error(f"The {unit}s must be numeric, since a larger unit is")
        previous = "2-digit" if follows_number and index in (MINUTES, SECONDS) else style
        yield UnitOptions(previous, display)


def duration_to_locale_string(
    realm: Realm, duration: Duration, locales: Value, options: Value
) -> str:
    return join(reuse(realm, DurationFormat, locales, options).formatter.format(duration.fields))


duration_format = ServiceClass(DurationFormat)


@duration_format.method("format", length=1)
def format_(realm: Realm, this: DurationFormat, duration: Value) -> str:
    return join(this.formatter.format(to_duration(duration).fields))


@duration_format.method("formatToParts", length=1)
def format_to_parts(realm: Realm, this: DurationFormat, duration: Value) -> object:
    parts = this.formatter.format(to_duration(duration).fields)
    return [dict(zip(("type", "value", "unit"), part, strict=False)) for part in parts]
