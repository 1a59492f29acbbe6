"""The facts of the process, its standard streams, and its end."""

from __future__ import annotations

import os
import sys
import time
from functools import partial
from typing import TYPE_CHECKING, Final

from shapeling.objects.function import JSCallable
from shapeling.objects.object import JSObject
from shapeling.objects.values import BigInt, Value, undefined
from shapeling.runtime.operations.objects import call

from ...bindings import Binding
from ...errors import CodedError
from ...permissions import Permissions
from ...process import Process, ProcessExit
from ..machine import architecture, system
from .errno import system_error

if TYPE_CHECKING:
    from shapeling.runtime.realm import Realm

__stops__ = "anywhere"

_INPUT_CHUNK_SIZE: Final = 1 << 16

binding = Binding()
binding.constant("platform", system())


@binding.function
def describe(realm: Realm) -> dict[str, object]:
    return {
        "arch": architecture(),
        "argv": list(Process.of(realm).argv),
        "engineVersion": sys.modules["shapeling"].__version__,
        "pid": os.getpid(),
        "ppid": os.getppid(),
    }


@binding.function
def openssl_version() -> str | None:
    try:
        import ssl
    except ImportError:  # Pyodide leaves it out.
        return None
    return ssl.OPENSSL_VERSION.split()[1]


@binding.function
def environment(realm: Realm, permissions: Permissions) -> dict[str, str]:
    return {**permissions.environment(), **Process.of(realm).env}


@binding.function
def identity(permissions: Permissions, name: str) -> int:
    """Such as "uid". Who the user is goes with the whole environment."""
    return getattr(os, f"get{name}")() if permissions.grants_all("env") else -1


@binding.function
def cwd(permissions: Permissions) -> str:
    return permissions.cwd


@binding.function
def chdir(permissions: Permissions, folder: str) -> None:
    path = permissions.check_path("read", folder)
    try:
        os.stat(path and os.path.join(path, os.curdir))
    except OSError as error:
        raise system_error(error, "chdir", permissions.cwd, folder) from None
    except ValueError as error:
        raise CodedError("TypeError", "ERR_INVALID_ARG_VALUE", str(error)) from None
    permissions.cwd = os.path.realpath(path)


@binding.function
def swap_umask(realm: Realm, mask: int) -> int:
    process = Process.of(realm)
    if process.is_program:
        return os.umask(mask)
    previous, process.umask = process.umask, mask
    return previous


@binding.function
def uptime(realm: Realm) -> float:
    return time.monotonic() - Process.of(realm).started


@binding.function
def nanoseconds() -> Value:
    return BigInt(time.monotonic_ns())


@binding.function
def cpu_seconds() -> tuple[float, float]:
    times = os.times()
    return times.user, times.system


@binding.function
def resident_size() -> int:
    from shapeling.limits.process_size import process_size

    return process_size()


@binding.function
def write(realm: Realm, descriptor: int, data: bytes) -> None:
    Process.of(realm).write(descriptor, data)


@binding.function
def write_text(realm: Realm, descriptor: int, text: Value) -> None:
    from ...text import to_scalar_values

    Process.of(realm).write(descriptor, to_scalar_values(text).encode())


@binding.threaded
def read_input(realm: Realm) -> bytes:
    try:
        return Process.of(realm).read(_INPUT_CHUNK_SIZE)
    except OSError as error:
        raise system_error(error, "read") from None


@binding.function
def is_terminal(realm: Realm, descriptor: int) -> bool:
    return descriptor in (0, 1, 2) and Process.of(realm).is_terminal(descriptor)


@binding.function
def terminal_size(realm: Realm, descriptor: int) -> tuple[int, int] | None:
    return os.get_terminal_size(descriptor) if is_terminal(realm, descriptor) else None


@binding.function
def listen(realm: Realm, listeners: JSObject) -> None:
    """Its methods are those that `Process` calls."""
    Process.of(realm).listeners = listeners


@binding.function
def watch_late_handling(realm: Realm, listener: JSCallable) -> None:
    """It is told of each handler that is added to a rejected promise."""
    realm.agent.on_rejection_handled = partial(call, listener, undefined)


@binding.function
def exit(code: int) -> None:
    raise ProcessExit(code)
