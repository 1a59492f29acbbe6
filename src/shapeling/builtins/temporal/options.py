"""Temporal's options. Each method reads all of its own, in alphabetical order, before it checks."""

from collections.abc import Sequence
from math import floor, isfinite
from typing import Final, Literal, NamedTuple

from shapeling.numeric.rounding import ROUNDING_MODES, negate_rounding_mode
from shapeling.objects.values import ConsString, Value, undefined
from shapeling.runtime.errors.exceptions import range_error, type_error
from shapeling.runtime.errors.messages import describe
from shapeling.runtime.operations.conversions import to_number, to_string
from shapeling.runtime.realm import Realm

from ..options import Options
from .units import TIME_UNITS, Rounding, Unit

__stops__ = "anywhere"

UnitOption = Unit | Literal["auto"] | None
# How many digits of a second to show, or None for all but trailing zeros.
Digits = int | Literal["minute"] | None

_UNIT_NAMES: Final[dict[str, UnitOption]] = {
    "auto": "auto",
    **{unit.singular + ending: unit for unit in Unit for ending in ("", "s")},
}


class Precision(NamedTuple):
    digits: Digits
    rounding: Rounding


class DifferenceSettings(NamedTuple):
    largest: Unit
    rounding: Rounding


def to_integer_with_truncation(value: Value) -> int:
    number = to_number(value)
    if not isfinite(number):
        raise range_error(f"Expected a finite number, not {describe(number)}")
    return int(number)


class TemporalOptions(Options):
    __slots__ = ()

    def __init__(self, value: Value) -> None:
        super().__init__(value, "Temporal")

    def rejects_overflow(self) -> bool:
        return self.choice("overflow", ("constrain", "reject"), "constrain") == "reject"

    def disambiguation(self) -> str:
        allowed = ("compatible", "earlier", "later", "reject")
        return self.choice("disambiguation", allowed, "compatible")

    def offset(self, default: str) -> str:
        return self.choice("offset", ("prefer", "use", "ignore", "reject"), default)

    def calendar_name(self) -> str:
        return self.choice("calendarName", ("auto", "always", "never", "critical"), "auto")

    def rounding_mode(self, default: str) -> str:
        return self.choice("roundingMode", ROUNDING_MODES, default)

    def rounding_increment(self) -> int:
        value = self.get("roundingIncrement")
        increment = 1 if value is undefined else to_integer_with_truncation(value)
        if not 1 <= increment <= 10**9:
            raise self.out_of_range("roundingIncrement", increment)
        return increment

    def fractional_second_digits(self) -> int | None:
        value = self.get("fractionalSecondDigits")
        if type(value) is int or type(value) is float:
            if 0 <= value < 10:
                return floor(value)
        elif value is undefined or (value := to_string(value)) == "auto":
            return None
        raise self.out_of_range("fractionalSecondDigits", describe(value))

    def unit(self, name: str) -> UnitOption:
        """GetTemporalUnitValuedOption"""
        return _UNIT_NAMES.get(self.choice(name, _UNIT_NAMES, ""))

    def check_unit(self, name: str, unit: UnitOption, allowed: Sequence[Unit]) -> Unit:
        """ValidateTemporalUnitValue"""
        if unit is None:
            raise range_error(f"The option {name} is required")
        if unit == "auto" or unit not in allowed:
            raise self.out_of_range(name, unit if unit == "auto" else unit.singular)
        return unit

    def rounding(self, allowed: Sequence[Unit]) -> Rounding:
        """The options of a `round` method. Their increment is yet to be checked."""
        increment, mode = self.rounding_increment(), self.rounding_mode("halfExpand")
        unit = self.check_unit("smallestUnit", self.unit("smallestUnit"), allowed)
        return Rounding(unit, increment, mode)

    def clock_rounding(self, allowed: Sequence[Unit]) -> Rounding:
        rounding = self.rounding(allowed)
        if rounding.unit is Unit.DAY and rounding.increment > 1:
            raise self.out_of_range("roundingIncrement", rounding.increment)
        return check_increment(rounding)

    def precision(self) -> Precision:
        """The options of most `toString` methods."""
        digits, mode = self.fractional_second_digits(), self.rounding_mode("trunc")
        return self.to_precision(digits, mode, self.unit("smallestUnit"))

    def to_precision(self, digits: int | None, mode: str, unit: UnitOption) -> Precision:
        """ToSecondsStringPrecisionRecord"""
        if unit is not None:
            unit = self.check_unit("smallestUnit", unit, TIME_UNITS[1:])
            shown: Digits = "minute" if unit is Unit.MINUTE else 3 * (Unit.SECOND - unit)
            return Precision(shown, Rounding(unit, 1, mode))
        thousands, tens = divmod(0 if digits is None else 9 - digits, 3)
        return Precision(digits, Rounding(Unit(thousands), 10**tens, mode))

    def difference_settings(
        self, sign: int, allowed: Sequence[Unit], usual: Unit
    ) -> DifferenceSettings:
        """GetDifferenceSettings. The sign is -1 for `since`, and `usual` is the largest unit."""
        largest, increment = self.unit("largestUnit"), self.rounding_increment()
        mode, smallest = self.rounding_mode("trunc"), self.unit("smallestUnit")
        unit = (
            allowed[-1] if smallest is None else self.check_unit("smallestUnit", smallest, allowed)
        )
        rounding = Rounding(unit, increment, mode if sign > 0 else negate_rounding_mode(mode))
        return self.to_settings(largest, rounding, allowed, usual)

    def to_settings(
        self, largest: UnitOption, rounding: Rounding, allowed: Sequence[Unit], usual: Unit
    ) -> DifferenceSettings:
        if largest is None or largest == "auto":
            largest = max(usual, rounding.unit)
        if self.check_unit("largestUnit", largest, allowed) < rounding.unit:
            raise range_error("largestUnit must not be smaller than smallestUnit")
        return DifferenceSettings(largest, check_increment(rounding))


def check_increment(rounding: Rounding) -> Rounding:
    """An increment of a unit of time must go evenly into the next unit up, and more than once."""
    if rounding.unit < Unit.DAY:
        whole = Unit(rounding.unit + 1)
        if whole.length % rounding.step or whole.length == rounding.step:
            raise uneven_increment(rounding, whole)
    return rounding


def uneven_increment(rounding: Rounding, whole: Unit) -> Exception:
    parts = f"{rounding.increment} {rounding.unit.singular}s"
    return range_error(f"A roundingIncrement of {parts} does not divide one {whole.singular}")


def shorthand_options(realm: Realm, value: Value, name: str) -> TemporalOptions:
    """Options that must be given, and may be just the string for the one with this name."""
    if value is undefined:
        raise type_error(f"Expected an options object, or a string for {name}")
    if isinstance(value, str | ConsString):
        holder = realm.object_create(None)
        holder.create_data_property(name, value)
        return TemporalOptions(holder)
    return TemporalOptions(value)
