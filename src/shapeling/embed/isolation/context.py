"""The parent's side. All that it reads from the child is checked."""

from __future__ import annotations

import os
import weakref
from collections import deque
from collections.abc import (
    Callable,
    Hashable,
    Iterable,
    Iterator,
    Mapping,
    MutableMapping,
    Sequence,
)
from contextlib import suppress
from functools import partial
from itertools import count
from typing import TYPE_CHECKING, Any, Final, Self

from shapeling.host.permissions import Grant, Permissions
from shapeling.limits.cpython.signals import is_from_signal_handler

from ..arguments import Subject, argument, check_text, count_parameters
from ..callbacks import callback_subject
from ..copying.substitutes import Refusal
from ..errors import ExitError, JSError, LimitError, interrupt_error, time_limit_error
from ..options import limits_in, portable_options
from ..tracebacks import trim, trimmed
from ..turns import NO_LIMITS, CallLimits, Turns
from ..twins import identity
from . import wire
from .failures import describe_failure, rebuild_failure
from .process import Child
from .translators import ToChild

if TYPE_CHECKING:
    from zoneinfo import ZoneInfo

__stops__ = "in calls"

# The child stops its own script if it can, and so keeps its globals. This is its time to do so.
GRACE_PERIOD: Final = 1.0
_START_TIME: Final = 60.0
_SAVE_TIME: Final = 10.0  # For the code cache.
_CAUSES_KEPT: Final = 32


