"""https://tc39.es/proposal-temporal/#sec-temporal-duration-objects"""

from shapeling.numeric.parsing import integer_to_number, narrow
from shapeling.objects.values import Value, undefined
from shapeling.runtime.errors.exceptions import range_error
from shapeling.runtime.realm import Realm

from .arithmetic import date_add
from .conversions import (
    DURATION_FIELDS,
    read_duration,
    to_duration,
    to_integer_if_integral,
    to_relative_to,
)
from .members import TemporalClass
from .options import TemporalOptions, shorthand_options
from .printing import duration_string
from .relative import Origin, ZonedOrigin
from .units import NS_PER_DAY, UNITS, Rounding, Unit, sign_of
from .values import Duration, InternalDuration, ZonedDateTime, check_time_duration

__stops__ = "anywhere"

duration = TemporalClass(Duration, 0, to_duration)
duration.getter("sign")(lambda realm, this: this.sign)
duration.getter("blank")(lambda realm, this: not this.sign)
duration.method("negated", 0)(lambda realm, this: this.times(-1))
duration.method("abs", 0)(lambda realm, this: this.times(this.sign))
duration.method("with", 1)(lambda realm, this, item: read_duration(item, this.fields))


def _declare_field(index: int) -> None:
    name = DURATION_FIELDS[index]
    duration.getter(name)(lambda realm, this: integer_to_number(this.fields[index]))


for _index in range(len(DURATION_FIELDS)):
    _declare_field(_index)


@duration.construct
def construct(realm: Realm, *arguments: Value) -> Duration:
    given = (*arguments, *[undefined] * len(UNITS))[: len(UNITS)]
    return Duration([0 if each is undefined else to_integer_if_integral(each) for each in given])


def _origin(options: TemporalOptions) -> Origin | None:
    value = options.get("relativeTo")
    if value is undefined:
        return None
    start = to_relative_to(value)
    if isinstance(start, ZonedDateTime):
        return ZonedOrigin(start)
    return Origin(start.date * NS_PER_DAY, start.calendar)


def _require_fixed_length(*units: Unit) -> None:
    if max(units) > Unit.DAY:
        raise range_error("Years, months and weeks need a starting point, such as relativeTo")


@duration.static("compare", length=2)
def compare(realm: Realm, first: Value, second: Value, options: Value) -> int:
    one, two = to_duration(first), to_duration(second)
    origin = _origin(TemporalOptions(options))
    if one.fields == two.fields:
        return 0
    largest = max(one.largest_unit, two.largest_unit)
    if isinstance(origin, ZonedOrigin) and largest >= Unit.DAY:
        return sign_of(origin.add(one.internal) - origin.add(two.internal))
    if origin is None:
        _require_fixed_length(largest)
    return sign_of(_length(one.internal, origin) - _length(two.internal, origin))


def _length(internal: InternalDuration, origin: Origin | None) -> int:
    """In nanoseconds, with days of 24 hours."""
    if origin is None or not any(internal[:3]):
        return internal.fixed_part
    days = date_add(origin.calendar, origin.date, InternalDuration(*internal[:3])) - origin.date
    return check_time_duration(days * NS_PER_DAY + internal.fixed_part)


@duration.adds
def add(this: Duration, other: Duration, options: Value) -> Duration:
    largest = max(this.largest_unit, other.largest_unit)
    _require_fixed_length(largest)
    time = check_time_duration(this.internal.fixed_part + other.internal.fixed_part)
    return InternalDuration(time=time).balanced(largest)


@duration.method("round", length=1)
def round_(realm: Realm, this: Duration, round_to: Value) -> Duration:
    options = shorthand_options(realm, round_to, "smallestUnit")
    largest, origin = options.unit("largestUnit"), _origin(options)
    increment, mode = options.rounding_increment(), options.rounding_mode("halfExpand")
    smallest = options.unit("smallestUnit")
    if smallest is None and largest is None:
        raise range_error("The option smallestUnit or largestUnit is required")
    unit = UNITS[-1] if smallest is None else options.check_unit("smallestUnit", smallest, UNITS)
    settings = options.to_settings(
        largest, Rounding(unit, increment, mode), UNITS, this.largest_unit
    )
    if increment > 1 and Unit.DAY <= unit < settings.largest:
        raise range_error(f"A roundingIncrement of {unit.singular}s needs that as the largestUnit")
    if origin is None:
        _require_fixed_length(this.largest_unit, settings.largest)
        time = check_time_duration(settings.rounding.of_duration(this.internal.fixed_part))
        return InternalDuration(time=time).balanced(settings.largest)
    rounded = origin.difference(origin.add(this.internal), settings)
    return rounded.balanced(min(settings.largest, Unit(origin.irregular_unit - 1)))


@duration.method("total", length=1)
def total(realm: Realm, this: Duration, total_of: Value) -> Value:
    options = shorthand_options(realm, total_of, "unit")
    origin = _origin(options)
    unit = options.check_unit("unit", options.unit("unit"), UNITS)
    if origin is not None:
        return narrow(origin.total(origin.add(this.internal), unit))
    _require_fixed_length(this.largest_unit, unit)
    return narrow(this.internal.fixed_part / unit.length)


@duration.method("toString", length=0)
def to_string(realm: Realm, this: Duration, options_value: Value) -> str:
    options = TemporalOptions(options_value)
    digits, rounding = options.precision()
    if digits == "minute":
        raise options.out_of_range("smallestUnit", digits)
    if rounding.step > 1:
        rounded = this.internal._replace(time=rounding.of_duration(this.internal.time))
        this = rounded.balanced(max(this.largest_unit, Unit.SECOND))
    return duration_string(this, digits)
