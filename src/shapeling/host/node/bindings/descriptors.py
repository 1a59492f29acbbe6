"""The calls of `fs` that open a file, or take one that is open. 0, 1 and 2 are the host's."""

from __future__ import annotations

import errno
import os
import stat
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from typing import TYPE_CHECKING, Final

from ...bindings import Binding
from ...permissions import Permissions
from ...process import Process
from ...workers import wait_briefly, wait_for
from ..file_access import masked, steady, system_call
from ..open_files import FIRST_NUMBER, OpenFile, OpenFiles, failure
from .paths import describe_status, times_in_nanoseconds

if TYPE_CHECKING:
    from shapeling.runtime.realm import Realm

__stops__ = "anywhere"

_SMALL_FILE_SIZE: Final = 1 << 18
_CHANGING: Final = os.O_WRONLY | os.O_RDWR | os.O_CREAT | os.O_TRUNC | os.O_APPEND
_STANDARD_FILES: Final = {"/dev/stdin": 0, "/dev/stdout": 1, "/dev/stderr": 2}

binding = Binding()


def _open_file(realm: Realm, path: str, flags: int, mode: int) -> OpenFile:
    permissions = Permissions.of(realm)
    while True:
        with steady(permissions):
            if flags & _CHANGING:
                absolute = permissions.check_path("write", path)
            if flags & (os.O_WRONLY | os.O_RDWR) != os.O_WRONLY:
                absolute = permissions.check_path("read", path)
            may_change = permissions.grants_any("write") and permissions.allows_path("write", path)
            try:
                return OpenFile(absolute, flags, masked(realm, mode), may_change)
            except OSError as error:
                if error.errno != errno.ENXIO or not stat.S_ISFIFO(os.stat(absolute).st_mode):
                    raise
        wait_briefly(time.sleep)  # For the pipe to get a reader.


@contextmanager
def _call_on(realm: Realm, name: str, number: int) -> Iterator[OpenFile]:
    with system_call(name), OpenFiles.of(realm).using(number) as file:
        yield file


@contextmanager
def _change(realm: Realm, name: str, number: int) -> Iterator[int]:
    with _call_on(realm, name, number) as file:
        if not file.may_change:
            raise Permissions.of(realm).denial("write", file.path)
        yield file.descriptor


@binding.threaded
def open(realm: Realm, path: str, flags: int, mode: int) -> int:
    if path in _STANDARD_FILES:
        return _STANDARD_FILES[path]
    with system_call("open", path):
        return OpenFiles.of(realm).add(_open_file(realm, path, flags, mode))


@binding.threaded
def read_small_file(realm: Realm, path: str, flags: int) -> memoryview | int:
    """All of it in one step, so that many at once need no descriptors. Any other is only opened."""
    if path in _STANDARD_FILES:
        return _STANDARD_FILES[path]
    with system_call("open", path):
        file = _open_file(realm, path, flags, 0o666)
        if not (file.is_regular and 0 < file.status.st_size <= _SMALL_FILE_SIZE):
            return OpenFiles.of(realm).add(file)
    try:
        with system_call("read"):
            memory = memoryview(bytearray(file.status.st_size))
            return memory[: file.read_into(memory, -1)]
    finally:
        file.close()


@binding.threaded
def write_file(
    realm: Realm, path: str, flags: int, mode: int, data: memoryview, flush: bool
) -> None:
    with system_call("open", path):
        file = _open_file(realm, path, flags, mode)
    try:
        with system_call("write"):
            file.write(data, -1)
            if flush:
                os.fsync(file.descriptor)
    finally:
        file.close()


@binding.threaded
def copy_file(realm: Realm, source: str, target: str, is_exclusive: bool) -> None:
    flags = os.O_WRONLY | os.O_CREAT | (os.O_EXCL if is_exclusive else 0)
    with system_call("copyfile", source, target), ExitStack() as opened:
        old = _open_file(realm, source, os.O_RDONLY, 0)
        opened.callback(old.close)
        if stat.S_ISDIR(old.status.st_mode):
            raise failure(errno.EISDIR)
        new = _open_file(realm, target, flags, old.status.st_mode)
        opened.callback(new.close)
        if os.path.samestat(old.status, new.status):
            return
        if new.is_regular:
            os.ftruncate(new.descriptor, 0)
            if hasattr(os, "fchmod"):
                os.fchmod(new.descriptor, stat.S_IMODE(old.status.st_mode))
        memory = memoryview(bytearray(_SMALL_FILE_SIZE))
        while size := old.read_into(memory, -1):
            new.write(memory[:size], -1)


@binding.threaded
def close(realm: Realm, number: int) -> None:
    if number >= FIRST_NUMBER:
        with system_call("close"):
            OpenFiles.of(realm).remove(number)


@binding.threaded
def read(realm: Realm, number: int, memory: memoryview, position: int) -> int:
    if number == 0:
        with system_call("read"):
            data = wait_for(partial(Process.of(realm).read, min(len(memory), _SMALL_FILE_SIZE)))
        memory[: len(data)] = data
        return len(data)
    with _call_on(realm, "read", number) as file:
        return file.read_into(memory, position)


@binding.threaded
def write(realm: Realm, number: int, memory: memoryview, position: int) -> int:
    with _call_on(realm, "write", number) as file:
        return file.write(memory, position)


@binding.threaded
def fstat(realm: Realm, number: int, as_bigints: bool) -> list[object]:
    if number < FIRST_NUMBER:
        with system_call("fstat"):
            return describe_status(Process.of(realm).status(number), as_bigints)
    with _call_on(realm, "fstat", number) as file:
        return describe_status(os.fstat(file.descriptor), as_bigints)


@binding.threaded
def fsync(realm: Realm, number: int, name: str) -> None:
    with _call_on(realm, name, number) as file:
        os.fsync(file.descriptor)


@binding.threaded
def ftruncate(realm: Realm, number: int, length: int) -> None:
    with _call_on(realm, "ftruncate", number) as file:
        os.ftruncate(file.descriptor, length)


@binding.threaded
def fchmod(realm: Realm, number: int, mode: int) -> None:
    with _change(realm, "fchmod", number) as descriptor:
        os.chmod(descriptor, mode & 0o7777)


@binding.threaded
def fchown(realm: Realm, number: int, user: int, group: int) -> None:
    with _change(realm, "fchown", number) as descriptor:
        if hasattr(os, "fchown"):  # As in Node, it does nothing on Windows.
            os.fchown(descriptor, user, group)


@binding.threaded
def futimes(realm: Realm, number: int, accessed: float, modified: float) -> None:
    with _change(realm, "futime", number) as descriptor:
        os.utime(descriptor, ns=times_in_nanoseconds(accessed, modified))
