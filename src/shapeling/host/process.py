"""The command line's `process`: arguments, output and exit, and nothing of the environment."""

from __future__ import annotations

import os
import sys
import time
from collections import deque
from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING

from shapeling.objects.function import JSCallable
from shapeling.objects.object import JSObject
from shapeling.objects.properties import NONE
from shapeling.objects.values import BigInt, ConsString, Oddball, Value, undefined
from shapeling.runtime.exotics.typed_arrays import JSTypedArray
from shapeling.runtime.functions.function_objects import Builtin
from shapeling.runtime.intrinsics import Intrinsic
from shapeling.runtime.operations.conversions import to_int32, to_number
from shapeling.runtime.operations.objects import call_with
from shapeling.unicode.utf16 import to_utf16

from .errors import function_argument, invalid_argument
from .registry import library_module
from .text import to_scalar_values

if TYPE_CHECKING:
    from shapeling.runtime.realm import Realm

__stops__ = "anywhere"

process_object = Intrinsic("process")
process_object.to_string_tag("process")


class ProcessExit(BaseException):
    """`process.exit` was called. No script can catch it."""

    def __init__(self, code: int) -> None:
        super().__init__(code)
        self.code = code


class Process:
    def __init__(
        self,
        realm: Realm,
        argv: Sequence[str],
        write: Callable[[str, bytes], object],
        is_tty: Callable[[str], bool],
    ) -> None:
        self.realm = realm
        self.argv = argv
        self.write = write
        self.is_tty = is_tty
        self.started = time.monotonic()
        self.exit_code: Value = undefined
        self.exit_listeners: deque[JSCallable] = deque()
        self.ticks: deque[tuple[JSCallable, Sequence[Value]]] = deque()

    def finish(self, status: int | None = None) -> int:
        """Run the listeners of "exit", and give the exit status."""
        if status is not None:
            self.exit_code = status
        while self.exit_listeners:
            listener = self.exit_listeners.popleft()
            listener.call(listener, self.realm.intrinsics["process"], to_int32(self.exit_code))
        return to_int32(self.exit_code)

    def run_ticks(self, _: None) -> None:
        while self.ticks:
            callback, arguments = self.ticks.popleft()
            call_with(callback, undefined, arguments)


def install_process(
    realm: Realm,
    argv: Sequence[str],
    write: Callable[[str, bytes], object],
    is_tty: Callable[[str], bool] = lambda stream: False,
) -> Process:
    """Also adds Node's `global` and `setImmediate`. A stream is "stdout" or "stderr"."""
    process = realm.data[Process] = Process(realm, argv, write, is_tty)
    realm.define_lazy_global("process", lambda: library_module(realm, "node/process"))
    realm.define_lazy_global("global", lambda: realm.global_object)
    realm.define_lazy_global("Buffer", lambda: library_module(realm, "node/buffer").get("Buffer"))
    return process


def _process(realm: Realm) -> Process:
    return realm.data[Process]  # type: ignore[no-any-return]


def _create_stream(name: str, realm: Realm) -> JSObject:
    stream = realm.create_object()
    stream.add_property("write", realm.create_function(partial(_write, name), "write", 3))
    if _process(realm).is_tty(name):
        stream.add_property("isTTY", True)
    return stream


def _write(
    name: str, callee: Builtin, this: Value, chunk: Value = undefined, *rest: Value
) -> Value:
    realm = callee.realm
    if isinstance(chunk, str | ConsString):
        data = to_scalar_values(chunk).encode()
    elif isinstance(chunk, JSTypedArray):
        data = chunk.items.tobytes()
    else:
        raise invalid_argument(realm, "chunk", "of type string or an instance of Uint8Array", chunk)
    _process(realm).write(name, data)
    if rest and isinstance(rest[-1], JSCallable):
        next_tick(callee, this, rest[-1])
    return True


def _create_hrtime(realm: Realm) -> JSObject:
    def hrtime(callee: Builtin, this: Value, since: Value = undefined, *_: Value) -> Value:
        now = time.monotonic_ns()
        if isinstance(since, JSObject):
            now -= to_int32(since.get(0)) * 10**9 + to_int32(since.get(1))
        return realm.create_array(list(divmod(now, 10**9)))

    function = realm.create_function(hrtime, "hrtime", 1)
    bigint = realm.create_function(lambda *_: BigInt(time.monotonic_ns()), "bigint")
    function.add_property("bigint", bigint)
    return function


def _create_argv(realm: Realm) -> JSObject:
    return realm.create_array([to_utf16(argument) for argument in _process(realm).argv])


process_object.member("argv", _create_argv, NONE)
process_object.member("env", lambda realm: realm.create_object(), NONE)
# With no `node` in it, libraries do not look for Node's modules.
process_object.member("versions", lambda realm: realm.create_object(), NONE)
process_object.member("stdout", partial(_create_stream, "stdout"), NONE)
process_object.member("stderr", partial(_create_stream, "stderr"), NONE)
process_object.member("hrtime", _create_hrtime, NONE)
process_object.value("platform", sys.platform, NONE)


@process_object.getter("exitCode")
def get_exit_code(callee: Builtin, *_: Value) -> Value:
    return _process(callee.realm).exit_code


@process_object.setter("exitCode")
def set_exit_code(callee: Builtin, this: Value, code: Value = undefined, *_: Value) -> Value:
    if not isinstance(code, Oddball):
        number = to_number(code) if type(code) is str and code else code
        if type(number) not in (int, float) or to_number(number) % 1 != 0:
            raise invalid_argument(callee.realm, "code", "an integer", code)
    _process(callee.realm).exit_code = code
    return undefined


@process_object.method("exit", length=1, attributes=NONE)
def exit_process(callee: Builtin, this: Value, code: Value = undefined, *_: Value) -> Value:
    if code is not undefined:
        set_exit_code(callee, this, code)
    raise ProcessExit(_process(callee.realm).finish())


@process_object.method("once", length=2)
@process_object.method("on", length=2)
def listen(
    callee: Builtin, this: Value, event: Value = undefined, listener: Value = undefined, *_: Value
) -> Value:
    """Only "exit" is ever emitted."""
    function = function_argument(callee.realm, "listener", listener)
    if event == "exit":
        _process(callee.realm).exit_listeners.append(function)
    return this


@process_object.method("nextTick", length=1, attributes=NONE)
def next_tick(
    callee: Builtin, this: Value, callback: Value = undefined, *arguments: Value
) -> Value:
    process = _process(callee.realm)
    process.ticks.append((function_argument(callee.realm, "callback", callback), arguments))
    callee.realm.agent.jobs.appendleft((process.run_ticks, None))
    return undefined


@process_object.method("cwd", length=0, attributes=NONE)
def cwd(callee: Builtin, *_: Value) -> Value:
    return to_utf16(os.getcwd())


@process_object.method("uptime", length=0, attributes=NONE)
def uptime(callee: Builtin, *_: Value) -> Value:
    return time.monotonic() - _process(callee.realm).started