class IsolatedContext:
    """A context in a process of its own, with limits that the operating system enforces.

    Arguments and results are plain data, and a promise's result is waited for. Python functions
    can be passed in, and run in this process. If the child has to be killed, the context is closed.
    """

    __module__ = "shapeling"

    def __init__(
        self,
        *,
        time_limit: float | None = None,
        memory_limit: int | None = None,
        module_root: str | os.PathLike[str] | None = None,
        module_conditions: Iterable[str] | None = None,
        loader: Callable[[str], str | None] | None = None,
        node: bool = False,
        env: Mapping[str, str] | None = None,
        allow_read: Grant | None = None,
        allow_write: Grant | None = None,
        allow_net: Grant | None = None,
        allow_env: Grant | None = None,
        console: Callable[[str, str], object] | None = None,
        on_unhandled: Callable[[JSError], object] | None = None,
        default: Callable[[Any], object] | None = None,
        host_globals: bool = True,
        cache: bool = True,
        source_maps: bool = False,
        locale: str | None = None,
        time_zone: str | ZoneInfo | None = None,
    ) -> None:
        options = portable_options(locals())
        self._limits = limits_in(options)
        self._default = options.pop("default")
        options.update(
            console=partial(_write, console) if host_globals or console else None,
            on_unhandled=partial(_report, on_unhandled),
            cache=_share_cache() if cache else None,
            # The child inherits no variable by itself.
            granted_env=Permissions({"env": options.pop("allow_env") or False}).environment(),
        )
        self._turns = Turns()
        self._depth = 0
        self._has_started = False
        self._numbers = count(1)
        self._stops = 0
        self._callbacks: dict[int, Callable[..., Any]] = {}
        self._numbers_of_callbacks: dict[Hashable, int] = {}
        self._causes: deque[tuple[int, Exception]] = deque(maxlen=_CAUSES_KEPT)
        self._child = Child()
        self._finalizer = weakref.finalize(self, self._child.reap)
        try:
            with self._child.deadline(_START_TIME, ChildProcessError("the child did not start")):
                self._converse(self._encode([None, "start", options]))
            self._has_started = True
        except BaseException:
            self.close()
            raise

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        """End the child process. A call that another thread is making gets InterruptError."""
        self.interrupt()
        if not self._child.is_inherited:
            self._turns.take(lambda _: self._shut_down(), NO_LIMITS)
        self._callbacks.clear()
        self._numbers_of_callbacks.clear()

    def _shut_down(self) -> None:
        try:
            if self._has_started and not self.closed:
                with (
                    suppress(ChildProcessError),
                    self._child.deadline(_SAVE_TIME, ChildProcessError()),
                ):
                    self._converse(self._encode([None, "save"]))
        finally:
            self._finalizer()

    def interrupt(self) -> None:
        """From any thread, end the call that is running by killing the child."""
        if self._depth:
            self._child.kill(interrupt_error())

    @property
    def closed(self) -> bool:
        """Whether the child is gone, through `close` or otherwise."""
        return not self._finalizer.alive or self._child.fate is not None

    def _stop_count(self) -> int | None:
        return None if self.closed else self._stops

    @property
    def pid(self) -> int:
        return self._child.pid

    @property
    def globals(self) -> MutableMapping[str, Any]:
        """The properties of the global object. Reading one gives a copy."""
        return _Globals(self._request)

    def eval(
        self,
        source: str,
        *,
        filename: str = "<eval>",
        time_limit: float | None = None,
        memory_limit: int | None = None,
    ) -> Any:
        """Run a classic script, and return the value of its last statement."""
        texts = check_text("source", source), check_text("filename", filename)
        return self._request("eval", *texts, limits=(time_limit, memory_limit))

    def run_file(
        self,
        path: str | os.PathLike[str],
        *,
        time_limit: float | None = None,
        memory_limit: int | None = None,
    ) -> Any:
        """Like `eval`, for a UTF-8 file, which this process reads."""
        from ..sources import read_source

        source = read_source(path)
        return self._request(
            "eval", source.text, source.filename, limits=(time_limit, memory_limit)
        )

    def call(
        self,
        name: str,
        /,
        *arguments: Any,
        time_limit: float | None = None,
        memory_limit: int | None = None,
    ) -> Any:
        """Call a global function, or a method by a dotted name such as "JSON.stringify"."""
        request = "call", check_text("name", name), arguments
        return self._request(*request, limits=(time_limit, memory_limit), values=arguments)

    def run_until_idle(
        self, *, time_limit: float | None = None, memory_limit: int | None = None
    ) -> None:
        """Run timers until none is left."""
        self._request("run_until_idle", limits=(time_limit, memory_limit))

    @trimmed
    def _request(
        self,
        *request: Any,
        limits: tuple[float | None, int | None] = (None, None),
        values: Sequence[object] = (),
        subject: Subject = argument,
    ) -> Any:
        """`values` are the host's own among what is sent, and `subject` names them in a refusal."""

        def work(left: CallLimits) -> Any:
            self._require_open()
            return self._send(self._encode([left, *request], values, subject), left)

        self._require_open()  # In a forked child the turn may never come.
        return self._turns.take(work, self._limits.unless_given(*limits))

    def _require_open(self) -> None:
        if self.closed:
            reason = "" if self._child.fate is None else f": {self._child.fate}"
            raise ValueError(f"the context is closed{reason}")

    def _send(self, message: bytes, limits: CallLimits) -> Any:
        limit = None if self._depth else limits.time_left or limits.time_limit
        overrun = time_limit_error(limits.time_limit or 0)
        self._depth += 1
        try:
            with self._child.deadline(limit and limit + GRACE_PERIOD, overrun):
                return self._converse(message)
        finally:
            self._depth -= 1
            if not self._depth:
                self._causes.clear()

    def _converse(self, message: bytes) -> Any:
        try:
            value, error = self._exchange(message)
        except BaseException as problem:
            is_the_childs = isinstance(problem, EOFError | OSError | wire.ProtocolError)
            if is_the_childs and not is_from_signal_handler(problem):
                raise self._explain(problem) from None
            # Such as Ctrl-C. The child is somewhere in the middle of the call.
            self._child.kill(interrupt_error())
            self._finalizer()
            raise
        if error is not None:
            raise error
        return value

    def _explain(self, problem: BaseException) -> Exception:
        status = self._finalizer()
        if isinstance(problem, wire.ProtocolError):
            self._child.kill(ChildProcessError(f"the child process sent {problem}"))
        self._child.kill(ChildProcessError(f"the child process died (exit status {status})"))
        assert self._child.fate is not None
        return type(self._child.fate)(*self._child.fate.args)

    def _exchange(self, message: bytes) -> tuple[Any, Exception | None]:
        while True:
            self._child.check()
            self._child.send(message)
            match self._child.receive():
                case ["callback", int(number), list(arguments)] if number in self._callbacks:
                    message = self._call_back(self._callbacks[number], arguments)
                case ["release", list(numbers)] if all(type(each) is int for each in numbers):
                    for number in numbers:
                        released = self._callbacks.pop(number, None)
                        self._numbers_of_callbacks.pop(identity(released), None)
                    message = self._encode(["return", None])
                case ["return", value]:
                    return value, None
                case ["raise", description, int(cause)]:
                    error = rebuild_failure(description)
                    self._stops += isinstance(error, LimitError | ExitError)
                    error.__cause__ = dict(self._causes).get(cause, error.__cause__)
                    return None, error
                case _:
                    raise wire.ProtocolError("a message that makes no sense")

    def _call_back(self, function: Callable[..., Any], arguments: list[Any]) -> bytes:
        try:
            result = function(*arguments)
            return self._encode(["return", result], [result], lambda _: callback_subject(function))
        except LimitError as error:
            return self._encode(["stop", describe_failure(error)])
        except Exception as error:
            if is_from_signal_handler(error):
                raise
            trim(error)
            self._causes.append((number := next(self._numbers), error))
            return self._encode(["throw", type(error).__name__, str(error)[:10_000], number])

    def _encode(
        self, message: object, values: Sequence[object] = (), subject: Subject = argument
    ) -> bytes:
        callbacks: dict[int, Callable[..., Any]] = {}  # They are kept only if it is sent.
        numbers: dict[Hashable, int] = {}

        def lend(function: Callable[..., Any]) -> wire.Callback:
            key = identity(function)
            known = self._numbers_of_callbacks.get(key) or numbers.get(key)
            numbers[key] = number = known or next(self._numbers)
            callbacks[number] = function
            name = getattr(function, "__name__", "")
            return wire.Callback(f"{number} {count_parameters(function)[1]} {name}")

        translator = ToChild(self._default, lend)
        try:
            encoded = wire.encode(message, translator)
        except Refusal as refusal:
            error = translator.explain(refusal, values, subject)
        else:
            self._callbacks.update(callbacks)
            self._numbers_of_callbacks.update(numbers)
            return encoded
        raise error


