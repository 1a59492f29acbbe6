"""The child process, seen from the parent: starting it, and ending it on time."""

from __future__ import annotations

import io
import os
import signal
import subprocess
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any, Final
from weakref import WeakSet

import shapeling
from shapeling.limits.cpython.threads import at_fork

from . import wire

__stops__ = "in calls"

_BOOTSTRAP: Final = (
    "import sys; sys.path[:] = sys.argv[1:]; "
    "from shapeling.embed.isolation.worker import main; main()"
)
# The time zone, and what Python needs in order to start. Anything else may be a secret.
_INHERITED: Final = ("TZ", "TZDIR", "LD_LIBRARY_PATH", "DYLD_LIBRARY_PATH", "SYSTEMROOT")


def _command() -> list[str]:
    if not sys.executable or getattr(sys, "frozen", False):
        raise RuntimeError("IsolatedContext needs a Python executable, and this program has none")
    paths = [*filter(None, sys.path), os.path.dirname(shapeling.__path__[0])]
    return [sys.executable, "-I", "-S", "-B", "-c", _BOOTSTRAP, *map(os.fspath, paths)]


class Child:
    def __init__(self) -> None:
        environment = {name: os.environ[name] for name in _INHERITED if name in os.environ}
        environment["MALLOC_ARENA_MAX"] = "1"  # Each arena counts against the address space.
        command = _command()
        self._owner = os.getpid()
        self._lock = threading.RLock()  # Once it is reaped, its number may be another's.
        self.fate: Exception | None = None  # Why it was killed.
        # Its end goes where standard error would, since Windows hands on no other descriptor.
        far_end, near_end = os.pipe()
        self._lifeline = io.FileIO(near_end, "w")
        _children.add(self)
        try:
            self._process = subprocess.Popen(
                command,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=far_end,
                env=environment,
                start_new_session=True,
            )
        finally:
            os.close(far_end)
        assert self._process.stdin is not None and self._process.stdout is not None
        self._input, self._output = self._process.stdin, self._process.stdout
        self.pid = self._process.pid

    @property
    def is_inherited(self) -> bool:
        return os.getpid() != self._owner

    def disown(self) -> None:
        """After a fork. If two processes spoke to the child, each would get the other's answers."""
        self.fate = ChildProcessError(
            "its child process belongs to the process that this one was forked from,"
            " so make an IsolatedContext after the fork"
        )
        self._lifeline.close()

    def send(self, message: bytes) -> None:
        self._input.write(message)
        self._input.flush()

    def receive(self) -> Any:
        return wire.receive(self._output, poll=self.check)

    def check(self) -> None:
        if self.fate is not None:
            raise EOFError

    @contextmanager
    def deadline(self, seconds: float | None, fate: Exception) -> Iterator[None]:
        """Killing the child is what ends a read or a write that it keeps waiting."""
        if seconds is None or seconds > threading.TIMEOUT_MAX:
            yield
            return
        timer = threading.Timer(seconds, self.kill, [fate])
        timer.daemon = True
        timer.start()
        try:
            yield
        finally:
            timer.cancel()

    def kill(self, fate: Exception | None = None) -> None:
        """From any thread."""
        if self.is_inherited:
            return
        with self._lock:
            self.fate = self.fate or fate
            if self._process.returncode is not None:
                return
            with suppress(ProcessLookupError, PermissionError):
                if sys.platform == "win32":
                    self._process.kill()
                else:
                    os.killpg(self.pid, signal.SIGKILL)

    def reap(self) -> int:
        """Kill it if need be, and give its exit status."""
        if self.is_inherited:
            return 0
        with self._lock:
            self.kill()
            status = self._process.wait()
        for stream in (self._input, self._output, self._lifeline):
            with suppress(OSError):
                stream.close()
        return status


def _disown_all() -> None:
    for child in list(_children):
        child.disown()


_children: Final[WeakSet[Child]] = WeakSet()
at_fork(after_in_child=_disown_all)
