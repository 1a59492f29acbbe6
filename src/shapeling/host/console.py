"""https://console.spec.whatwg.org/, printing what Node prints."""

from __future__ import annotations

import sys
import time
from collections import Counter
from collections.abc import Callable, Sequence
from functools import partial
from itertools import dropwhile
from typing import TYPE_CHECKING, Final

from shapeling.limits.quota import reserve
from shapeling.limits.stops import atomic
from shapeling.objects.function import JSCallable
from shapeling.objects.modes import normalize_properties
from shapeling.objects.named import add_named, lazy_property
from shapeling.objects.object import JSObject
from shapeling.objects.properties import DONT_ENUM, NONE, AccessorInfo
from shapeling.objects.values import ConsString, Value, undefined
from shapeling.runtime.errors.stack_traces import CallSite, capture_stack, format_stack
from shapeling.runtime.exotics.arrays import JSArray
from shapeling.runtime.functions.function_objects import Builtin, JSFunction
from shapeling.runtime.intrinsics import Intrinsic
from shapeling.runtime.operations.conversions import to_boolean, to_string
from shapeling.runtime.operations.objects import create_list_from_array_like, invoke
from shapeling.unicode.utf16 import from_utf16

from . import CONSOLE_SINK, Sink
from .errors import invalid_argument
from .formatting import Options, inspect_with
from .formatting.specifiers import format_arguments
from .process import Process
from .registry import library_module

if TYPE_CHECKING:
    from shapeling.runtime.functions.closures import SharedFunctionInfo
    from shapeling.runtime.realm import Realm

__stops__ = "anywhere"


class BaseConsole:
    """What a console does and remembers. A subclass says where the text goes."""

    holder: JSObject  # As in Node, most methods print by its `log`, which a script may replace.

    def __init__(self, realm: Realm, group_width: int = 2) -> None:
        self.realm = realm
        self._group_width = group_width
        self._group_depth = 0
        self._counts: Counter[str] = Counter()
        self._timers: dict[str, float] = {}

    def write(self, stream: str, level: str, text: str) -> None:
        """`stream` is "stdout" or "stderr". `text` is in UTF-16 code units, without a newline."""
        raise NotImplementedError

    def inspect_options(self, stream: str) -> Value:
        return undefined

    def clear(self, *_: Value) -> None:
        raise NotImplementedError

    def _write_in_group(self, level: str, text: str) -> None:
        width = self._group_width * self._group_depth
        reserve(width * (text.count("\n") + 1))
        indentation = " " * width
        self.write(_stream_of(level), level, indentation + text.replace("\n", "\n" + indentation))

    def _forward(self, method: str, *values: Value) -> None:
        invoke(self.realm, self.holder, method, *values)

    def _complain(self, message: str) -> None:
        if Process in self.realm.data:
            invoke(self.realm, library_module(self.realm, "support/tools"), "emitWarning", message)
        else:
            self._write_in_group("warn", message)

    def print(self, *values: Value, level: str) -> None:
        arguments: Sequence[Value] = values
        if channels := loaded_module(self.realm, "node/diagnostics_channel"):
            channel = invoke(self.realm, channels, "channel", f"console.{level}")
            published = self.realm.create_array(list(values))
            invoke(self.realm, channel, "publish", published)
            arguments = create_list_from_array_like(published)
        options = self.inspect_options(_stream_of(level))
        self._write_in_group(level, format_arguments(self.realm, arguments, options))

    def dir(self, item: Value = undefined, given: Value = undefined, *_: Value) -> None:
        own = Options.of(self.realm, self.inspect_options("stdout"), custom_inspect=False)
        options = Options.of(self.realm, given, **{**vars(own), "stylizer": None})
        self._write_in_group("log", inspect_with(item, options))

    def table(self, data: Value = undefined, properties: Value = undefined, *_: Value) -> None:
        if properties is not undefined and not isinstance(properties, JSArray):
            raise invalid_argument(self.realm, "properties", "an instance of Array", properties)
        if isinstance(data, JSObject) and not isinstance(data, JSCallable):
            from .formatting.tables import format_table

            columns = None
            if properties is not undefined:
                columns = [to_string(name) for name in create_list_from_array_like(properties)]
            data = format_table(
                data, columns, Options.of(self.realm, self.inspect_options("stdout"))
            )
        self._forward("log", data)

    def check(self, condition: Value = False, *values: Value) -> None:
        if to_boolean(condition):
            return
        if values and isinstance(values[0], str | ConsString):
            self._forward("warn", f"Assertion failed: {to_string(values[0])}", *values[1:])
        else:
            self._forward("warn", "Assertion failed", *values)

    def trace(self, *values: Value) -> None:
        message = format_arguments(self.realm, values, self.inspect_options("stderr"))
        sites = list(dropwhile(_is_in_host, capture_stack(self.realm) or []))
        self._forward("error", format_stack(f"Trace: {message}" if message else "Trace", sites))

    def group(self, *values: Value) -> None:
        if values:
            self._forward("log", *values)
        self._group_depth += 1

    def group_end(self, *_: Value) -> None:
        self._group_depth = max(self._group_depth - 1, 0)

    def count(self, label: Value = undefined, *_: Value) -> None:
        name = _label(label)
        self._counts[name] += 1
        self._forward("log", f"{name}: {self._counts[name]}")

    def count_reset(self, label: Value = undefined, *_: Value) -> None:
        name = _label(label)
        if self._counts.pop(name, None) is None:
            self._complain(f"Count for '{name}' does not exist")

    def time(self, label: Value = undefined, *_: Value) -> None:
        name = _label(label)
        if name in self._timers:
            self._complain(f"Label '{name}' already exists for console.time()")
        else:
            self._timers[name] = time.perf_counter()

    def time_log(self, label: Value = undefined, *values: Value) -> None:
        name = _label(label)
        self._report_time("timeLog", name, self._timers.get(name), values)

    def time_end(self, label: Value = undefined, *_: Value) -> None:
        name = _label(label)
        self._report_time("timeEnd", name, self._timers.pop(name, None), ())

    def _report_time(
        self, method: str, name: str, start: float | None, values: Sequence[Value]
    ) -> None:
        if start is None:
            self._complain(f"No such label '{name}' for console.{method}()")
        else:
            self._forward("log", "%s: %s", name, _duration(time.perf_counter() - start), *values)

    def mark(self, *_: Value) -> None:
        """It is for a debugger, and there is none."""


