"""The one way from Python into a realm, for a context and for all of its handles."""

from __future__ import annotations

import gc
import sys
from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING, Any, Final, TypeVar

from shapeling.host.process import ProcessExit
from shapeling.limits.cpython.entry import enter, has_small_stack
from shapeling.limits.cpython.threads import current_stack
from shapeling.limits.lazy import lazy_attribute
from shapeling.limits.limits import Interrupted, MemoryLimitExceeded, Termination, TimeLimitExceeded
from shapeling.limits.quota import running
from shapeling.objects.object import JSObject
from shapeling.objects.values import Value, undefined
from shapeling.runtime.errors.exceptions import ABRUPT
from shapeling.runtime.realm import Realm
from shapeling.syntax.source import ParseError

from .arguments import DefaultHook, Subject, argument
from .callers import Caller, run_for
from .copying.small import copy_small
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
from .handles.kinds import create_handle
from .primitives import primitive_to_python
from .thrown import describe_abrupt, describe_stop, describe_syntax_error
from .tracebacks import trim, trimmed, trimmed_async
from .turns import CallLimits, Turns
from .twins import Twins
from .unhandled import HookFailure, Unhandled, UnhandledHook

if TYPE_CHECKING:
    from .copying.inbound import InboundCopier

__stops__ = "in calls"

T = TypeVar("T")

# Each call from a callback back into its context takes C stack, which has no guard of its own.
MAX_NESTED_ENTRIES: Final = 100


