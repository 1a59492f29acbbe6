"""The one way from Python into a realm, for a context and for all of its handles."""

from __future__ import annotations

import sys
from collections.abc import Callable, Iterable
from typing import Any, Final, TypeVar

from shapeling.host.process import ProcessExit
from shapeling.limits.cpython.entry import enter, has_small_stack
from shapeling.limits.limits import Interrupted, MemoryLimitExceeded, TimeLimitExceeded
from shapeling.objects.function import JSCallable
from shapeling.objects.object import JSObject
from shapeling.objects.values import Value, undefined
from shapeling.runtime.coroutines.promises import JSPromise
from shapeling.runtime.errors.error_objects import thrown_value
from shapeling.runtime.errors.exceptions import ABRUPT
from shapeling.runtime.exotics.arrays import JSArray
from shapeling.runtime.exotics.proxies import JSProxy
from shapeling.runtime.operations.iteration import NativeIterator
from shapeling.runtime.realm import Realm
from shapeling.syntax.source import ParseError

from . import handles
from .arguments import check_memory_limit, check_time_limit
from .callers import Caller, run_for
from .errors import (
    JSError,
    LimitError,
    exit_error,
    interrupt_error,
    memory_limit_error,
    time_limit_error,
)
from .event_loop import EventLoop
from .exposure import JSExposed
from .faults import describe_fault, is_the_hosts
from .inbound import InboundCopier
from .outbound import OutboundCopier
from .primitives import primitive_to_python
from .thrown import describe_syntax_error, describe_thrown
from .turns import CallLimits, Turns
from .unhandled import HookFailure, Unhandled, UnhandledHook

__stops__ = "in calls"

T = TypeVar("T")

# Each call from a callback back into its context takes C stack, which has no guard of its own.
MAX_NESTED_ENTRIES: Final = 100