METHODS: Final[dict[str, Callable[..., None]]] = {
    **{
        level: partial(BaseConsole.print, level=level)
        for level in ("log", "info", "warn", "error", "debug")
    },
    "dirxml": partial(BaseConsole.print, level="log"),
    "clear": lambda console, *_: console.clear(),
    "dir": BaseConsole.dir,
    "table": BaseConsole.table,
    "assert": BaseConsole.check,
    "trace": BaseConsole.trace,
    "group": BaseConsole.group,
    "groupCollapsed": BaseConsole.group,
    "groupEnd": BaseConsole.group_end,
    "count": BaseConsole.count,
    "countReset": BaseConsole.count_reset,
    "time": BaseConsole.time,
    "timeLog": BaseConsole.time_log,
    "timeEnd": BaseConsole.time_end,
    "profile": BaseConsole.mark,
    "profileEnd": BaseConsole.mark,
    "timeStamp": BaseConsole.mark,
}


class Console(BaseConsole):
    """A realm's global one. It prints to the host's sink, unless a script has diverted it."""

    def __init__(self, realm: Realm, sink: Sink) -> None:
        super().__init__(realm)
        self.sink = sink
        self.streams: dict[str, Value] = {}  # What `_stdout` and `_stderr` have been set to.

    def write(self, stream: str, level: str, text: str) -> None:
        if (diverted := self._diverted(stream)) is None:
            self.sink(level, from_utf16(text))
        else:
            output = library_module(self.realm, "node/console/output")
            invoke(self.realm, output, "writeQuietly", diverted, text + "\n")

    def clear(self, *_: Value) -> None:
        if (diverted := self._diverted("stdout")) is not None:
            invoke(self.realm, library_module(self.realm, "node/console/output"), "clear", diverted)

    def _diverted(self, name: str) -> Value | None:
        """The stream that a script has put in, or whose `write` it has replaced."""
        if name in self.streams:
            return self.streams[name]
        stdio = loaded_module(self.realm, "node/process/stdio")
        found = stdio and stdio.find_own(name)
        if not found or not isinstance(stream := found.value, JSObject):  # It has not been made.
            return None
        write = stream.get("write")
        return None if isinstance(write, JSFunction) and _is_of_library(write.shared) else stream


def loaded_module(realm: Realm, name: str) -> JSObject | None:
    """The exports of a file of the library, if it has been loaded. Asking imports nothing."""
    library = realm.data.get(getattr(sys.modules.get(f"{__package__}.library"), "Library", None))
    return library_module(realm, name) if library and library.is_loaded(name) else None


def _stream_of(level: str) -> str:
    return "stderr" if level in ("warn", "error") else "stdout"


def _label(value: Value) -> str:
    return "default" if value is undefined else to_string(value)


def _is_of_library(shared: SharedFunctionInfo) -> bool:
    return shared.script.source.filename.startswith("node:")


def _is_in_host(site: CallSite) -> bool:
    return site.shared is None or _is_of_library(site.shared)


def _duration(seconds: float) -> str:
    if seconds < 1:
        return f"{seconds * 1000:.3f}".rstrip("0").rstrip(".") + "ms"
    minutes, seconds = divmod(seconds, 60)
    hours, minutes = divmod(int(minutes), 60)
    if hours:
        return f"{hours}:{minutes:02}:{seconds:06.3f} (h:mm:ss.mmm)"
    return f"{minutes}:{seconds:06.3f} (m:ss.mmm)" if minutes else f"{seconds:.3f}s"


def _run_method(callee: Builtin, this: Value, *values: Value) -> Value:
    METHODS[callee.name](callee.realm.data[Console], *values)
    return undefined


console_object = Intrinsic("console")
console_object.to_string_tag("console")
for _name in METHODS:
    console_object.method(_name, length=0, attributes=NONE)(_run_method)


def global_console(realm: Realm) -> JSObject:
    console: Console = realm.data.setdefault(Console, Console(realm, realm.data[CONSOLE_SINK]))
    if not hasattr(console, "holder"):
        holder = realm.intrinsics["console"]
        if Process in realm.data:
            _add_what_node_has(console, holder)
        console.holder = holder
    return console.holder


@atomic
def _add_what_node_has(console: Console, holder: JSObject) -> None:
    realm = console.realm

    def read(name: str, _: JSObject) -> Value:
        return console.streams.get(name) or library_module(realm, "node/process/stdio").get(name)

    def write(name: str, _: JSObject, stream: Value) -> bool:
        console.streams[name] = stream
        return True

    normalize_properties(holder)
    load_class = partial(library_module, realm, "node/console/console_class")
    add_named(holder, "Console", lazy_property("Console", load_class), NONE)
    for name in ("stdout", "stderr"):
        stream = AccessorInfo(partial(read, name), partial(write, name))
        add_named(holder, f"_{name}", stream, DONT_ENUM)
