"""The code cache's files. Whatever goes wrong with them only costs time.

A file is a checksum and a pickled `ScriptCode`. Loading it runs what it says, so the folder is
used only if nobody but the user can write to it.
"""

from __future__ import annotations

import os
import pickle
import sys
import zlib
from functools import cache
from hashlib import blake2b
from typing import Final

from .script_code import ScriptCode

MAX_TOTAL_SIZE: Final = 256 * 2**20
SUFFIX: Final = ".jscode"
# The folders whose modules decide what generated code says, or what it means.
_ENGINE_FOLDERS: Final = ("syntax", "objects", "runtime", "compiler")


def directory() -> str:
    if chosen := os.environ.get("SHAPELING_CACHE_DIR"):
        return os.path.abspath(chosen)
    from platformdirs import user_cache_dir

    return user_cache_dir("shapeling", appauthor=False)


@cache
def _engine_identity() -> str:
    """The versions, and the state of the source files: a checkout changes between releases."""
    package = sys.modules["shapeling"]
    root = os.path.dirname(package.__file__ or "")
    files = []
    for folder in _ENGINE_FOLDERS:
        try:
            entries = [e for e in os.scandir(os.path.join(root, folder)) if e.name.endswith(".py")]
            files += sorted((e.name, e.stat().st_size, e.stat().st_mtime_ns) for e in entries)
        except OSError:
            pass  # A frozen application has no source files.
    return repr((package.__version__, sys.version, sys.flags.optimize, files))


def path_for(text: str, options: object) -> str:
    digest = blake2b(repr((_engine_identity(), options)).encode(), digest_size=20)
    digest.update(text.encode("utf-8", "surrogatepass"))
    return os.path.join(directory(), digest.hexdigest() + SUFFIX)


def _is_private(status: os.stat_result) -> bool:
    if sys.platform == "win32":
        return True  # The user's profile has its access list.
    return status.st_uid == os.geteuid() and not status.st_mode & 0o022


def _checksum(path: str, payload: bytes | memoryview) -> bytes:
    """It covers the name too, so that no file can pass for another."""
    return zlib.crc32(payload, zlib.crc32(os.path.basename(path).encode())).to_bytes(4)


def read(path: str) -> ScriptCode | None:
    try:
        if not _is_private(os.stat(os.path.dirname(path))):
            return None
        with open(path, "rb") as file:
            if not _is_private(os.fstat(file.fileno())):
                return None
            data = memoryview(file.read())
    except OSError:
        return None
    if len(data) <= 4 or data[:4] != _checksum(path, data[4:]):
        return None
    try:
        os.utime(path)  # The least recently used go first.
    except OSError:
        pass
    code: ScriptCode = pickle.loads(data[4:])
    return code


def write(entries: dict[str, ScriptCode]) -> None:
    for path, code in entries.items():
        code.is_saved = True  # If this try fails, so would the next.
        try:
            _write(path, pickle.dumps(code, pickle.HIGHEST_PROTOCOL))
        except (OSError, RecursionError):
            pass
    for folder in {os.path.dirname(path) for path in entries}:
        try:
            _trim(folder)
        except OSError:
            pass


def _write(path: str, payload: bytes) -> None:
    folder = os.path.dirname(path)
    os.makedirs(folder, mode=0o700, exist_ok=True)
    if not _is_private(os.stat(folder)):
        return
    # `_trim` clears away what a killed process leaves.
    temporary = f"{path}.{os.urandom(6).hex()}{SUFFIX}"
    with open(temporary, "xb", opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
        file.write(_checksum(path, payload))
        file.write(payload)
    os.replace(temporary, path)


def _trim(folder: str) -> None:
    files = [(e.stat(), e.path) for e in os.scandir(folder) if e.name.endswith(SUFFIX)]
    total = 0
    for status, path in sorted(files, key=lambda file: -file[0].st_mtime_ns):
        total += status.st_size
        if total > MAX_TOTAL_SIZE:
            os.remove(path)
