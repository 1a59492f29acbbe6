"""The calls of `fs` that take a path. Bytes of a name that are not UTF-8 are lone surrogates."""

from __future__ import annotations

import errno
import os
import stat as modes
import string
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import TYPE_CHECKING, Final

from shapeling.objects.values import BigInt

from ...bindings import Binding
from ...errors import CodedError
from ...permissions import Permissions
from ...workers import end_if_abandoned
from ..file_access import check_visible, masked, steady, system_call
from ..open_files import failure

if TYPE_CHECKING:
    from shapeling.runtime.realm import Realm

__stops__ = "anywhere"

_FIELDS: Final = ("dev", "mode", "nlink", "uid", "gid", "rdev", "blksize", "ino", "size", "blocks")
_MODES: Final = (
    "S_IFREG S_IFDIR S_IFCHR S_IFBLK S_IFIFO S_IFLNK S_IFSOCK S_IRWXU S_IRUSR S_IWUSR S_IXUSR "
    "S_IRWXG S_IRGRP S_IWGRP S_IXGRP S_IRWXO S_IROTH S_IWOTH S_IXOTH"
)
_FLAGS: Final = (
    "O_RDONLY O_WRONLY O_RDWR O_CREAT O_EXCL O_NOCTTY O_TRUNC O_APPEND O_DIRECTORY O_NOATIME "
    "O_NOFOLLOW O_SYNC O_DSYNC O_SYMLINK O_DIRECT O_NONBLOCK F_OK R_OK W_OK X_OK"
)

binding = Binding()


@binding.function
def constants() -> dict[str, int]:
    flags = {name: getattr(os, name) for name in _FLAGS.split() if hasattr(os, name)}
    return {**flags, "S_IFMT": 0o170000, **{name: getattr(modes, name) for name in _MODES.split()}}


@binding.function
def decode_path(data: bytes) -> str:
    return data.decode(errors="surrogateescape")


@binding.function
def encode_path(path: str) -> bytes:
    return path.encode(errors="surrogateescape")


def describe_status(status: os.stat_result, as_bigints: bool) -> list[object]:
    """The fields of `Stats`, and then its four times: in nanoseconds as BigInts, else in ms."""
    fields = [getattr(status, f"st_{name}", 0) or 0 for name in _FIELDS]
    times = [each or 0 for each in (status.st_atime_ns, status.st_mtime_ns, status.st_ctime_ns)]
    birth = getattr(status, "st_birthtime", None)  # Python does not have it on Linux.
    times.append(times[-1] if birth is None else int(birth * 1e9))
    return (
        list(map(BigInt, fields + times)) if as_bigints else [*fields, *(t / 10**6 for t in times)]
    )


def times_in_nanoseconds(accessed: float, modified: float) -> tuple[int, int]:
    return round(accessed * 1e6) * 1000, round(modified * 1e6) * 1000


@contextmanager
def _looking(permissions: Permissions, name: str, path: str, follow: bool = True) -> Iterator[str]:
    with system_call(name, path), steady(permissions):
        yield check_visible(permissions, path, follow)


@contextmanager
def _changing(permissions: Permissions, name: str, path: str, follow: bool = True) -> Iterator[str]:
    with system_call(name, path), steady(permissions):
        yield permissions.check_path("write", path, follow)


@binding.threaded
def exists(permissions: Permissions, path: str, follow: bool) -> bool:
    """What a script may not see is not there."""
    try:
        with _looking(permissions, "access", path, follow) as absolute:
            return os.path.exists(absolute) if follow else os.path.lexists(absolute)
    except CodedError:
        return False


@binding.threaded
def access(permissions: Permissions, path: str, mode: int) -> None:
    with _looking(permissions, "access", path) as absolute:
        if mode & os.W_OK:
            permissions.check_path("write", path)
        if mode & os.R_OK:
            permissions.check_path("read", path)
        if not os.access(absolute, mode):
            os.stat(absolute)
            raise failure(errno.EACCES)


