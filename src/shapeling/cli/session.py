"""A context as the command line sets it up: with `process`, and with modules from anywhere."""

from __future__ import annotations

import os
import sys
from argparse import Namespace
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any, Self, TypeVar

import shapeling
from shapeling.host import modules
from shapeling.host.node import install_node
from shapeling.host.permissions import KINDS, Permissions
from shapeling.host.process import Process
from shapeling.limits.lazy import lazy_attribute
from shapeling.objects.values import Value
from shapeling.runtime.errors.error_objects import thrown_value
from shapeling.runtime.errors.exceptions import ABRUPT
from shapeling.syntax.source import ParseError

from .files import as_text
from .output import STREAMS, Output, is_terminal
from .reports import describe_syntax_error, describe_uncaught, describe_unhandled
from .status import UsageError

if TYPE_CHECKING:
    from shapeling.host.source_maps import SourceMaps

__stops__ = "in calls"

T = TypeVar("T")


class Uncaught(BaseException):
    """A script failed. This leaves the context at once, before any pending job can run."""

    def __init__(self, report: str, thrown: Value | None = None) -> None:
        self.report = report
        self.thrown = thrown


def stop_on_unhandled(error: shapeling.JSError) -> None:
    raise Uncaught(describe_unhandled(error), getattr(error.value, "_target", None))


class _Program(Process):
    is_program = True

    def is_terminal(self, descriptor: int) -> bool:
        return is_terminal(STREAMS[descriptor])

    def read(self, size: int) -> bytes:
        return os.read(0, size)

    def status(self, descriptor: int) -> os.stat_result:
        return os.fstat(descriptor)


class Session:
    def __init__(
        self,
        options: Namespace,
        argv: Sequence[str] = (),
        on_unhandled: Callable[[shapeling.JSError], None] = stop_on_unhandled,
    ) -> None:
        self.output = Output()
        self.context = _context_class(options)(
            time_limit=options.time_limit,
            memory_limit=options.memory_limit,
            console=self.output.log,
            on_unhandled=on_unhandled,
            cache=not options.no_cache,
            locale=options.locale,
            time_zone=options.time_zone,
        )
        self.bridge = self.context._open_bridge()
        self.realm = realm = self.bridge.realm
        modules.install(realm, os.path.abspath(os.sep), base=os.curdir)
        realm.data[Permissions] = _create_permissions(options)
        arguments = [as_text(each) for each in (sys.argv[0], *argv)]
        self.process = _Program(self.output.write, {}, arguments)
        install_node(realm, self.process, with_globals=True)
        if options.enable_source_maps:
            realm.source_maps = self.source_maps
        if self.output.progress is not None:
            self.output.progress.watch(realm.compiler)

    @lazy_attribute
    def source_maps(self) -> SourceMaps:
        from shapeling.host.source_maps import SourceMaps

        return SourceMaps(self.realm, os.path.abspath(os.sep), self.output.warn)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if self.output.progress is not None:
            self.output.progress.stop()

    def offer_require(self) -> None:
        """A global `require`, for code that is in no file."""
        self.realm.define_lazy_global("require", lambda: modules.create_require(self.realm))

    def run(self, function: Callable[..., T], *arguments: Any, limits: Any = None) -> T:
        """Call engine code, and then the promise jobs. Raises Uncaught."""
        return self.bridge.run(lambda: self._guard(function, arguments), limits=limits)

    def _guard(self, function: Callable[..., T], arguments: tuple[Any, ...]) -> T:
        try:
            return function(*arguments)
        except ParseError as error:
            raise Uncaught(describe_syntax_error(error)) from None
        except ABRUPT as error:
            thrown = thrown_value(self.realm, error)
            raise Uncaught(describe_uncaught(thrown), thrown) from None

    def run_step(self, step: Callable[[], object], limits: Any) -> None:
        """Like `run`, for part of a program, which may listen for its own uncaught errors."""

        def attempt() -> None:
            try:
                step()
            except ABRUPT as error:
                self.fail(thrown_value(self.realm, error))

        self.run(attempt, limits=limits)

    def fail(self, error: Value) -> None:
        if not self.bridge.unhandled.offer(Process.takes_exception, error):
            raise Uncaught(describe_uncaught(error), error)

    def finish(self, status: int | None, limits: Any = None) -> int:
        """Run the listeners of "exit", and give the exit status."""
        agent = self.realm.agent

        def emit_exit() -> int:
            try:
                return self.process.finish(status)
            finally:
                agent.ticks.clear()

        agent.drop_jobs()
        agent.unhandled_rejections.clear()
        return self.run(emit_exit, limits=limits)


def _create_permissions(options: Namespace) -> Permissions:
    grants = {kind: options.allow_all or getattr(options, f"allow_{kind}") for kind in KINDS}
    try:
        return Permissions(grants, module_root=os.path.abspath(os.sep), has_flags=True)
    except ValueError as error:
        raise UsageError(str(error)) from None


def _context_class(options: Namespace) -> Callable[..., shapeling.Context]:
    if not options.allow_natives_syntax and options.command != "explain":
        return shapeling.Context

    from shapeling.inspect import Context

    return Context
