"""What the host tells Node's `process`, and how it hears from it."""

from __future__ import annotations

import os
import stat
import time
from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING

from shapeling.objects.values import Value, undefined
from shapeling.runtime.operations.conversions import to_boolean, to_int32
from shapeling.runtime.operations.objects import call

if TYPE_CHECKING:
    from shapeling.objects.object import JSObject
    from shapeling.runtime.realm import Realm

__stops__ = "anywhere"


class ProcessExit(BaseException):
    """`process.exit` was called. No script can catch it."""

    def __init__(self, code: int) -> None:
        super().__init__(code)
        self.code = code


class Process:
    """A guest's: it has no input, and none of its settings is the real process's."""

    # On the command line the script is the program, and may change the real process.
    is_program = False

    def __init__(
        self,
        write: Callable[[int, bytes], object],
        env: Mapping[str, str],
        argv: Sequence[str] = ("shapeling",),
    ) -> None:
        self.write = write  # To the descriptor 1 or 2.
        self.env = env  # The host's own values, which need no grant.
        self.argv = argv
        self.umask = 0o022  # A guest's, which applies on top of the real one.
        self.started = time.monotonic()
        self.listeners: JSObject | None = None  # Set once a script has read `process`.

    @staticmethod
    def of(realm: Realm) -> Process:
        return realm.data[Process]  # type: ignore[no-any-return]

    def is_terminal(self, descriptor: int) -> bool:
        return False

    def read(self, size: int) -> bytes:
        """From standard input. It may block, and any thread may call it."""
        return b""

    def status(self, descriptor: int) -> os.stat_result:
        """Of a standard stream. A guest's are like pipes."""
        return os.stat_result((stat.S_IFIFO | 0o600, 0, 0, 1, 0, 0, 0, 0, 0, 0))

    def finish(self, status: int | None) -> int:
        """Emit "exit", and give the exit status."""
        given = undefined if status is None else status
        return to_int32(self._tell("exit", given) if self.listeners else given)

    def emit_before_exit(self) -> None:
        self._tell("beforeExit")

    def takes_exception(self, error: Value) -> bool:
        """Whether a script's listener has dealt with an uncaught error. A listener may throw."""
        return to_boolean(self._tell("uncaughtException", error))

    def takes_rejection(self, reason: Value, promise: Value) -> bool:
        return to_boolean(self._tell("unhandledRejection", reason, promise))

    def _tell(self, event: str, *arguments: Value) -> Value:
        if self.listeners is None:
            return undefined
        return call(self.listeners.get(event), undefined, *arguments)
