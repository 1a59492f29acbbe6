"""https://tc39.es/ecma262/#sec-properties-of-the-date-prototype-object"""

import math
from collections.abc import Callable, Sequence

from shapeling.chronology.gregorian import (
    MS_PER_MINUTE,
    Fields,
    make_date,
    make_full_year,
    split_time,
)
from shapeling.chronology.zones import UTC_ZONE, TimeZone, local_zone
from shapeling.numeric.parsing import narrow
from shapeling.objects import symbols
from shapeling.objects.object import JSObject
from shapeling.objects.properties import DONT_ENUM, READ_ONLY
from shapeling.objects.values import NAN, Number, Value, null, undefined
from shapeling.runtime.agent import Agent
from shapeling.runtime.errors.exceptions import range_error, type_error
from shapeling.runtime.errors.messages import describe, incompatible_receiver
from shapeling.runtime.functions.function_objects import Builtin
from shapeling.runtime.intrinsics import Intrinsic
from shapeling.runtime.operations.conversions import (
    ordinary_to_primitive,
    to_number,
    to_object,
    to_primitive,
)
from shapeling.runtime.operations.objects import invoke

from . import formatting
from .instance import JSDate

__stops__ = "anywhere"

# In the order of `Fields`, each with how many fields its setter takes.
_FIELD_NAMES = (
    ("FullYear", 3),
    ("Month", 2),
    ("Date", 1),
    ("Hours", 4),
    ("Minutes", 3),
    ("Seconds", 2),
    ("Milliseconds", 1),
    ("Day", 0),
)

date_prototype = Intrinsic("Date.prototype")


def _this_date(callee: Builtin, this: Value) -> JSDate:
    if isinstance(this, JSDate):
        return this
    if callee.name.startswith("get") or callee.name == "valueOf":
        raise type_error("this is not a Date object.")
    raise incompatible_receiver(f"Date.prototype.{callee.name}", this)


def _declare_format(name: str, format: Callable[[int, Agent], str]) -> None:
    @date_prototype.method(name, length=0)
    def behavior(callee: Builtin, this: Value, *_: Value) -> Value:
        time = _this_date(callee, this).time
        return formatting.INVALID_DATE if time is None else format(time, callee.realm.agent)


_declare_format("toString", formatting.date_time_string)
_declare_format("toDateString", formatting.date_string)
_declare_format("toTimeString", formatting.time_string)
_declare_format("toUTCString", lambda time, agent: formatting.utc_string(time))
date_prototype.reference("toGMTString", "Date.prototype.toUTCString")


@date_prototype.method("toISOString", length=0)
def to_iso_string(callee: Builtin, this: Value, *_: Value) -> Value:
    """https://tc39.es/ecma262/#sec-date.prototype.toisostring"""
    time = _this_date(callee, this).time
    if time is None:
        raise range_error("Invalid time value")
    return formatting.iso_string(time)


def _declare_field(name: str, index: int, arity: int, local: bool) -> None:
    @date_prototype.method(f"get{name}", length=0)
    def get_field(callee: Builtin, this: Value, *_: Value) -> Value:
        date = this if isinstance(this, JSDate) else _this_date(callee, this)
        zone = local_zone(callee.realm.agent.time_zone) if local else UTC_ZONE
        fields = date.fields if date.zone is zone else date.fields_in(zone)
        return NAN if fields is None else fields[index]

    def set_fields(callee: Builtin, this: Value, first: Value = undefined, *rest: Value) -> Value:
        date = _this_date(callee, this)
        zone = local_zone(callee.realm.agent.time_zone) if local else UTC_ZONE
        # The fields come first: converting an argument may change the date.
        fields = date.fields_in(zone)
        numbers = [to_number(first)]
        for value in rest[: arity - 1]:
            numbers.append(to_number(value))
        return _replace_fields(date, fields, index, numbers, zone)

    if arity:
        date_prototype.method(f"set{name}", length=arity)(set_fields)


def _replace_fields(
    date: JSDate, fields: Fields | None, start: int, numbers: Sequence[Number], zone: TimeZone
) -> Number:
    if fields is None:
        if start:
            return NAN
        fields = split_time(0)  # Setting the year revives an invalid date.
    time = make_date(*fields[:start], *numbers, *fields[start + len(numbers) : 7])
    return date.set_time(None if time is None else zone.to_utc(time))