class _Globals(MutableMapping[str, Any]):
    def __init__(self, request: Callable[..., Any]) -> None:
        self._request = request

    def __getitem__(self, name: str) -> Any:
        return self._request("get", name)

    def __setitem__(self, name: str, value: Any) -> None:
        self._request("set", name, value, values=[value], subject=lambda _: f"property {name!r}")

    def __delitem__(self, name: str) -> None:
        self._request("delete", name)

    def __iter__(self) -> Iterator[str]:
        yield from self._request("keys")

    def __len__(self) -> int:
        return len(self._request("keys"))


def _share_cache() -> tuple[str, Callable[[object, object], None]] | None:
    """The folder for the child to read, and a function that writes there for it."""
    from shapeling.compiler.cache import disk_cache

    if os.environ.get("SHAPELING_NO_DISK_CACHE") or (folder := disk_cache.directory()) is None:
        return None

    def write(name: object, payload: object) -> None:
        if isinstance(name, str) and isinstance(payload, bytes):
            disk_cache.write_relayed(folder, name, payload)

    return folder, write


def _write(sink: Callable[[str, str], object] | None, level: object, text: object) -> None:
    if sink is None:
        from ..console import print_message as sink
    assert sink is not None
    sink(check_text("level", level), check_text("text", text))


def _report(hook: Callable[[JSError], object] | None, description: object) -> None:
    error = rebuild_failure(description)
    if isinstance(error, JSError):
        if hook is None:
            from ..unhandled import create_logging_hook

            hook = create_logging_hook()
        hook(error)
