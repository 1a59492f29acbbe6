"""https://tc39.es/ecma262/#sec-waiterlist-records: `wait`, `waitAsync` and `notify`."""

from __future__ import annotations

import time
from collections.abc import Callable
from typing import Final

from shapeling.limits.cpython.threads import Alarm
from shapeling.limits.stops import atomic, stops
from shapeling.objects.values import INFINITY, Value, undefined
from shapeling.runtime.agent import Agent
from shapeling.runtime.coroutines.promises import JSPromise, new_promise
from shapeling.runtime.errors.exceptions import type_error
from shapeling.runtime.exotics.typed_arrays import JSTypedArray
from shapeling.runtime.functions.function_objects import Builtin
from shapeling.runtime.operations.conversions import to_integer_or_infinity, to_number
from shapeling.runtime.realm import Realm

from .operations import (
    atomics,
    critical_section,
    show_array,
    validate_atomic_access,
    validate_integer_typed_array,
)

__stops__ = "anywhere"

# A waiting thread looks up this often, in seconds, so that it can be interrupted.
_WAKE_INTERVAL: Final = 0.01


class Waiter:
    """A wait on one location. Join and leave its list only in the critical section."""

    __slots__ = ("deadline", "expected", "index", "location", "store", "timeout", "wake", "words")
    wake: Callable[[Agent], None]  # Takes the agent that notifies.

    def __init__(
        self, callee: Builtin, target: Value, index: Value, value: Value, timeout: Value
    ) -> None:
        """https://tc39.es/ecma262/#sec-dowait"""
        array = validate_integer_typed_array(callee, target, waitable=True)
        self.store = array.get_buffer().store
        if not self.store.shared:
            raise type_error(f"{show_array(array)} is not a shared typed array.")
        self.index = validate_atomic_access(array, index)
        self.words = array.items
        self.location = _location(array, self.index)
        self.expected = array.kind.encode(value)
        milliseconds = to_number(timeout)
        self.timeout = max(milliseconds, 0) / 1000 if milliseconds == milliseconds else INFINITY
        self.deadline = time.monotonic() + self.timeout

    def join(self, wake: Callable[[Agent], None]) -> str | None:
        """Start to wait, or give the outcome if there is no need to."""
        self.wake = wake
        with critical_section:
            if self.words[self.index] != self.expected:
                return "not-equal"
            if not self.timeout:
                return "timed-out"
            self.store.waiters.append(self)
        return None

    def is_waiting(self) -> bool:
        with critical_section:
            return self in self.store.waiters

    def leave(self) -> bool:
        """False if it has been notified already."""
        with critical_section:
            waiting = self.is_waiting()
            if waiting:
                self.store.waiters.remove(self)
            return waiting

    @atomic
    def notify(self, notifier: Agent) -> None:
        self.leave()
        self.wake(notifier)

    def next_delay(self) -> float:
        return min(self.deadline - time.monotonic(), _WAKE_INTERVAL)


def _location(array: JSTypedArray, index: int) -> int:
    return array.byte_offset + index * array.kind.size


@atomics.method("wait", length=4)
def wait(
    callee: Builtin,
    this: Value,
    target: Value = undefined,
    index: Value = undefined,
    value: Value = undefined,
    timeout: Value = undefined,
    *_: Value,
) -> Value:
    """https://tc39.es/ecma262/#sec-atomics.wait"""
    waiter = Waiter(callee, target, index, value, timeout)
    if not callee.realm.agent.can_block:
        raise type_error("Atomics.wait cannot be called in this context")
    return _block(callee.realm.agent, waiter)


@stops("never")
def _block(agent: Agent, waiter: Waiter) -> str:
    alarm = Alarm()
    try:
        if (outcome := waiter.join(lambda _: alarm.ring())) is not None:
            return outcome
        while (delay := waiter.next_delay()) > 0 and waiter.is_waiting():
            agent.limits.call_host(alarm.sleep, delay)
    finally:
        timed_out = waiter.leave()
    return "timed-out" if timed_out else "ok"


@atomics.method("waitAsync", length=4)
def wait_async(
    callee: Builtin,
    this: Value,
    target: Value = undefined,
    index: Value = undefined,
    value: Value = undefined,
    timeout: Value = undefined,
    *_: Value,
) -> Value:
    """https://tc39.es/ecma262/#sec-atomics.waitasync"""
    realm = callee.realm
    waiter = Waiter(callee, target, index, value, timeout)
    promise = new_promise(realm)

    def wake(notifier: Agent) -> None:
        if notifier is realm.agent:
            promise.resolve("ok")
        else:
            realm.agent.post_task(lambda: promise.resolve("ok"))

    outcome = waiter.join(wake)
    if outcome is not None:
        return realm.create_literal(("async", "value"), (False, outcome))
    # With no timeout and no other agent, only this one's own work can end the wait.
    if waiter.timeout < INFINITY or waiter.store.crosses_agents:
        _watch(realm, waiter, promise)
    return realm.create_literal(("async", "value"), (True, promise))


def _watch(realm: Realm, waiter: Waiter, promise: JSPromise) -> None:
    """Keep the agent's event loop awake until the wait ends."""

    def check() -> None:
        if waiter.next_delay() > 0:
            if waiter.is_waiting():
                _watch(realm, waiter, promise)
        elif waiter.leave():
            promise.resolve("timed-out")

    realm.agent.post_timer(check, max(waiter.next_delay(), 0), realm.agent.caller)


@atomics.method("notify", length=3)
def notify(
    callee: Builtin,
    this: Value,
    target: Value = undefined,
    index: Value = undefined,
    count: Value = undefined,
    *_: Value,
) -> Value:
    """https://tc39.es/ecma262/#sec-atomics.notify"""
    array = validate_integer_typed_array(callee, target, waitable=True)
    location = _location(array, validate_atomic_access(array, index))
    limit = INFINITY if count is undefined else to_integer_or_infinity(count)
    woken = 0
    with critical_section:
        for waiter in array.get_buffer().store.waiters.copy():
            if woken < limit and waiter.location == location:
                waiter.notify(callee.realm.agent)
                woken += 1
    return woken