class Bridge:
    def __init__(
        self,
        realm: Realm,
        on_unhandled: UnhandledHook | None = None,
        default: DefaultHook | None = None,
    ) -> None:
        self.realm = realm
        self.default = default
        self.undefined: object = None  # What Python gets for it.
        self.twins = Twins()
        self.iterators: set[object] = set()  # Those that Python's loops have open.
        self.turns = Turns()
        self.loop = EventLoop(self)
        self.unhandled = Unhandled(self, on_unhandled)
        self.usual_limits = CallLimits(None, None)
        self._limits = realm.agent.limits
        self._limits.roots.append(realm)
        self._call_limits = self.usual_limits
        self._stopped_frames = ""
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
        if time_limit is None and memory_limit is None:
            return self.usual_limits
        return self.usual_limits.unless_given(time_limit, memory_limit)

    def interrupt(self) -> None:
        self.loop.interrupt()
        self._limits.interrupt()

    def in_turn(self, work: Callable[[CallLimits], T], limits: CallLimits | None = None) -> T:
        """Have the realm to oneself. `work` is given what the wait has left of the limits."""
        return self.turns.take(work, limits or self.usual_limits)

    def call(
        self,
        function: Callable[..., Value],
        values: Sequence[object],
        limits: CallLimits | None = None,
        subject: Subject = argument,
    ) -> Any:
        """`evaluate`, with arguments that are Python's."""

        def work(left: CallLimits) -> Any:
            copies = self._copy_in(values, subject) if values else ()
            roots = self._limits.roots
            try:
                self._limits.roots = [*roots, function]  # Perhaps only a handle has its closure.
                return self._run_in_turn(self._evaluate, (function, copies), left)
            finally:
                self._limits.roots = roots

        try:
            return self.turns.take(work, limits or self.usual_limits)
        except Exception as error:  # As `trimmed` would, but with no call through C.
            trim(error)
            raise

    @trimmed
    def evaluate(
        self, function: Callable[..., Value], *arguments: Any, limits: CallLimits | None = None
    ) -> Any:
        """`run`, with the result converted before the jobs run, so that a promise is claimed."""
        return self.run(self._evaluate, function, arguments, limits=limits)

    def _evaluate(self, function: Callable[..., Value], arguments: Sequence[Any]) -> Any:
        return self.to_python(function(*arguments))

    @trimmed
    def run(
        self, function: Callable[..., T], *arguments: Any, limits: CallLimits | None = None
    ) -> T:
        """Call engine code, and then the promise jobs, unless a script is still mid-call.

        A call from a callback runs under the limits of the call that is below it.
        """
        work = partial(self._run_in_turn, function, arguments)
        return self.turns.take(work, limits or self.usual_limits)

    @trimmed_async
    async def run_async(
        self, function: Callable[..., T], *arguments: Any, limits: CallLimits | None = None
    ) -> T:
        """`run`, with asyncio's loop free to turn while another thread has the context."""
        work = partial(self._run_in_turn, function, arguments)
        return await self.turns.take_async(work, limits or self.usual_limits)

    @trimmed
    def run_soon(self, function: Callable[[], object], home: object) -> None:
        """For a finalizer: `run` now if that needs no wait, and otherwise along with the next jobs.

        A collection can start one on any thread, and in the middle of anything. So it runs at once
        only on its `home` stack, and while that is not in a script.
        """
        if sys.is_finalizing() or gc.is_finalized(self):
            return
        if current_stack() is home and running.limits is None:
            if self.is_running and self._limits.host_frame is not None:
                self.run(function)
                return
            work = partial(self._run_in_turn, function, ())
            if self.turns.take_if_free(work, self.usual_limits):
                return
        self.realm.agent.ticks.append((lambda _: function(), None, None))
        self.loop.waits.wake_leaders()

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
        self._call_limits, self._stopped_frames = limits, ""
        self._limits.time_limit = limits.time_left or limits.time_limit
        self._limits.memory_limit = limits.memory_limit
        agent, caller = self.realm.agent, Caller()
        try:
            agent.set_caller(caller)
            # The limits come second, so that the memory meter does not see the entry's own pages.
            result: T = enter(self._run_limited, lambda: self._run_and_drain(function, arguments))
            return result
        except HookFailure as failure:
            error = failure.to_raise()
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
            if agent.settled_promises:
                self.loop.waits.wake_settled()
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
        # Not in the handler, whose traceback holds all that the script held.
        raise error._stopped_at(self._stopped_frames)

    def _run_and_drain(self, function: Callable[..., T], arguments: tuple[Any, ...]) -> T:
        try:
            result = self._run(function, arguments)
        except JSError as error:
            self._run(self.unhandled.checkpoint_after, (error,))
            raise
        if self.unhandled.has_work:
            self._run(self.unhandled.checkpoint_after, (result,))
        return result

    def _run(self, function: Callable[..., T], arguments: tuple[Any, ...]) -> T:
        try:
            try:
                return function(*arguments)
            except ABRUPT as abrupt:
                error = describe_abrupt(self, abrupt)
            except ParseError as early:
                error = describe_syntax_error(self, early)
        except (Termination, LimitError) as stop:  # The second has come through a callback.
            self._stopped_frames = self._stopped_frames or describe_stop(stop)
            raise
        except JSError:
            raise  # A promise's, which `function` has described.
        except (OSError, RecursionError):
            raise  # The console could not write, or a callback has no stack left for a report.
        except Exception as fault:
            if is_the_hosts(fault):
                raise
            raise JSError("InternalError", describe_fault(fault)) from fault
        raise error from error.__cause__

    def to_python(self, value: Value, receiver: Value = undefined) -> Any:
        """A primitive's value or an object's handle. A function is to get `receiver` as `this`."""
        if not isinstance(value, JSObject):
            return self.undefined if value is undefined else primitive_to_python(value)
        if isinstance(value, JSExposed):
            return value.target
        return create_handle(self, value, receiver)

    @trimmed
    def copy_to_python(self, value: Value, limits: CallLimits | None = None) -> Any:
        def work(left: CallLimits) -> Any:
            if self.unhandled.has_work or (copy := copy_small(self.realm, value)) is None:
                from .copying.outbound import OutboundCopier

                return self._run_in_turn(OutboundCopier(self).copy, (value,), left)
            return copy

        return self.turns.take(work, limits or self.usual_limits)

    @trimmed
    def from_python(self, value: object, subject: str = "the value") -> Value:
        """`subject` is what a refusal calls it."""
        return self.in_turn(lambda _: self._copy_in((value,), lambda _: subject))[0]

    @lazy_attribute
    def _inbound_copier(self) -> type[InboundCopier]:
        from .copying.inbound import InboundCopier

        return InboundCopier

    def _copy_in(self, values: Sequence[object], subject: Subject) -> list[Value]:
        copier = self._inbound_copier(self)
        copies = copier.copy(values, subject)
        self._limits.received += copier.size
        return copies
