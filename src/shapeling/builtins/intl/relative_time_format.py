"""https://tc39.es/ecma402/#relativetimeformat-objects"""

from math import isfinite
from typing import Any, Final

from shapeling.intl.numbers.formatter import NumberOptions, number_formatter
from shapeling.intl.parts import LITERAL, join
from shapeling.intl.relative_time import format_relative_time
from shapeling.objects.values import Value
from shapeling.runtime.errors.exceptions import range_error
from shapeling.runtime.operations.conversions import to_number, to_string
from shapeling.runtime.realm import Realm

from .negotiation import negotiate, read_type
from .services import WIDTHS, Service, ServiceClass, to_parts

__stops__ = "anywhere"

_UNITS: Final = ("second", "minute", "hour", "day", "week", "month", "quarter", "year")


class RelativeTimeFormat(Service):
    constructor = "Intl.RelativeTimeFormat"

    def __init__(self, realm: Realm, locales: Value, given: Value) -> None:
        negotiation, options = negotiate(realm, locales, given, self.constructor, coerces=True)
        system = negotiation.numbering_system(read_type(options, "numberingSystem"))
        self.locale = negotiation.resolved
        self.style = options.choice("style", WIDTHS, "long")
        self.numeric = options.choice("numeric", ("always", "auto"), "always")
        self.numbers = number_formatter(NumberOptions(self.locale.data, system))

    def format(self, method: str, value: Value, unit_value: Value) -> list[tuple[str, ...]]:
        number, name = to_number(value), to_string(unit_value)
        place, unit = f"{self.constructor}.prototype.{method}()", name.removesuffix("s")
        if not isfinite(number):
            raise range_error(f"Value need to be finite number for {place}")
        if unit not in _UNITS:
            raise range_error(f"Invalid unit argument for {place} '{name}'")
        parts = format_relative_time(self.numbers, number, unit, self.style, self.numeric == "auto")
        return [part if part[0] == LITERAL else (*part, unit) for part in parts]

    def resolved_options(self) -> dict[str, Any]:
        return {
            "locale": self.locale.name,
            "style": self.style,
            "numeric": self.numeric,
            "numberingSystem": self.numbers.options.numbering_system,
        }


relative_time_format = ServiceClass(RelativeTimeFormat)


@relative_time_format.method("format", length=2)
def format_(realm: Realm, this: RelativeTimeFormat, value: Value, unit: Value) -> str:
    return join(this.format("format", value, unit))


@relative_time_format.method("formatToParts", length=2)
def format_to_parts(realm: Realm, this: RelativeTimeFormat, value: Value, unit: Value) -> object:
    return to_parts(this.format("formatToParts", value, unit), "unit")
