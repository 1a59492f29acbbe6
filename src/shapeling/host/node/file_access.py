"""How the bindings of `fs` get from a script's path to the system, and its errors back."""

from __future__ import annotations

import errno
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from typing import TYPE_CHECKING, Final

from shapeling.limits.cpython.threads import process_lock

from ..permissions import Permissions
from ..process import Process
from .bindings.errno import system_error
from .open_files import failure

if TYPE_CHECKING:
    from shapeling.runtime.realm import Realm

__stops__ = "anywhere"

_lock: Final = process_lock()


@contextmanager
def system_call(name: str, path: str | None = None, dest: str | None = None) -> Iterator[None]:
    """Turns what fails inside into Node's error for that call."""
    try:
        yield
    except OSError as error:
        raise system_error(error, name, path, dest) from None
    except (OverflowError, ValueError):
        raise system_error(failure(errno.EINVAL), name, path, dest) from None
    except NotImplementedError:
        raise system_error(failure(errno.ENOSYS), name, path, dest) from None


def steady(permissions: Permissions) -> AbstractContextManager[object]:
    """Hold it from the check of a path to its use, so that no script swaps a link in between."""
    is_bounded = not (permissions.grants_all("read") and permissions.grants_all("write"))
    return _lock if is_bounded and permissions.grants_any("write") else nullcontext()


def check_visible(permissions: Permissions, path: str, follow: bool = True) -> str:
    """Whoever may write a file may also ask about it."""
    may_write = permissions.grants_any("write") and permissions.allows_path("write", path, follow)
    return permissions.check_path("write" if may_write else "read", path, follow)


def masked(realm: Realm, mode: int) -> int:
    process = Process.of(realm)
    return mode & 0o7777 & ~(0 if process.is_program else process.umask)
