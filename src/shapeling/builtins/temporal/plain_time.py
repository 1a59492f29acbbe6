"""https://tc39.es/proposal-temporal/#sec-temporal-plaintime-objects"""

from shapeling.objects.values import Value
from shapeling.runtime.realm import Realm

from .conversions import rejects_overflow, to_plain_time
from .fields import TIME_FIELDS, read_some_fields, require_partial, time_arguments, time_fields
from .members import TemporalClass
from .options import TemporalOptions, shorthand_options
from .printing import time_string
from .resolution import time_from_fields
from .units import NS_PER_DAY, TIME_UNITS, Unit
from .values import Duration, InternalDuration, PlainTime

__stops__ = "anywhere"

plain_time = TemporalClass(PlainTime, 0, to_plain_time)
plain_time.time_getters()
plain_time.ordered_by(lambda this: this.time)
plain_time.equal_by(lambda this: this.time)


@plain_time.construct
def construct(realm: Realm, *time: Value) -> PlainTime:
    return PlainTime(time_from_fields(time_arguments(time), reject=True))


@plain_time.adds
def add(this: PlainTime, duration: Duration, options: Value) -> PlainTime:
    return PlainTime(this.time + duration.internal.time)


@plain_time.differs
def until(this: PlainTime, other: PlainTime, options: Value, sign: int) -> Duration:
    largest, rounding = TemporalOptions(options).difference_settings(sign, TIME_UNITS, Unit.HOUR)
    return InternalDuration(time=rounding.of_duration(other.time - this.time)).balanced(largest)


@plain_time.method("with", length=1)
def with_(realm: Realm, this: PlainTime, item: Value, options: Value) -> PlainTime:
    fields = time_fields(this.time) | read_some_fields(require_partial(item), TIME_FIELDS, None)
    return PlainTime(time_from_fields(fields, rejects_overflow(options)))


@plain_time.method("round", length=1)
def round_(realm: Realm, this: PlainTime, round_to: Value) -> PlainTime:
    rounding = shorthand_options(realm, round_to, "smallestUnit").clock_rounding(TIME_UNITS)
    return PlainTime(rounding.of_clock(this.time))


@plain_time.method("toString", length=0)
def to_string(realm: Realm, this: PlainTime, options: Value) -> str:
    digits, rounding = TemporalOptions(options).precision()
    return time_string(rounding.of_clock(this.time) % NS_PER_DAY, digits)
