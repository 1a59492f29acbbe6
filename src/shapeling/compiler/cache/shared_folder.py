"""Writes the disk cache for all users to read. Unlike a run, it says so when it cannot."""

from __future__ import annotations

import os
import stat
from collections.abc import Iterator
from contextlib import contextmanager
from tempfile import TemporaryFile
from typing import Final

from . import disk_cache
from .disk_cache import SHARED_PREFIX, SUFFIX, CacheFile, shared_path
from .entries import CacheEntry

__stops__ = "never"

_FILE_MODE: Final = 0o644
_OTHERS_MAY_LOOK: Final = 0o055


class CacheError(Exception):
    """The folder cannot take the code."""


class SharedFolder:
    def __init__(self) -> None:
        if os.environ.get("SHAPELING_NO_DISK_CACHE"):
            raise CacheError("SHAPELING_NO_DISK_CACHE is set, so there is no cache to fill")
        if (path := disk_cache.directory()) is None:
            raise CacheError("there is no home folder for the cache: set SHAPELING_CACHE_DIR")
        self.path = path
        self.size = 0  # Of what has been stored.
        self._stored: set[str] = set()
        with self._writing():
            os.makedirs(path, mode=0o700, exist_ok=True)
            self._check_owner(os.stat(path))
            TemporaryFile(dir=path).close()  # Better to fail now than after a long parse.

    def _check_owner(self, status: os.stat_result) -> None:
        if not disk_cache.is_own(status):
            reason = "others can write to it"
            if status.st_uid != os.geteuid():
                reason = "it belongs to another user"
            raise CacheError(f"cannot keep the cache in {self.path}: {reason}")

    @contextmanager
    def _writing(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            reason = "it is not a folder" if isinstance(error, FileExistsError) else error.strerror
            raise CacheError(f"cannot write the cache in {self.path}: {reason}") from None

    def file_for(self, text: str | bytes, options: object) -> CacheFile:
        if (file := disk_cache.file_for(text, options)) is None:
            raise CacheError(
                "cannot read Shapeling's own source files, which the cache's keys need"
            )
        return file

    def has_stored(self, file: CacheFile) -> bool:
        return shared_path(file.path) in self._stored

    def store(self, file: CacheFile, code: CacheEntry) -> None:
        payload = disk_cache.encode(file, code)
        self.size += disk_cache.space(len(payload))
        if self.size > disk_cache.MAX_TOTAL_SIZE:
            raise CacheError(
                f"the code is more than the {disk_cache.MAX_TOTAL_SIZE / 2**20:g} MB that the "
                f"cache in {self.path} may hold: name only the folders and files that are loaded"
            )
        with self._writing():
            disk_cache.replace_file(file.path, payload)
            _share(file.path)
        self._stored.add(shared_path(file.path))

    def share_the_rest(self) -> None:
        """What runs have left, such as the code of hot snippets."""
        with self._writing():
            for name in os.listdir(self.path):
                # Any other dot is in the name of a file that is still being written.
                if name.endswith(SUFFIX) and name.count(".") == 1:
                    status = os.lstat(path := os.path.join(self.path, name))
                    if stat.S_ISREG(status.st_mode) and disk_cache.is_own(status):
                        _share(path)

    def trim(self) -> int:
        """Make room for what has been stored. Returns how many other files that took."""
        with self._writing():
            return disk_cache.trim(self.path, self._stored)

    def open_to_all(self) -> bool:
        """Unless that would show them files that are not the cache's."""
        with self._writing():
            mode = stat.S_IMODE(os.stat(self.path).st_mode)
            if mode & _OTHERS_MAY_LOOK != _OTHERS_MAY_LOOK:
                if not all(name.endswith(SUFFIX) for name in os.listdir(self.path)):
                    return bool(mode & stat.S_IXOTH)
                os.chmod(self.path, mode | _OTHERS_MAY_LOOK)
        return True


def _share(path: str) -> None:
    os.chmod(path, _FILE_MODE)
    if not os.path.basename(path).startswith(SHARED_PREFIX):
        os.replace(path, shared_path(path))
