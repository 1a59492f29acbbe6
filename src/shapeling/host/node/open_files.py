"""The files that a context's scripts have open.

A script's descriptors are numbers in this table, never the system's, so it cannot reach a file or
a socket of the host's by guessing one.
"""

from __future__ import annotations

import errno
import os
import select
import stat
import weakref
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import count
from typing import TYPE_CHECKING, Any, Final

from shapeling.limits.stops import stops

from ..workers import end_if_abandoned, wait_briefly

if TYPE_CHECKING:
    from shapeling.runtime.realm import Realm

__stops__ = "anywhere"

MAX_OPEN_FILES: Final = 512  # Of one context, so that the host has some left.
FIRST_NUMBER: Final = 3
_STEP: Final = 1 << 22  # In bytes. A limit can end the script between two.
# Nothing may block in the system, where no limit reaches: see `OpenFile._wait`.
_ALWAYS: Final = (
    getattr(os, "O_NONBLOCK", 0) | getattr(os, "O_BINARY", 0) | getattr(os, "O_NOCTTY", 0)
)


def failure(number: int) -> OSError:
    return OSError(number, os.strerror(number))


class OpenFile:
    @stops("never")
    def __init__(self, path: str, flags: int, mode: int, may_change: bool) -> None:
        self.descriptor = os.open(path, flags | _ALWAYS, mode)
        self.close = weakref.finalize(self, os.close, self.descriptor)
        self.path = path
        self.may_change = may_change  # Whether its mode, owner and times may be set.
        self.status = os.fstat(self.descriptor)
        self.is_regular = stat.S_ISREG(self.status.st_mode)
        self.users: list[None] = [None]  # The table, and each operation that is under way.

    def read_into(self, memory: memoryview, position: int) -> int:
        """A position of -1 is the file's own."""
        return self._transfer(self._read_step, memory, position, is_write=False)

    def write(self, memory: memoryview, position: int) -> int:
        return self._transfer(self._write_step, memory, position, is_write=True)

    def _transfer(
        self,
        step: Callable[[memoryview, int], int],
        memory: memoryview,
        position: int,
        is_write: bool,
    ) -> int:
        done = 0
        while True:
            self._wait(is_write)
            try:
                moved = step(memory[done : done + _STEP], position + done if position >= 0 else -1)
            except BlockingIOError:
                continue
            done += moved
            if done == len(memory) or not moved or not (is_write or self.is_regular):
                return done

    def _read_step(self, memory: memoryview, position: int) -> int:
        if position < 0:
            data = os.read(self.descriptor, len(memory))
        else:
            data = _pread(self.descriptor, len(memory), position)
        memory[: len(data)] = data
        return len(data)

    def _write_step(self, memory: memoryview, position: int) -> int:
        if position < 0:
            return os.write(self.descriptor, memory)
        return _pwrite(self.descriptor, memory, position)

    def _wait(self, is_write: bool) -> None:
        """Until a pipe or a device is ready, in steps between which the wait can be ended."""
        end_if_abandoned()
        if not self.is_regular and os.name != "nt":
            while not wait_briefly(lambda seconds: _is_ready(self.descriptor, is_write, seconds)):
                pass


def _is_ready(descriptor: int, is_write: bool, seconds: float) -> bool:
    if not hasattr(select, "poll"):  # eventlet takes it away.
        return any(
            select.select([descriptor] * (not is_write), [descriptor] * is_write, [], seconds)
        )
    poller = select.poll()
    poller.register(descriptor, select.POLLOUT if is_write else select.POLLIN)
    return bool(poller.poll(seconds * 1000))


def _by_seeking(transfer: Callable[[int, Any], Any]) -> Callable[[int, Any, int], Any]:
    """For Windows, which has no `pread` or `pwrite`."""

    def at_position(descriptor: int, what: Any, position: int) -> Any:
        before = os.lseek(descriptor, 0, os.SEEK_CUR)
        try:
            os.lseek(descriptor, position, os.SEEK_SET)
            return transfer(descriptor, what)
        finally:
            os.lseek(descriptor, before, os.SEEK_SET)

    return at_position


_pread: Callable[[int, int, int], bytes] = getattr(os, "pread", None) or _by_seeking(os.read)
_pwrite: Callable[[int, memoryview, int], int] = getattr(os, "pwrite", None) or _by_seeking(
    os.write
)


class OpenFiles:
    """Any thread may use it. A file is closed only once no operation is using it."""

    def __init__(self) -> None:
        self._files: dict[int, OpenFile] = {}

    @classmethod
    def of(cls, realm: Realm) -> OpenFiles:
        files: OpenFiles = realm.data.get(cls) or realm.data.setdefault(cls, cls())
        realm.agent.resources.add(files)
        return files

    def add(self, file: OpenFile) -> int:
        if len(self._files) >= MAX_OPEN_FILES:
            file.close()
            raise failure(errno.EMFILE)
        return next(
            each for each in count(FIRST_NUMBER) if self._files.setdefault(each, file) is file
        )

    @contextmanager
    def using(self, number: int) -> Iterator[OpenFile]:
        if (file := self._files.get(number)) is None:
            raise failure(errno.EBADF)
        file.users.append(None)
        try:
            if self._files.get(number) is not file:  # Another thread has just closed it.
                raise failure(errno.EBADF)
            yield file
        finally:
            _let_go(file)

    def remove(self, number: int) -> None:
        if (file := self._files.pop(number, None)) is None:
            raise failure(errno.EBADF)
        _let_go(file)

    def close(self) -> None:
        while self._files:
            _let_go(self._files.popitem()[1])


@stops("never")
def _let_go(file: OpenFile) -> None:
    file.users.pop()
    if not file.users:
        file.close()
