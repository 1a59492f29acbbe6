"""The code cache's files. Whatever goes wrong with them only costs time.

A file is a pickled `ScriptCode`, which has the script's strings in it. So it is sealed with a key
that comes from the source text, and only someone who has that text can read it. Loading it runs
what it says, so the folder is used only if nobody but the user can write to it.
"""

from __future__ import annotations

import os
import pickle
import re
import sys
import zlib
from collections.abc import Callable
from functools import cache
from hashlib import blake2b, shake_128
from typing import Final, NamedTuple

from shapeling.limits.cpython.signals import raise_if_from_handler

from .script_code import ScriptCode

__stops__ = "never"

MAX_TOTAL_SIZE: Final = 256 * 2**20
SUFFIX: Final = ".jscode"
_NONCE_SIZE: Final = 16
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
    if chosen := os.environ.get("SHAPELING_CACHE_DIR"):
        return os.path.abspath(chosen)
    from platformdirs import user_cache_dir

    try:
        folder = user_cache_dir("shapeling", appauthor=False)
    except RuntimeError:  # Its older releases leave the `~` in the path instead.
        return None
    return folder if os.path.isabs(folder) else None


@cache
def _engine_identity() -> bytes:
    """The versions, and the text of every source file: a checkout changes between releases."""
    package = sys.modules["shapeling"]
    digest = blake2b(repr((package.__version__, sys.version, sys.flags.optimize)).encode())
    for folder, subfolders, names in os.walk(package.__path__[0]):
        subfolders[:] = sorted(set(subfolders) - {"__pycache__"})
        for name in sorted(name for name in names if name.endswith(".py")):
            with open(os.path.join(folder, name), "rb", buffering=0) as source:
                digest.update(b"%b\0%b\0" % (os.fsencode(name), source.read()))
    return digest.digest()


def file_for(text: str, options: object) -> CacheFile | None:
    if (folder := directory()) is None:
        return None
    try:
        digest = blake2b(_engine_identity() + repr(options).encode())
    except OSError as error:
        raise_if_from_handler(error)
        return None
    digest.update(text.encode("utf-8", "surrogatepass"))
    secret = digest.digest()  # Neither half tells anything of the other.
    return CacheFile(os.path.join(folder, secret[:20].hex() + SUFFIX), secret[32:])


def _is_private(status: os.stat_result) -> bool:
    if sys.platform == "win32":
        return True  # The user's profile has its access list.
    return status.st_uid == os.geteuid() and not status.st_mode & 0o022


def _scramble(data: bytes, seed: bytes) -> bytes:
    """It is its own inverse."""
    stream = shake_128(seed).digest(len(data))
    mixed = int.from_bytes(data, "little") ^ int.from_bytes(stream, "little")
    return mixed.to_bytes(len(data), "little")


def seal(payload: bytes, key: bytes) -> bytes:
    nonce = os.urandom(_NONCE_SIZE)  # A file is written again as its script's code grows.
    # Compressing adds a checksum, and takes less time than it saves in scrambling.
    return nonce + _scramble(zlib.compress(payload, 1), key + nonce)


def unseal(sealed: bytes, key: bytes) -> bytes | None:
    """What `seal` was given, or None if the file is damaged or is another script's."""
    try:
        return zlib.decompress(_scramble(sealed[_NONCE_SIZE:], key + sealed[:_NONCE_SIZE]))
    except zlib.error:
        return None


def read(file: CacheFile) -> ScriptCode | None:
    folder, name = os.path.split(file.path)
    relayed = file._replace(path=os.path.join(folder, _RELAYED_PREFIX + name))
    return (relay and _read(relayed)) or _read(file)


def _read(file: CacheFile) -> ScriptCode | None:
    payload = None
    try:
        if not _is_private(os.stat(os.path.dirname(file.path))):
            return None
        with open(file.path, "rb") as stream:
            if not _is_private(os.fstat(stream.fileno())):
                return None
            payload = unseal(stream.read(), file.key)
        os.utime(file.path)  # The least recently used go first.
    except OSError as error:
        raise_if_from_handler(error)
    return None if payload is None else pickle.loads(payload)


def write(entries: dict[CacheFile, ScriptCode]) -> None:
    for file, code in entries.items():
        code.is_saved = True  # If this try fails, so would the next.
        try:
            payload = seal(pickle.dumps(code, pickle.HIGHEST_PROTOCOL), file.key)
            if relay is None:
                _write(file.path, payload)
            else:
                relay(os.path.basename(file.path), payload)
        except (
            OSError,
            RecursionError,
            ValueError,
        ) as error:  # The last if it is too long to send.
            raise_if_from_handler(error)
    for folder in {os.path.dirname(file.path) for file in entries}:
        try:
            _trim(folder)
        except OSError as error:
            raise_if_from_handler(error)


def write_relayed(folder: str, name: str, payload: bytes) -> None:
    if re.fullmatch(f"[0-9a-f]{{40}}{re.escape(SUFFIX)}", name):
        try:
            _write(os.path.join(folder, _RELAYED_PREFIX + name), payload)
            _trim(folder)
        except OSError as error:
            raise_if_from_handler(error)


def _write(path: str, payload: bytes) -> None:
    folder = os.path.dirname(path)
    os.makedirs(folder, mode=0o700, exist_ok=True)
    if not _is_private(os.stat(folder)):
        return
    # `_trim` clears away what a killed process leaves.
    temporary = f"{path}.{os.urandom(6).hex()}{SUFFIX}"
    with open(temporary, "xb", opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
        file.write(payload)
    os.replace(temporary, path)


def _trim(folder: str) -> None:
    files = [(e.stat(), e.path) for e in os.scandir(folder) if e.name.endswith(SUFFIX)]
    total = 0
    for status, path in sorted(files, key=lambda file: -file[0].st_mtime_ns):
        total += status.st_size
        if total > MAX_TOTAL_SIZE:
            os.remove(path)
