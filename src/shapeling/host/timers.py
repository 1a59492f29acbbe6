"""https://html.spec.whatwg.org/multipage/timers-and-user-prompts.html#timers"""

from __future__ import annotations

import time
from collections.abc import Sequence
from itertools import count
from typing import TYPE_CHECKING, Final
from weakref import WeakValueDictionary

from shapeling.objects.function import JSCallable
from shapeling.objects.values import Value, undefined
from shapeling.runtime.functions.function_objects import Builtin
from shapeling.runtime.intrinsics import Intrinsic
from shapeling.runtime.operations.conversions import to_number
from shapeling.runtime.operations.objects import call_with

from .errors import function_argument

if TYPE_CHECKING:
    from shapeling.runtime.agent import Task
    from shapeling.runtime.realm import Realm

__stops__ = "anywhere"

MAX_DELAY_MS: Final = 2**31 - 1

functions = Intrinsic("Timers")


class Timers:
    """A realm's timers.

    Those that one stretch of code sets all count from when the last of them was set. They then
    fire in the order of their delays, as on a faster engine, whatever was compiled in between.
    """

    def __init__(self, realm: Realm) -> None:
        self.agent = realm.agent
        # Weak, since a host may drop the agent's tasks.
        self.active: WeakValueDictionary[float, Timer] = WeakValueDictionary()
        self._ids = count(1)
        self._last_set = 0.0
        self._head_start: float | None = None

    @classmethod
    def of(cls, realm: Realm) -> Timers:
        if cls not in realm.data:
            realm.data[cls] = cls(realm)
        return realm.data[cls]  # type: ignore[no-any-return]

    def set(
        self, callback: JSCallable, arguments: Sequence[Value], delay: float, repeats: bool
    ) -> Timer:
        timer = Timer(self, next(self._ids), callback, arguments, delay, repeats)
        self.active[timer.id] = timer
        self._last_set, self._head_start = time.monotonic(), None
        self.agent.jobs.append((self._start, timer))
        return timer

    def _start(self, timer: Timer) -> None:
        if self._head_start is None:
            self._head_start = time.monotonic() - self._last_set
        if timer.id in self.active:
            timer.schedule(timer.delay - self._head_start)

    def clear(self, id: float) -> None:
        if (timer := self.active.get(id)) is not None:
            timer.cancel()


class Timer:
    def __init__(
        self,
        timers: Timers,
        id: int,
        callback: JSCallable,
        arguments: Sequence[Value],
        delay: float,
        repeats: bool,
    ) -> None:
        self.timers = timers
        self.id = id
        self.callback = callback
        self.arguments = arguments
        self.delay = delay
        self.repeats = repeats
        self.task: Task | None = None
        self._is_awaited = True

    def schedule(self, delay: float) -> None:
        agent = self.timers.agent
        self.task = agent.post_timer(self.fire, delay, agent.caller)
        if not self._is_awaited:
            self.task.unref()

    def cancel(self) -> None:
        self.timers.active.pop(self.id, None)
        if self.task is not None:
            self.task.cancel()

    def ref(self) -> None:
        self._is_awaited = True
        if self.task is not None:
            self.task.ref()

    def unref(self) -> None:
        self._is_awaited = False
        if self.task is not None:
            self.task.unref()

    def fire(self) -> None:
        if self.repeats:
            self.schedule(self.delay)
        else:
            del self.timers.active[self.id]
        call_with(self.callback, undefined, self.arguments)


@functions.method("setInterval", length=2)
@functions.method("setTimeout", length=2)
def set_timer(
    callee: Builtin,
    this: Value,
    callback: Value = undefined,
    delay: Value = undefined,
    *arguments: Value,
) -> Value:
    callback = function_argument(callee.realm, "callback", callback)
    milliseconds = to_number(delay)
    seconds = (int(milliseconds) if 1 <= milliseconds <= MAX_DELAY_MS else 1) / 1000
    repeats = callee.name == "setInterval"
    return Timers.of(callee.realm).set(callback, arguments, seconds, repeats).id


@functions.method("clearInterval", length=1)
@functions.method("clearTimeout", length=1)
def clear_timer(callee: Builtin, this: Value, id: Value = undefined, *_: Value) -> Value:
    if type(id) in (int, float, str):
        Timers.of(callee.realm).clear(to_number(id))
    return undefined


@functions.method("queueMicrotask", length=1)
def queue_microtask(callee: Builtin, this: Value, callback: Value = undefined, *_: Value) -> Value:
    callee.realm.agent.jobs.append(
        (run_callback, function_argument(callee.realm, "callback", callback))
    )
    return undefined


def run_callback(callback: JSCallable) -> None:
    callback.call(callback, undefined)
