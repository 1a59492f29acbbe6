"""The code cache's files. Whatever goes wrong with them only costs time.

A file is a pickled `CacheEntry`, which has the script's strings in it. So it is sealed with a key
that comes from the source text, and only someone who has that text can read it. Loading it runs
what it says, so the folder is used only if nobody but the user and root can write to it.
"""

from __future__ import annotations

import os
import pickle
import re
import sys
import zlib
from collections.abc import Callable, Container
from functools import cache
from typing import Any, Final, NamedTuple

from shapeling.limits.cpython.signals import raise_if_from_handler

from .entries import CacheEntry
from .sealing import blake2b, seal, unseal

__stops__ = "never"

MAX_TOTAL_SIZE: Final = 256 * 2**20
SUFFIX: Final = ".jscode"
SHARED_PREFIX: Final = "shared-"
_BLOCK_SIZE: Final = 4096  # The least that a file takes on a disk.
_TRIMS_PER_FILL: Final = 32  # On average, while as much is written as the folder may hold.
# Code, and what is stored with it, depends on nothing in the other folders.
_SCRIPT_FOLDERS: Final = (
    *("codegen", "compiler", "numeric", "objects", "runtime", "syntax", "unicode"),
    *("builtins/regexp", "limits/cpython", "regexp"),
)
_WASM_FOLDERS: Final = ("codegen", "wasm")
_RELAYED_PREFIX: Final = "isolated-"

# Set in an isolated child, which may write no file. It takes a name and contents to the parent's
# `write_relayed`. Only other children read those, since the parent trusts nothing from a child.
relay: Callable[[str, bytes], object] | None = None


class CacheFile(NamedTuple):
    """Where one script's code is kept, and the key that seals it."""

    path: str
    key: bytes


def directory() -> str | None:
    """The folder of the disk cache, or None if the user has no home folder."""
    if sys.platform in ("emscripten", "wasi"):
        return None  # There are no users there, so no file can be told to be one's own.
    if chosen := os.environ.get("SHAPELING_CACHE_DIR"):
        return os.path.abspath(chosen)
    from platformdirs import user_cache_dir

    try:
        folder = user_cache_dir("shapeling", appauthor=False)
    except RuntimeError:  # Its older releases leave the `~` in the path instead.
        return None
    return folder if os.path.isabs(folder) else None


@cache
def _engine_identity(folders: tuple[str, ...]) -> bytes:
    """The versions, and the text of the files that shape code: a checkout changes between releases.

    Times would be quicker to read, but an image or an archive does not keep them.
    """
    package = sys.modules["shapeling"]
    checksums = []
    pending = [os.path.join(package.__path__[0], folder) for folder in folders]
    while pending:
        for entry in os.scandir(pending.pop()):
            if entry.name.endswith(".py"):
                with open(entry, "rb", buffering=0) as source:
                    checksums.append(zlib.crc32(source.read()))
            elif entry.name != "__pycache__" and entry.is_dir():
                pending.append(entry.path)
    return repr((package.__version__, sys.version, sys.flags.optimize, sorted(checksums))).encode()


def file_for(text: str | bytes, options: object) -> CacheFile | None:
    """Bytes are a WebAssembly module."""
    if (folder := directory()) is None:
        return None
    folders = _SCRIPT_FOLDERS if isinstance(text, str) else _WASM_FOLDERS
    try:
        digest = blake2b(_engine_identity(folders) + repr(options).encode())
    except OSError as error:
        raise_if_from_handler(error)
        return None
    digest.update(text.encode("utf-8", "surrogatepass") if isinstance(text, str) else text)
    secret = digest.digest()  # Neither half tells anything of the other.
    return CacheFile(os.path.join(folder, secret[:20].hex() + SUFFIX), secret[32:])


def is_trusted(status: os.stat_result) -> bool:
    """Root could change the engine itself, so trusting its files gives nothing away."""
    if sys.platform == "win32":
        return True  # The user's profile has its access list.
    return status.st_uid in (os.geteuid(), 0) and not status.st_mode & 0o022


