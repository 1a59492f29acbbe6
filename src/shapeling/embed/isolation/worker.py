"""The child's side: it serves the parent's requests from a context of its own."""

from __future__ import annotations

import os
import sys
import threading
import time
import weakref
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from math import inf
from typing import IO, Any, Final, NoReturn

from shapeling.compiler.cache import disk_cache
from shapeling.compiler.cache.code_cache import code_cache

from ..context import Context, call_for_plain_data
from ..errors import JSError, MemoryLimitError
from ..handles import Handle
from ..options import has_require
from ..turns import CallLimits
from . import wire
from .failures import describe_failure, rebuild_failure
from .translators import ToParent

__stops__ = "in calls"

# The context's own limit comes first. The hard one leaves room for garbage and for the engine.
_MEMORY_FACTOR: Final = 2
_MEMORY_ALLOWANCE: Final = 192 << 20
_CPU_ALLOWANCE: Final = 5


class CallbackFailure(Exception):
    """Stands for an exception in the parent, which knows it by its number."""

    number = 0


class Worker:
    def __init__(self, requests: IO[bytes], replies: IO[bytes]) -> None:
        self._requests = requests
        self._replies = replies
        self._callbacks = weakref.WeakValueDictionary[int, Callable[..., Any]]()
        self._released: list[int] = []
        self._context: Context

    def serve(self) -> Any:
        """Answer requests, until the parent gives the outcome of a callback."""
        while True:
            try:
                message = wire.receive(self._requests, self._create_callback)
            except (EOFError, MemoryError):
                os._exit(1)
            match message:
                case ["return", value]:
                    return value
                case ["throw", name, text, number]:
                    raise type(name, (CallbackFailure,), {"number": number})(text)
                case ["stop", description]:
                    raise rebuild_failure(description)
            reply = self._answer(message)
            del message
            if self._released:
                numbers = [self._released.pop() for _ in range(len(self._released))]
                # The parent may have sent one again since it was dropped.
                self._ask("release", [each for each in numbers if each not in self._callbacks])
            self._send(reply)

    def _answer(self, request: list[Any]) -> bytes:
        try:
            return _encode(["return", self._perform(*request)])
        except MemoryError:
            error: Exception = MemoryLimitError("the child process ran out of memory")
        except Exception as exception:
            error = exception
        cause = error if isinstance(error, CallbackFailure) else error.__cause__
        number = getattr(cause, "number", 0)
        try:
            return _encode(["raise", _describe(error), number])
        except (ValueError, MemoryError):
            return _encode(
                ["raise", ["ValueError", "the error is too large to pass on", ""], number]
            )

    def _perform(self, allowed: list[Any], *request: Any) -> Any:
        if request[0] == "start":
            return self._start(request[1])
        if request[0] == "save":
            return code_cache.save_all()
        context, limits = self._context, CallLimits(*allowed)
        if not context._open_bridge().is_running:
            seconds = limits.time_limit or inf
            _limit("CPU", time.process_time() + seconds + _CPU_ALLOWANCE, is_final=False)
        match request:
            case ["eval", source, filename]:
                work = partial(context.eval, source, filename=filename)
            case ["call", name, arguments]:
                work = partial(context.call, name, *arguments)
            case ["get", name]:
                work = partial(context.globals.__getitem__, name)
            case ["set", name, value]:
                work = partial(context.globals.__setitem__, name, value)
            case ["delete", name]:
                work = partial(context.globals.__delitem__, name)
            case ["keys"]:
                work = partial(list, context.globals)
            case _:
                work = partial(context.run_until_idle)
        return call_for_plain_data(context, work, limits)

    def _start(self, options: dict[str, Any]) -> None:
        report = options.pop("on_unhandled")
        _use_disk_cache(options.pop("cache"))
        variables = {**options.pop("granted_env"), **(options.pop("env") or {})}
        self._context = Context(
            **options, env=variables, on_unhandled=lambda error: report(_describe(error))
        )
        if has_require(options):
            self._context._define_require()
        _limit("CORE", 0)
        if not options["allow_write"]:
            _limit("FSIZE", 0)
        if options["memory_limit"] is not None:
            _limit("AS", options["memory_limit"] * _MEMORY_FACTOR + _MEMORY_ALLOWANCE)

    def _create_callback(self, description: str) -> Callable[..., Any]:
        number, most, name = description.split(" ", 2)
        if (known := self._callbacks.get(int(number))) is not None:
            return known

        def callback(*arguments: Any) -> Any:
            wanted = arguments if most == "None" else arguments[: int(most)]
            return self._ask("callback", int(number), [_plain(each) for each in wanted])

        callback.__name__ = name
        weakref.finalize(callback, self._released.append, int(number))
        self._callbacks[int(number)] = callback
        return callback

    def _ask(self, *message: Any) -> Any:
        self._send(_encode(message))
        return self.serve()

    def _send(self, message: bytes) -> None:
        self._replies.write(message)
        self._replies.flush()


def _use_disk_cache(shared: Any) -> None:
    if shared is None:
        os.environ["SHAPELING_NO_DISK_CACHE"] = "1"
    else:
        os.environ["SHAPELING_CACHE_DIR"], disk_cache.relay = shared


def _plain(value: Any) -> Any:
    return value.to_python() if isinstance(value, Handle) else value


def _describe(error: Exception) -> list[Any]:
    return describe_failure(error, _thrown_data)


def _thrown_data(error: JSError) -> Any:
    with suppress(Exception):  # A getter of the thrown object may throw too, or not end.
        _encode(data := _plain(error.value))
        return data
    return None


def _encode(message: object) -> bytes:
    return wire.encode(message, ToParent())


def _limit(name: str, amount: float, is_final: bool = True) -> None:
    if sys.platform == "win32" or (name == "AS" and sys.platform == "darwin"):
        return
    import resource

    kind = getattr(resource, f"RLIMIT_{name}")
    hard = resource.getrlimit(kind)[1]
    most = 2**63 - 1 if hard == resource.RLIM_INFINITY else hard
    soft = int(amount) if amount < most else hard
    resource.setrlimit(kind, (soft, soft if is_final else hard))


def _watch_parent(lifeline: int) -> NoReturn:
    """The parent never writes to this pipe, and the system closes it however the parent ends."""
    os.read(lifeline, 1)
    os._exit(1)


def main() -> None:
    threading.Thread(target=_watch_parent, args=[os.dup(2)], daemon=True).start()
    os.dup2(os.open(os.devnull, os.O_WRONLY), 2)
    worker = Worker(sys.stdin.buffer, sys.stdout.buffer)
    sys.stdout = sys.stderr
    worker.serve()
