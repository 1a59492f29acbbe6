"""Runs jobs and tasks, and reports the errors that have no caller to be raised in."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from itertools import takewhile
from typing import TYPE_CHECKING, Any
from weakref import WeakValueDictionary

from shapeling.host.process import Process
from shapeling.limits.stops import stops
from shapeling.objects.values import Value
from shapeling.runtime.coroutines.promises import JSPromise
from shapeling.runtime.errors.error_objects import thrown_value
from shapeling.runtime.errors.exceptions import ABRUPT
from shapeling.runtime.errors.stack_traces import throw_sites

from . import handles
from .errors import JSError
from .thrown import describe_abrupt, describe_rejection, describe_thrown
from .tracebacks import trim

if TYPE_CHECKING:
    from .bridge import Bridge
    from .callers import Caller

__stops__ = "in calls"

UnhandledHook = Callable[[JSError], object]


class HookFailure(BaseException):
    """Carries what the hook raised out of the engine."""

    def __init__(self, exception: Exception) -> None:
        self.exception = exception
        self.own_error: JSError | None = None  # What the call was to raise.

    def to_raise(self) -> Exception:
        """The script's own error comes first, and has the hook's as its context."""
        error, exception = self.own_error, self.exception
        trim(exception)
        if error is None:
            return exception
        if exception.__context__ is error:
            exception.__context__ = None
        error.__context__, error.__suppress_context__ = exception, error.__cause__ is not None
        error.add_note(f"The on_unhandled hook raised {exception!r} meanwhile.")
        return error


class Claim:
    """The handles of a promise share one. While it lasts, Python may yet ask for the result."""

    __slots__ = ("__weakref__", "report")

    def __init__(self) -> None:
        self.report: _OnDrop | None = None


class _OnDrop:
    """Few claims get one: CPython would lose a signal handler's exception in any finalizer."""

    __slots__ = ("_action",)

    def __init__(self, action: Callable[[], None]) -> None:
        self._action = action

    @stops("never")
    def __del__(self) -> None:
        self._action()