class Bridge:
    def __init__(self, realm: Realm, on_unhandled: UnhandledHook | None = None) -> None:
        self.realm = realm
        self.turns = Turns()
        self.loop = EventLoop(self)
        self.unhandled = Unhandled(self, on_unhandled)
        self.usual_limits = CallLimits(None, None)
        self._limits = realm.agent.limits
        self._limits.roots.append(realm)
        self._call_limits = self.usual_limits
        self._depth = 0

    if sys.version_info[:2] == (3, 13):

        def __del__(self, is_finalizing: Callable[[], bool] = sys.is_finalizing) -> None:
            if not is_finalizing() and has_small_stack():
                from .teardown import take_apart

                take_apart(self.realm)

    @property
    def is_running(self) -> bool:
        """Whether the caller is a callback, with script code below it."""
        return self._depth > 0 and self.turns.is_mine

    def limits(
        self, time_limit: float | None = None, memory_limit: int | None = None
    ) -> CallLimits:
        """Those of one call. None stands for the context's own."""
        usual = self.usual_limits
        return CallLimits(
            check_time_limit(time_limit) or usual.time_limit,
            check_memory_limit(memory_limit) or usual.memory_limit,
        )

    def interrupt(self) -> None:
        self.loop.interrupt()
        self._limits.interrupt()

    def in_turn(self, work: Callable[[CallLimits], T], limits: CallLimits | None = None) -> T:
        """Have the realm to oneself. `work` is given what the wait has left of the limits."""
        return self.turns.take(work, limits or self.usual_limits)

    def call(
        self,
        function: Callable[..., Value],
        values: Iterable[object],
        limits: CallLimits | None = None,
    ) -> Any:
        """`evaluate`, with arguments that are Python's."""
        return self.in_turn(
            lambda left: self.evaluate(function, *self.all_from_python(values), limits=left), limits
        )

    def evaluate(
        self, function: Callable[..., Value], *arguments: Any, limits: CallLimits | None = None
    ) -> Any:
        """`run`, with the result converted before the jobs run, so that a promise is claimed."""
        return self.run(lambda: self.to_python(function(*arguments)), limits=limits)

    def run(
        self, function: Callable[..., T], *arguments: Any, limits: CallLimits | None = None
    ) -> T:
        """Call engine code, and then the promise jobs, unless a script is still mid-call.

        A call from a callback runs under the limits of the call that is below it.
        """
        return self.turns.take(
            lambda left: self._run_in_turn(function, arguments, left), limits or self.usual_limits
        )

    def _run_in_turn(
        self, function: Callable[..., T], arguments: tuple[Any, ...], limits: CallLimits
    ) -> T:
        self._depth += 1
        try:
            if self._depth == 1:
                return self._run_outermost(function, arguments, limits)
            if self._depth > MAX_NESTED_ENTRIES:
                raise RecursionError("too many calls between Python and JavaScript")
            return self._run_limited(lambda: self._run(function, arguments))
        finally:
            self._depth -= 1

    def call_host(self, function: Callable[[], T], caller: Caller | None) -> T:
        """Run the host's code in the middle of a script, with that caller's context variables."""
        return self._limits.call_host(lambda: run_for(caller, function))

    def _run_outermost(
        self, function: Callable[..., T], arguments: tuple[Any, ...], limits: CallLimits
    ) -> T:
        self._call_limits = limits
        self._limits.time_limit = limits.time_left or limits.time_limit
        self._limits.memory_limit = limits.memory_limit
        agent, caller = self.realm.agent, Caller()
        try:
            agent.set_caller(caller)
            result: T = self._run_limited(lambda: enter(self._run_and_drain, function, arguments))
            return result
        except HookFailure as failure:
            error = failure.exception
        except LimitError as limit:
            self.unhandled.abandon()
            self.loop.stop(limit)
            raise
        except ProcessExit as ended:
            error = exit_error(ended.code)
            self.unhandled.abandon()
            self.loop.stop(error)
        except JSError:
            raise
        except BaseException:  # Such as a signal handler's.
            agent.drop_jobs()  # They may be what would not end.
            raise
        finally:
            caller.leave()
            agent.set_caller(None)
            self.loop.wake_settled()
        raise error

    def _run_limited(self, function: Callable[[], T]) -> T:
        try:
            return self._limits.run(function)
        except TimeLimitExceeded:
            error: LimitError = time_limit_error(self._call_limits.time_limit)
        except MemoryLimitExceeded:
            error = memory_limit_error(self._call_limits.memory_limit)
        except Interrupted:
            error = interrupt_error()
        raise error  # Not in the handler, whose traceback holds all that the script held.

    def _run_and_drain(self, function: Callable[..., T], arguments: tuple[Any, ...]) -> T:
        try:
            result = self._run(function, arguments)
        except JSError:
            self._run(self.unhandled.checkpoint, ())
            raise
        self._run(self.unhandled.checkpoint, ())
        return result

    def _run(self, function: Callable[..., T], arguments: tuple[Any, ...]) -> T:
        try:
            try:
                return function(*arguments)
            except ABRUPT as abrupt:
                error = describe_thrown(self, thrown_value(self.realm, abrupt))
            except ParseError as early:
                error = describe_syntax_error(self, early)
        except (OSError, RecursionError, LimitError):
            raise  # The console could not write, or a callback has no stack left for a report.
        except Exception as fault:
            if is_the_hosts(fault):
                raise
            raise JSError("InternalError", describe_fault(fault)) from fault
        raise error from error.__cause__

    def to_python(self, value: Value, receiver: Value = undefined) -> Any:
        """A primitive's value or an object's handle. A function is to get `receiver` as `this`."""
        if not isinstance(value, JSObject):
            return primitive_to_python(value)
        if isinstance(value, JSCallable):
            return handles.JSFunction(self, value, receiver)
        if isinstance(value, JSPromise):
            return handles.JSPromise(self, value, self.unhandled.claim(value))
        if isinstance(value, NativeIterator):
            return handles.JSIterator(self, value)
        if isinstance(value, JSExposed):
            return value.target
        target: JSObject | None = value
        while isinstance(target, JSProxy):  # Unlike IsArray, this takes a revoked proxy.
            target = target.target
        return (handles.JSArray if isinstance(target, JSArray) else handles.JSObject)(self, value)

    def copy_to_python(self, value: Value, limits: CallLimits | None = None) -> Any:
        return self.run(OutboundCopier(self).copy, value, limits=limits)

    def from_python(self, value: object) -> Value:
        return self.all_from_python((value,))[0]

    def all_from_python(self, values: Iterable[object]) -> list[Value]:
        return self.in_turn(lambda _: self._copy_in(values))

    def _copy_in(self, values: Iterable[object]) -> list[Value]:
        copier = InboundCopier(self)
        copies = list(map(copier.copy, values))
        self._limits.received += copier.size
        return copies