@binding.threaded
def stat(permissions: Permissions, path: str, follow: bool, as_bigints: bool) -> list[object]:
    with _looking(permissions, "stat" if follow else "lstat", path, follow) as absolute:
        return describe_status(os.stat(absolute, follow_symlinks=follow), as_bigints)


@binding.threaded
def statfs(permissions: Permissions, path: str) -> list[int]:
    with _looking(permissions, "statfs", path) as absolute:
        if not hasattr(os, "statvfs"):
            raise NotImplementedError
        found = os.statvfs(absolute)
    return [
        0,
        found.f_bsize,
        found.f_blocks,
        found.f_bfree,
        found.f_bavail,
        found.f_files,
        found.f_ffree,
    ]


@binding.threaded
def realpath(permissions: Permissions, path: str) -> str:
    with _looking(permissions, "realpath", path) as absolute:
        return os.path.realpath(absolute, strict=True)


@binding.threaded
def readlink(permissions: Permissions, path: str) -> str:
    with _looking(permissions, "readlink", path, follow=False) as absolute:
        return os.readlink(absolute)


@binding.threaded
def list_folder(permissions: Permissions, path: str, name: str) -> list[tuple[str, int]]:
    """Each name, in order, with its type as the bits of a mode."""
    with system_call(name, path), steady(permissions):
        entries = os.scandir(permissions.check_path("read", path))
    with system_call(name, path), entries:
        return sorted((entry.name, _type_of(entry)) for entry in entries)


def _type_of(entry: os.DirEntry[str]) -> int:
    if entry.is_file(follow_symlinks=False):
        return modes.S_IFREG
    if entry.is_dir(follow_symlinks=False):
        return modes.S_IFDIR
    return modes.S_IFLNK if entry.is_symlink() else modes.S_IFMT(entry.stat().st_mode)


@binding.threaded
def survey(permissions: Permissions, path: str, is_recursive: bool) -> list[tuple[str, str, str]]:
    """The name, identity and version of the path itself, named "", and of what is in it."""
    with system_call("watch", path), steady(permissions):
        status = os.stat(permissions.check_path("read", path))
    found = [_surveyed("", status)]
    folders = [""] if modes.S_ISDIR(status.st_mode) else []
    while folders:
        folder = folders.pop()
        with steady(permissions), suppress(OSError):  # It may have gone, or be closed to us.
            absolute = permissions.check_path("read", os.path.join(path, folder))
            for name in sorted(os.listdir(absolute)):
                end_if_abandoned()
                with suppress(FileNotFoundError):
                    status = os.lstat(os.path.join(absolute, name))
                    found.append(_surveyed(os.path.join(folder, name), status))
                    if is_recursive and modes.S_ISDIR(status.st_mode):
                        folders.append(os.path.join(folder, name))
    return found


def _surveyed(name: str, status: os.stat_result) -> tuple[str, str, str]:
    """A folder has no version: what changes in it is told by its own name."""
    version = f"{status.st_size} {status.st_mtime_ns} {status.st_ctime_ns}"
    return name, str(status.st_ino), "" if modes.S_ISDIR(status.st_mode) else version


@binding.threaded
def mkdir(realm: Realm, permissions: Permissions, path: str, mode: int) -> None:
    with _changing(permissions, "mkdir", path, follow=False) as absolute:
        os.mkdir(absolute, masked(realm, mode))


@binding.threaded
def make_folders(realm: Realm, permissions: Permissions, path: str, mode: int) -> str | None:
    """The first that had to be made."""
    with system_call("mkdir", path), steady(permissions):
        absolute = os.path.join(permissions.cwd, path) if path else path
        if not permissions.leads_to_grant("write", path) or not os.path.isdir(absolute):
            permissions.check_path("write", path)
        if not os.path.isabs(path):
            os.stat(permissions.cwd)  # A working folder that has gone is not to be made again.
        missing = [absolute.rstrip(os.sep) or absolute]
        while (parent := os.path.dirname(missing[-1])) != missing[-1] and not os.path.lexists(
            parent
        ):
            missing.append(parent)
        first = None
        for folder in reversed(missing):
            if not os.path.isdir(folder):
                os.mkdir(permissions.check_path("write", folder), masked(realm, mode))
                first = first or os.path.abspath(folder)
        return first