class Unhandled:
    def __init__(self, bridge: Bridge, hook: UnhandledHook | None) -> None:
        self._bridge = bridge
        self._agent = bridge.realm.agent
        self._hook = hook
        self._claims: WeakValueDictionary[object, Claim] = WeakValueDictionary()
        self._deferred: list[Callable[[], None]] = []

    def claim(self, promise: JSPromise) -> Claim:
        return self._claims.setdefault(promise, Claim())

    @property
    def is_checkpoint_due(self) -> bool:
        return bool(self._agent.jobs or self._agent.ticks or self._deferred)

    @property
    def has_work(self) -> bool:
        """Whether a checkpoint would do anything at all."""
        agent = self._agent
        return bool(
            agent.jobs
            or agent.ticks
            or agent.kept_alive
            or agent.unhandled_rejections
            or self._deferred
        )

    def abandon(self) -> None:
        """After a limit: the script had no chance to handle what it has rejected."""
        rejections = self._agent.unhandled_rejections
        for promise in list(rejections):
            if promise not in self._claims:
                del rejections[promise]

    def run_task(self, awaited: JSPromise | None = None) -> None:
        try:
            if self.is_checkpoint_due:
                self.checkpoint()
            self._run(self._agent.run_next_task)
            self.checkpoint()
        except HookFailure as failure:
            failure.own_error = self.take_rejection(awaited)
            raise

    def checkpoint_after(self, outcome: object) -> None:
        """`outcome` is what a call is about to give or to raise."""
        try:
            self.checkpoint()
        except HookFailure as failure:
            if isinstance(outcome, handles.JSPromise):
                outcome = self.take_rejection(outcome._target)
            failure.own_error = outcome if isinstance(outcome, JSError) else None
            raise

    def take_rejection(self, promise: JSPromise | None) -> JSError | None:
        """The error of a rejected promise, which counts as handled from now on."""
        if promise is None or promise.state != "rejected":
            return None
        self._agent.unhandled_rejections.pop(promise, None)
        return describe_rejection(self._bridge, promise)

    def checkpoint(self) -> None:
        """https://html.spec.whatwg.org/#perform-a-microtask-checkpoint"""
        agent = self._agent
        while True:
            while self._deferred:
                self._deferred.pop(0)()
            self._run(agent.run_jobs)
            if agent.unhandled_rejections:
                self._review_rejections()
            if not self.is_checkpoint_due:
                return

    def _run(self, work: Callable[[], object]) -> None:
        try:
            work()
        except ABRUPT as abrupt:
            thrown, sites = thrown_value(self._bridge.realm, abrupt), throw_sites(abrupt)
        else:
            return
        if not self.offer(Process.takes_exception, thrown):
            self._report_thrown(describe_thrown(self._bridge, thrown, sites))

    def offer(self, event: Callable[..., bool], *arguments: Value) -> bool:
        """Whether a listener on `process` has dealt with an error, or has thrown another."""
        process = self._bridge.realm.data.get(Process)
        try:
            return process is not None and event(process, *arguments)
        except ABRUPT as abrupt:
            error = describe_abrupt(self._bridge, abrupt)
        self._report_thrown(error)
        return True

    def _report_thrown(self, error: JSError) -> None:
        self._report(self._hook or create_logging_hook(), error, self._agent.caller)

    def _review_rejections(self) -> None:
        rejections = self._agent.unhandled_rejections
        while True:
            try:
                newest = list(takewhile(self._is_new, reversed(rejections)))
                break
            except RuntimeError:
                continue  # The garbage collector ended a claim meanwhile.
        for promise in reversed(newest):
            if promise in rejections and not self._is_taken(promise):
                self._review(promise)

    def _is_taken(self, promise: Any) -> bool:
        if promise in self._claims or Process not in self._bridge.realm.data:
            return False
        self._agent.set_caller(self._agent.unhandled_rejections[promise])
        if is_taken := self.offer(Process.takes_rejection, promise.result, promise):
            self._agent.unhandled_rejections.pop(promise, None)
        return is_taken

    def _is_new(self, promise: object) -> bool:
        claim = self._claims.get(promise)
        return claim is None or claim.report is None

    def _review(self, promise: Any) -> None:
        """All is made ready now, since a claim can end on any thread, or as Python shuts down."""
        hook = self._hook or create_logging_hook()
        error = describe_rejection(self._bridge, promise)
        error.promise = handles.JSPromise(self._bridge, promise, None)

        claim = self._claims.get(promise)
        if claim is None:
            self._report_rejection(hook, error)
        else:
            claim.report = _OnDrop(partial(self._report_unclaimed, hook, error))

    def _report_rejection(self, hook: UnhandledHook, error: JSError) -> None:
        """Unless the promise has been handled since."""
        caller = self._agent.unhandled_rejections.pop(error.promise._target, False)
        if caller is not False:
            self._report(hook, error, caller)

    def _report_unclaimed(self, hook: UnhandledHook, error: JSError) -> None:
        """A finalizer must neither break into a script nor raise. Both are left to a checkpoint."""
        if self._bridge.is_running:
            self._deferred.append(partial(self._report_rejection, hook, error))
            return
        try:
            self._report_rejection(hook, error)
        except BaseException as failure:
            self._deferred.append(partial(_raise, failure))

    def _report(self, hook: UnhandledHook, error: JSError, caller: Caller | None) -> None:
        try:
            self._bridge.call_host(partial(hook, error), caller)
        except Exception as exception:
            raise HookFailure(exception) from None


def _raise(exception: BaseException) -> None:
    raise exception


def create_logging_hook() -> UnhandledHook:
    import logging

    logger = logging.getLogger("shapeling")

    def log(error: JSError) -> None:
        kind = "Uncaught" if error.promise is None else "Unhandled rejection:"
        logger.error("%s %s", kind, error, exc_info=error.__cause__)

    return log
