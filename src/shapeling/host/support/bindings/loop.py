"""The event loop. Each callback runs in the async context that it was handed over in."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from shapeling.objects.function import JSCallable
from shapeling.objects.values import Value, undefined
from shapeling.runtime.agent import Task
from shapeling.runtime.errors.exceptions import Throw
from shapeling.runtime.operations.objects import call

from ...bindings import Binding
from ...timers import Timer, Timers, run_callback

if TYPE_CHECKING:
    from shapeling.runtime.realm import Realm

__stops__ = "anywhere"

binding = Binding()


@binding.function
def queue_tick(realm: Realm, callback: JSCallable) -> None:
    realm.agent.ticks.append((run_callback, callback, realm.agent.caller))


@binding.function
def post_task(realm: Realm, callback: JSCallable) -> Task:
    """It runs in the phase of events, where I/O is answered."""
    return realm.agent.post_task(partial(call, callback, undefined), realm.agent.caller)


@binding.function
def post_immediate(realm: Realm, callback: JSCallable) -> Task:
    return realm.agent.post_immediate(partial(call, callback, undefined), realm.agent.caller)


@binding.function
def start_timer(realm: Realm, callback: JSCallable, milliseconds: float) -> Timer:
    return Timers.of(realm).set(callback, (), milliseconds / 1000, repeats=False)


@binding.function
def cancel(task: Task | Timer) -> None:
    task.cancel()


@binding.function
def set_ref(task: Task | Timer, is_awaited: bool) -> None:
    """Whether the loop keeps turning for it."""
    if is_awaited:
        task.ref()
    else:
        task.unref()


@binding.function
def report_error(realm: Realm, error: Value) -> None:
    """It is uncaught, as soon as the code that is running has returned."""
    realm.agent.ticks.append((_throw, error, realm.agent.caller))


def _throw(error: Value) -> None:
    raise Throw(error)
