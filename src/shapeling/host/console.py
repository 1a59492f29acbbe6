"""https://console.spec.whatwg.org/, printing what Node prints."""

from __future__ import annotations

import time
from collections import Counter
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from shapeling.limits.quota import reserve
from shapeling.objects.object import JSObject
from shapeling.objects.properties import NONE
from shapeling.objects.values import ConsString, Value, undefined
from shapeling.runtime.errors.stack_traces import capture_stack, format_stack
from shapeling.runtime.functions.function_objects import Builtin
from shapeling.runtime.intrinsics import Intrinsic
from shapeling.runtime.operations.conversions import to_boolean, to_string
from shapeling.runtime.operations.objects import create_list_from_array_like
from shapeling.unicode.utf16 import from_utf16

from .formatting.specifiers import format_arguments

if TYPE_CHECKING:
    from shapeling.runtime.realm import Realm

__stops__ = "anywhere"

# It gets a level ("log", "info", "warn", "error" or "debug") and Python text without a newline.
Sink = Callable[[str, str], None]

console_object = Intrinsic("console")
console_object.to_string_tag("console")


class Console:
    """A realm's sink, and what its console remembers."""

    def __init__(self, sink: Sink) -> None:
        self.sink = sink
        self.group_depth = 0
        self.counts: Counter[str] = Counter()
        self.timers: dict[str, float] = {}

    def write(self, level: str, text: str) -> None:
        indentation = "  " * self.group_depth
        reserve(len(indentation) * text.count("\n"))
        self.sink(level, indentation + text.replace("\n", "\n" + indentation))


def install_console(realm: Realm, sink: Sink) -> None:
    realm.data[Console] = Console(sink)
    realm.define_lazy_global("console", lambda: realm.intrinsics["console"])


def _console(callee: Builtin) -> Console:
    return callee.realm.data[Console]  # type: ignore[no-any-return]


def _print(callee: Builtin, level: str, values: Sequence[Value]) -> Value:
    _console(callee).write(level, format_arguments(callee.realm, values))
    return undefined


def _label(value: Value) -> str:
    return "default" if value is undefined else to_string(value)


@console_object.method("debug", length=0, attributes=NONE)
@console_object.method("error", length=0, attributes=NONE)
@console_object.method("warn", length=0, attributes=NONE)
@console_object.method("info", length=0, attributes=NONE)
@console_object.method("log", length=0, attributes=NONE)
def log(callee: Builtin, this: Value, *values: Value) -> Value:
    return _print(callee, callee.name, values)


@console_object.method("dirxml", length=0, attributes=NONE)
def log_as_xml(callee: Builtin, this: Value, *values: Value) -> Value:
    return _print(callee, "log", values)


@console_object.method("clear", length=0, attributes=NONE)
def clear(callee: Builtin, *_: Value) -> Value:
    """As in Node when the output is no terminal, it does nothing."""
    return undefined


@console_object.method("dir", length=0, attributes=NONE)
def show(
    callee: Builtin, this: Value, item: Value = undefined, options: Value = undefined, *_: Value
) -> Value:
    from .formatting.custom import inspect_with_options

    _console(callee).write("log", inspect_with_options(item, options, custom=False))
    return undefined


@console_object.method("table", length=0, attributes=NONE)
def table(
    callee: Builtin, this: Value, data: Value = undefined, properties: Value = undefined, *_: Value
) -> Value:
    if not isinstance(data, JSObject):
        return _print(callee, "log", [data])
    from .formatting.tables import format_table

    columns = None
    if isinstance(properties, JSObject):
        columns = [to_string(name) for name in create_list_from_array_like(properties)]
    _console(callee).write("log", format_table(data, columns))
    return undefined


@console_object.method("assert", length=0, attributes=NONE)
def check(callee: Builtin, this: Value, condition: Value = False, *values: Value) -> Value:
    if to_boolean(condition):
        return undefined
    if values and isinstance(values[0], str | ConsString):
        return _print(callee, "warn", [f"Assertion failed: {to_string(values[0])}", *values[1:]])
    return _print(callee, "warn", ["Assertion failed", *values])


@console_object.method("trace", length=0, attributes=NONE)
def trace(callee: Builtin, this: Value, *values: Value) -> Value:
    message = format_arguments(callee.realm, values)
    sites = capture_stack(callee.realm, above=callee) or []
    stack = format_stack(f"Trace: {message}" if message else "Trace", sites)
    _console(callee).write("error", from_utf16(stack))
    return undefined


@console_object.method("groupCollapsed", length=0, attributes=NONE)
@console_object.method("group", length=0, attributes=NONE)
def group(callee: Builtin, this: Value, *values: Value) -> Value:
    if values:
        _print(callee, "log", values)
    _console(callee).group_depth += 1
    return undefined


@console_object.method("groupEnd", length=0, attributes=NONE)
def group_end(callee: Builtin, this: Value, *_: Value) -> Value:
    console = _console(callee)
    console.group_depth = max(console.group_depth - 1, 0)
    return undefined


@console_object.method("count", length=0, attributes=NONE)
def count(callee: Builtin, this: Value, label: Value = undefined, *_: Value) -> Value:
    name, counts = _label(label), _console(callee).counts
    counts[name] += 1
    return _print(callee, "log", [f"{name}: {counts[name]}"])


@console_object.method("countReset", length=0, attributes=NONE)
def count_reset(callee: Builtin, this: Value, label: Value = undefined, *_: Value) -> Value:
    _console(callee).counts.pop(_label(label), None)
    return undefined


@console_object.method("time", length=0, attributes=NONE)
def start_timer(callee: Builtin, this: Value, label: Value = undefined, *_: Value) -> Value:
    _console(callee).timers.setdefault(_label(label), time.perf_counter())
    return undefined


@console_object.method("timeEnd", length=0, attributes=NONE)
@console_object.method("timeLog", length=0, attributes=NONE)
def read_timer(callee: Builtin, this: Value, label: Value = undefined, *values: Value) -> Value:
    name, timers = _label(label), _console(callee).timers
    if name not in timers:
        return _print(callee, "warn", [f"No such label '{name}' for console.{callee.name}()"])
    seconds = time.perf_counter() - timers[name]
    if callee.name == "timeEnd":
        del timers[name]
        values = ()
    duration = f"{seconds:.3f}s" if seconds >= 1 else f"{seconds * 1000:.3f}ms"
    return _print(callee, "log", ["%s: %s", name, duration, *values])