@binding.threaded
def mkdtemp(permissions: Permissions, prefix: str) -> str:
    import secrets  # It loads OpenSSL, which the rest of `fs` does not need.

    path = prefix + "".join(secrets.choice(string.ascii_letters + string.digits) for _ in range(6))
    with system_call("mkdtemp", f"{prefix}XXXXXX"), steady(permissions):
        os.mkdir(permissions.check_path("write", path, follow=False), 0o700)
    return path


@binding.threaded
def rmdir(permissions: Permissions, path: str) -> None:
    with _changing(permissions, "rmdir", path, follow=False) as absolute:
        os.rmdir(absolute)


@binding.threaded
def unlink(permissions: Permissions, path: str) -> None:
    with _changing(permissions, "unlink", path, follow=False) as absolute:
        os.unlink(absolute)


@binding.threaded
def remove_tree(permissions: Permissions, path: str) -> None:
    """One entry at a time, each with its own check. It follows no link."""
    pending = [path]
    while pending:
        end_if_abandoned()
        with _changing(permissions, "rm", pending[-1], follow=False) as absolute:
            if not os.path.lexists(absolute):
                pass  # Another removal has got there first.
            elif not modes.S_ISDIR(os.lstat(absolute).st_mode):
                os.unlink(absolute)
            elif names := os.listdir(absolute):
                pending += [os.path.join(pending[-1], name) for name in names]
                continue
            else:
                os.rmdir(absolute)
        pending.pop()


def _check_new_name(permissions: Permissions, old: str, new: str) -> tuple[str, str]:
    """A file may get a second name only if that allows nothing that the first does not."""
    if permissions.allows_path("read", new, follow=False):
        permissions.check_path("read", old, follow=False)
    return permissions.check_path("write", old, False), permissions.check_path("write", new, False)


@binding.threaded
def rename(permissions: Permissions, old: str, new: str) -> None:
    with system_call("rename", old, new), steady(permissions):
        os.replace(*_check_new_name(permissions, old, new))


@binding.threaded
def link(permissions: Permissions, old: str, new: str) -> None:
    with system_call("link", old, new), steady(permissions):
        _check_new_name(permissions, os.path.realpath(os.path.join(permissions.cwd, old)), new)
        os.link(*_check_new_name(permissions, old, new))


@binding.threaded
def symlink(permissions: Permissions, target: str, path: str) -> None:
    """The host may follow it one day, so it must lead to where the script may go."""
    with system_call("symlink", target, path), steady(permissions):
        absolute = permissions.check_path("write", path, follow=False)
        reached = check_visible(permissions, os.path.join(os.path.dirname(absolute), target))
        os.symlink(target, absolute, os.path.isdir(reached))


@binding.threaded
def chmod(permissions: Permissions, path: str, mode: int) -> None:
    with _changing(permissions, "chmod", path) as absolute:
        os.chmod(absolute, mode & 0o7777)


@binding.threaded
def chown(permissions: Permissions, path: str, follow: bool, user: int, group: int) -> None:
    with _changing(permissions, "chown" if follow else "lchown", path, follow) as absolute:
        if hasattr(os, "chown"):  # As in Node, it does nothing on Windows.
            os.chown(absolute, user, group, follow_symlinks=follow)


@binding.threaded
def utimes(
    permissions: Permissions, path: str, follow: bool, accessed: float, modified: float
) -> None:
    with _changing(permissions, "utime" if follow else "lutime", path, follow) as absolute:
        os.utime(absolute, ns=times_in_nanoseconds(accessed, modified), follow_symlinks=follow)