for _index, (_name, _arity) in enumerate(_FIELD_NAMES):
    _declare_field(_name, _index, _arity, local=True)
    _declare_field(f"UTC{_name}", _index, _arity, local=False)


@date_prototype.method("valueOf", length=0)
@date_prototype.method("getTime", length=0)
def get_time(callee: Builtin, this: Value, *_: Value) -> Value:
    """https://tc39.es/ecma262/#sec-date.prototype.gettime"""
    time = (this if isinstance(this, JSDate) else _this_date(callee, this)).time
    return NAN if time is None else time


@date_prototype.method("setTime", length=1)
def set_time(callee: Builtin, this: Value, time: Value = undefined, *_: Value) -> Value:
    """https://tc39.es/ecma262/#sec-date.prototype.settime"""
    return _this_date(callee, this).set_time(to_number(time))


@date_prototype.method("getTimezoneOffset", length=0)
def get_timezone_offset(callee: Builtin, this: Value, *_: Value) -> Value:
    """https://tc39.es/ecma262/#sec-date.prototype.gettimezoneoffset"""
    time = _this_date(callee, this).time
    return (
        NAN
        if time is None
        else narrow(-local_zone(callee.realm.agent.time_zone).offset_at(time) / MS_PER_MINUTE)
    )


@date_prototype.method("getYear", length=0)
def get_year(callee: Builtin, this: Value, *_: Value) -> Value:
    """https://tc39.es/ecma262/#sec-date.prototype.getyear"""
    fields = _this_date(callee, this).fields_in(local_zone(callee.realm.agent.time_zone))
    return NAN if fields is None else fields.year - 1900


@date_prototype.method("setYear", length=1)
def set_year(callee: Builtin, this: Value, year: Value = undefined, *_: Value) -> Value:
    """https://tc39.es/ecma262/#sec-date.prototype.setyear"""
    date, zone = _this_date(callee, this), local_zone(callee.realm.agent.time_zone)
    fields = date.fields_in(zone)
    return _replace_fields(date, fields, 0, [make_full_year(to_number(year))], zone)


@date_prototype.method("toJSON", length=1)
def to_json(callee: Builtin, this: Value, *_: Value) -> Value:
    """https://tc39.es/ecma262/#sec-date.prototype.tojson"""
    holder = to_object(callee.realm, this)
    time = to_primitive(holder, "number")
    if type(time) is float and not math.isfinite(time):
        return null
    return invoke(callee.realm, holder, "toISOString")


@date_prototype.method(symbols.to_primitive, length=1, attributes=READ_ONLY | DONT_ENUM)
def date_to_primitive(callee: Builtin, this: Value, hint: Value = undefined, *_: Value) -> Value:
    """https://tc39.es/ecma262/#sec-date.prototype-%symbol.toprimitive%"""
    if not isinstance(this, JSObject):
        raise incompatible_receiver("Date.prototype [ @@toPrimitive ]", this)
    if hint not in ("number", "string", "default"):
        raise type_error(f"Invalid hint: {describe(hint)}")
    return ordinary_to_primitive(this, "number" if hint == "number" else "string")


@date_prototype.method("toTemporalInstant", length=0)
def to_temporal_instant(callee: Builtin, this: Value, *_: Value) -> Value:
    """https://tc39.es/proposal-temporal/#sec-date.prototype.totemporalinstant"""
    from ..classes import to_value
    from ..temporal.units import NS_PER_MS
    from ..temporal.values import Instant

    time = _this_date(callee, this).time
    if time is None:
        raise range_error("Invalid time value")
    return to_value(callee.realm, Instant(time * NS_PER_MS))


def _declare_locale_format(name: str) -> None:
    @date_prototype.method(name, length=0)
    def behavior(
        callee: Builtin,
        this: Value,
        locales: Value = undefined,
        options: Value = undefined,
        *_: Value,
    ) -> Value:
        from ..intl.date_time_format import date_to_locale_string

        time = _this_date(callee, this).time
        if time is None:
            return formatting.INVALID_DATE
        return date_to_locale_string(callee.realm, name, time, locales, options)


for _name in ("toLocaleString", "toLocaleDateString", "toLocaleTimeString"):
    _declare_locale_format(_name)
