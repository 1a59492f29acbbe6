"""`$262.agent`: other agents, each a thread with a realm of its own.

https://github.com/tc39/test262/blob/main/INTERPRETING.md#host-defined-functions
"""

from __future__ import annotations

import ctypes
import threading
import time
from collections.abc import Mapping
from queue import Empty, Queue, SimpleQueue
from typing import Final

from shapeling.embed.realms import create_realm
from shapeling.limits.cpython.entry import enter
from shapeling.objects.function import CallBehavior, JSCallable
from shapeling.objects.object import JSObject
from shapeling.objects.values import Value, null, undefined
from shapeling.runtime.errors.error_objects import error_header, thrown_value
from shapeling.runtime.errors.exceptions import ABRUPT, type_error
from shapeling.runtime.errors.messages import describe
from shapeling.runtime.exotics.array_buffers import BackingStore, JSArrayBuffer, create_array_buffer
from shapeling.runtime.functions.function_objects import Builtin
from shapeling.runtime.operations.conversions import clamp_integer, to_string
from shapeling.runtime.operations.objects import call, require_callable
from shapeling.runtime.realm import Realm
from shapeling.runtime.scripts import evaluate_script
from shapeling.syntax.source import ParseError, Source

# In seconds. No thread blocks for longer than a tick, so that it can always be stopped.
_TICK: Final = 0.01
# The harness sleeps for a second when there is no report, so it pays to wait a little for one.
_REPORT_PATIENCE: Final = 0.3
_LONGEST_SLEEP_MS: Final = 2**31 - 1

_running: list[AgentThread] = []


class Stopped(BaseException):
    """Raised in an agent's thread when its test is over."""


class AgentThread(threading.Thread):
    def __init__(self, cluster: Cluster, text: str) -> None:
        super().__init__(daemon=True)
        self.cluster = cluster
        self.ready = threading.Event()
        self.inbox: Queue[tuple[BackingStore, Value]] = Queue()
        self._text = text
        self._receiver: JSCallable | None = None

    def run(self) -> None:
        try:
            enter(self._run_script)
        except Stopped:
            pass
        finally:
            self.ready.set()

    def stop(self) -> None:
        ctypes.pythonapi.PyThreadState_SetAsyncExc(
            ctypes.c_ulong(self.ident or 0), ctypes.py_object(Stopped)
        )

    def _run_script(self) -> None:
        realm = create_realm()
        host_object = realm.create_object()
        behaviors: dict[str, CallBehavior] = {
            "receiveBroadcast": self._receive_broadcast,
            "report": self._report,
            "leaving": self._leaving,
        }
        _install(realm, host_object, behaviors)
        realm.global_object.set("$262", host_object)
        self.ready.set()
        try:
            evaluate_script(realm, Source(self._text, "<agent>"))
            realm.agent.run_until_idle()
            while self._receiver is not None:
                self._deliver(realm, self._receiver)
        except ParseError as error:
            self.cluster.reports.put(f"The agent has a syntax error: {error.message}")
        except ABRUPT as error:
            value = thrown_value(realm, error)
            shown = error_header(value) if isinstance(value, JSObject) else describe(value)
            self.cluster.reports.put(f"The agent threw {shown}")

    def _deliver(self, realm: Realm, receiver: JSCallable) -> None:
        try:
            store, number = self.inbox.get(timeout=_TICK)
        except Empty:
            return
        self._receiver = None
        call(receiver, undefined, create_array_buffer(realm, store), number)
        realm.agent.run_until_idle()

    def _receive_broadcast(
        self, callee: Builtin, this: Value, receiver: Value = undefined, *_: Value
    ) -> Value:
        self._receiver = require_callable(receiver)
        return undefined

    def _report(self, callee: Builtin, this: Value, message: Value = undefined, *_: Value) -> Value:
        self.cluster.reports.put(to_string(message))
        return undefined

    def _leaving(self, callee: Builtin, *_: Value) -> Value:
        self._receiver = None
        return undefined


class Cluster:
    """The agents that one run of a test has started."""

    def __init__(self) -> None:
        self.reports: SimpleQueue[str] = SimpleQueue()
        self._threads: list[AgentThread] = []

    def start(self, callee: Builtin, this: Value, text: Value = undefined, *_: Value) -> Value:
        stop_agents(spare=self)
        thread = AgentThread(self, to_string(text))
        self._threads.append(thread)
        _running.append(thread)
        thread.start()
        thread.ready.wait()
        return undefined

    def broadcast(
        self,
        callee: Builtin,
        this: Value,
        buffer: Value = undefined,
        number: Value = undefined,
        *_: Value,
    ) -> Value:
        if not isinstance(buffer, JSArrayBuffer) or not buffer.store.shared:
            raise type_error("$262.agent.broadcast needs a SharedArrayBuffer")
        if isinstance(number, JSObject):
            raise type_error("$262.agent.broadcast cannot send an object")
        buffer.store.crosses_agents = True
        for thread in self._threads:
            thread.inbox.put((buffer.store, number))
        while any(thread.is_alive() and not thread.inbox.empty() for thread in self._threads):
            time.sleep(_TICK / 10)
        return undefined

    def get_report(self, callee: Builtin, *_: Value) -> Value:
        try:
            return self.reports.get(timeout=_REPORT_PATIENCE if self._threads else 0)
        except Empty:
            return null


def stop_agents(spare: Cluster | None = None) -> None:
    """End the agents that a test has left waiting or spinning."""
    for thread in [each for each in _running if each.cluster is not spare]:
        _running.remove(thread)
        thread.join(_TICK)
        if thread.is_alive():
            thread.stop()
            thread.join()


def _seconds(milliseconds: Value) -> float:
    return clamp_integer(milliseconds, 0, _LONGEST_SLEEP_MS) / 1000


def _sleep(callee: Builtin, this: Value, milliseconds: Value = undefined, *_: Value) -> Value:
    end = time.monotonic() + _seconds(milliseconds)
    while (remaining := end - time.monotonic()) > 0:
        time.sleep(min(remaining, _TICK))
    return undefined


def _monotonic_now(callee: Builtin, *_: Value) -> Value:
    return time.monotonic() * 1000


def _set_timeout(
    callee: Builtin, this: Value, callback: Value = undefined, delay: Value = undefined, *_: Value
) -> Value:
    function = require_callable(callback)

    def run() -> None:
        call(function, undefined)

    callee.realm.agent.post_timer(run, _seconds(delay))
    return undefined


def _install(realm: Realm, host_object: JSObject, behaviors: Mapping[str, CallBehavior]) -> None:
    agent = realm.create_object()
    for name, behavior in {**behaviors, "sleep": _sleep, "monotonicNow": _monotonic_now}.items():
        agent.set(name, realm.create_function(behavior, name))
    host_object.set("agent", agent)
    # The harness's stand-in spins on promise jobs, and so would starve a `waitAsync` timeout.
    realm.define_lazy_global(
        "setTimeout", lambda: realm.create_function(_set_timeout, "setTimeout")
    )


def install_agent(realm: Realm, host_object: JSObject) -> None:
    cluster = Cluster()
    behaviors: dict[str, CallBehavior] = {
        "start": cluster.start,
        "broadcast": cluster.broadcast,
        "getReport": cluster.get_report,
    }
    _install(realm, host_object, behaviors)