def is_own(status: os.stat_result) -> bool:
    return is_trusted(status) and (sys.platform == "win32" or status.st_uid == os.geteuid())


def shared_path(path: str) -> str:
    """Where all may read it. A run's private file must not take the place of that one."""
    return _with_prefix(SHARED_PREFIX, path)


def _with_prefix(prefix: str, path: str) -> str:
    folder, name = os.path.split(path)
    return os.path.join(folder, prefix + name)


def read(file: CacheFile) -> Any:
    """The entry, or None."""
    paths = [file.path] if relay is None else [_with_prefix(_RELAYED_PREFIX, file.path), file.path]
    for path in paths:
        # A private file has what the shared one had, and what runs have added since.
        if payload := _read(path, file.key) or _read(shared_path(path), file.key):
            entry = pickle.loads(payload)
            entry.is_saved = True
            return entry
    return None


def _read(path: str, key: bytes) -> bytes | None:
    payload = None
    try:
        if not is_trusted(os.stat(os.path.dirname(path))):
            return None
        with open(path, "rb") as stream:
            status = os.fstat(stream.fileno())
            if not is_trusted(status):
                return None
            payload = unseal(stream.read(), key)
        if is_own(status):
            os.utime(path)  # The least recently used go first.
    except OSError as error:
        raise_if_from_handler(error)
    return payload


def write(entries: dict[CacheFile, CacheEntry]) -> None:
    for file, code in entries.items():
        code.is_saved = True  # If this try fails, so would the next.
        folder, name = os.path.split(file.path)
        try:
            if relay is None:
                if _prepare(folder):
                    _write(file.path, encode(file, code))
            elif not os.path.exists(folder) or _is_writable(folder):
                relay(name, encode(file, code))
        except (OSError, RecursionError, ValueError) as error:  # The last: too long to send.
            raise_if_from_handler(error)


def encode(file: CacheFile, code: CacheEntry) -> bytes:
    return seal(pickle.dumps(code, pickle.HIGHEST_PROTOCOL), file.key)


def write_relayed(folder: str, name: str, payload: bytes) -> None:
    if re.fullmatch(f"[0-9a-f]{{40}}{re.escape(SUFFIX)}", name):
        try:
            if _prepare(folder):
                _write(os.path.join(folder, _RELAYED_PREFIX + name), payload)
        except OSError as error:
            raise_if_from_handler(error)


def _prepare(folder: str) -> bool:
    """Whether the folder, which is made if need be, is one to write to."""
    if not os.path.isdir(folder):
        os.makedirs(folder, mode=0o700, exist_ok=True)
    return _is_writable(folder)


def _is_writable(folder: str) -> bool:
    return is_own(os.stat(folder)) and os.access(folder, os.W_OK)


def _write(path: str, payload: bytes) -> None:
    replace_file(path, payload)
    # Trimming looks at every file, so it has to be rare. Leaving it to chance needs no count that
    # processes share.
    if int.from_bytes(os.urandom(4)) % (MAX_TOTAL_SIZE // _TRIMS_PER_FILL) < space(len(payload)):
        trim(os.path.dirname(path))


def replace_file(path: str, payload: bytes) -> None:
    """The new file is private, and no reader sees a part of it."""
    # `trim` clears away what a killed process leaves.
    temporary = f"{path}.{os.urandom(6).hex()}{SUFFIX}"
    with open(temporary, "xb", opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
        file.write(payload)
    os.replace(temporary, path)


def space(size: int) -> int:
    return max(size, _BLOCK_SIZE)


def trim(folder: str, needed: Container[str] = ()) -> int:
    """Keep the files at the needed paths, and then the latest. Returns how many are removed."""
    files = [(e.path, e.stat()) for e in os.scandir(folder) if e.name.endswith(SUFFIX)]
    files.sort(key=lambda file: (file[0] in needed, file[1].st_mtime_ns), reverse=True)
    total = removed = 0
    for path, status in files:
        total += space(status.st_size)
        if total > MAX_TOTAL_SIZE:
            os.remove(path)
            removed += 1
    return removed
