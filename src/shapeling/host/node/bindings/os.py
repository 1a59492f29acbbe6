"""The machine. Who the user is, and what the host is called, go with the whole environment."""

from __future__ import annotations

import errno
import os
import platform
import signal
import sys
import time
from typing import TYPE_CHECKING

from ...bindings import Binding
from ...errors import CodedError
from ...permissions import Permissions
from ...process import Process
from .errno import system_error

if TYPE_CHECKING:
    from shapeling.runtime.realm import Realm

__stops__ = "anywhere"

binding = Binding()
binding.constant("endianness", "LE" if sys.byteorder == "little" else "BE")
binding.constant("devNull", "\\\\.\\nul" if os.name == "nt" else os.devnull)


@binding.function
def errno_constants() -> dict[str, int]:
    return {name: number for name, number in sorted(vars(errno).items()) if name.isupper()}


@binding.function
def signal_constants() -> dict[str, int]:
    return {name: number.value for name, number in signal.Signals.__members__.items()}


@binding.function
def dlopen_constants() -> dict[str, int]:
    return {name: flag for name, flag in vars(os).items() if name.startswith("RTLD_")}


@binding.function
def uname() -> dict[str, str]:
    return {
        "type": "Windows_NT" if os.name == "nt" else platform.system(),
        "release": platform.release(),
        "version": platform.version(),
        "machine": platform.machine(),
    }


@binding.function
def hostname(permissions: Permissions) -> str:
    return platform.node() if permissions.grants_all("env") else "localhost"


@binding.function
def user(permissions: Permissions) -> dict[str, object] | None:
    if not permissions.grants_all("env") or sys.platform == "win32":
        return None
    import pwd

    try:
        entry = pwd.getpwuid(os.geteuid())
    except KeyError:  # As in a container that runs under a bare number.
        return None
    return {
        "uid": entry.pw_uid,
        "gid": entry.pw_gid,
        "username": entry.pw_name,
        "homedir": entry.pw_dir,
        "shell": entry.pw_shell,
    }


@binding.function
def cpu_count() -> int:
    return os.cpu_count() or 1


@binding.function
def load_average() -> tuple[float, float, float]:
    return os.getloadavg() if hasattr(os, "getloadavg") else (0, 0, 0)


@binding.function
def memory(pages: str) -> int:
    """The bytes of "SC_PHYS_PAGES" or "SC_AVPHYS_PAGES", or 0 if the system does not say."""
    if pages not in getattr(os, "sysconf_names", ()):
        return 0
    return os.sysconf(pages) * os.sysconf("SC_PAGE_SIZE")


@binding.function
def uptime() -> float:
    return time.monotonic()  # It counts from the boot on Linux, macOS and Windows.


@binding.function
def get_priority() -> int:
    return os.getpriority(os.PRIO_PROCESS, 0) if hasattr(os, "getpriority") else 0


@binding.function
def set_priority(realm: Realm, priority: int) -> None:
    if not (Process.of(realm).is_program and hasattr(os, "setpriority")):
        raise CodedError("Error", "ERR_ACCESS_DENIED", "The priority is the host program's to set")
    try:
        os.setpriority(os.PRIO_PROCESS, 0, priority)
    except OSError as error:
        raise system_error(error, "uv_os_setpriority") from None
