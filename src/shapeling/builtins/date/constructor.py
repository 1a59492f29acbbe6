"""https://tc39.es/ecma262/#sec-date-constructor"""

from collections.abc import Sequence
from time import time_ns

from shapeling.chronology.gregorian import make_date, make_full_year, time_clip
from shapeling.chronology.zones import local_zone
from shapeling.objects.function import JSCallable
from shapeling.objects.object import JSObject
from shapeling.objects.values import NAN, ConsString, Number, Value, undefined
from shapeling.runtime.functions.function_objects import Builtin
from shapeling.runtime.intrinsics import Constructor
from shapeling.runtime.operations.conversions import to_number, to_primitive, to_string
from shapeling.runtime.operations.objects import ordinary_create_from_constructor

from .formatting import date_time_string
from .instance import JSDate, create_date
from .prototype import date_prototype

__stops__ = "anywhere"

date_constructor = Constructor("Date", length=7, instances=date_prototype)


def _current_time() -> int:
    return time_ns() // 1_000_000


def _time_from_text(callee: Builtin, text: str) -> int | None:
    from .parsing import parse_date  # Its patterns take a while to compile.

    return parse_date(text, local_zone(callee.realm.agent.time_zone))


def _time_from_value(callee: Builtin, value: Value) -> Number | None:
    if type(value) is int:
        return value
    if isinstance(value, JSDate):
        return value.time
    primitive = to_primitive(value)
    if isinstance(primitive, str | ConsString):
        return _time_from_text(callee, to_string(primitive))
    return to_number(primitive)


def _time_from_fields(values: Sequence[Value]) -> int | None:
    year, *rest = [to_number(value) for value in values[:7]]
    return make_date(make_full_year(year), *rest)


@date_constructor.call
def call_date(callee: Builtin, this: Value, *_: Value) -> Value:
    """https://tc39.es/ecma262/#sec-date"""
    return date_time_string(_current_time(), callee.realm.agent)


@date_constructor.construct
def construct_date(callee: Builtin, new_target: JSCallable, *values: Value) -> JSObject:
    """https://tc39.es/ecma262/#sec-date"""
    time: Number | None
    if not values:
        time = _current_time()
    elif len(values) == 1:
        time = _time_from_value(callee, values[0])
    else:
        local_time = _time_from_fields(values)
        zone = local_zone(callee.realm.agent.time_zone)
        time = None if local_time is None else zone.to_utc(local_time)
    if new_target is not callee:
        date = ordinary_create_from_constructor(JSDate, new_target, "Date.prototype")
        date.set_time(time)
        return date
    date = create_date(callee.realm, time)
    if len(values) == 1 and isinstance(original := values[0], JSDate) and original.zone:
        date.fields, date.zone = original.fields, original.zone
    return date


@date_constructor.method("now", length=0)
def now(callee: Builtin, this: Value, *_: Value) -> Value:
    """https://tc39.es/ecma262/#sec-date.now"""
    return _current_time()


@date_constructor.method("parse", length=1)
def parse(callee: Builtin, this: Value, string: Value = undefined, *_: Value) -> Value:
    """https://tc39.es/ecma262/#sec-date.parse"""
    time = _time_from_text(callee, to_string(string))
    return NAN if time is None else time


@date_constructor.method("UTC", length=7)
def utc(callee: Builtin, this: Value, year: Value = undefined, *rest: Value) -> Value:
    """https://tc39.es/ecma262/#sec-date.utc"""
    time = time_clip(_time_from_fields((year, *rest)))
    return NAN if time is None else time
