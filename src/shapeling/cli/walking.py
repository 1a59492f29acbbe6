"""Finds the JavaScript and WebAssembly files in folders."""

from __future__ import annotations

import errno
import os
import stat
from collections.abc import Callable, Iterator
from typing import Final

from shapeling.host.permissions import is_inside

__stops__ = "in calls"

_EXTENSIONS: Final = (".js", ".cjs", ".mjs", ".wasm")


class Walker:
    """Follows symbolic links, as the loader does, and comes to nothing twice."""

    def __init__(self, warn: Callable[[str], None], give_up: Callable[[str, str], None]) -> None:
        """`warn` takes a message. `give_up` takes a path that may hold code, and a message."""
        self._warn = warn
        self._give_up = give_up
        self._seen: set[str] = set()

    def is_new(self, path: str) -> bool:
        real = os.path.realpath(path)
        is_new = real not in self._seen
        self._seen.add(real)
        return is_new

    def files_in(self, top: str) -> Iterator[str]:
        pending = [top]
        while pending:
            folder, inner = pending.pop(), []
            for path in self._paths_in(folder) if self.is_new(folder) else ():
                mode = self._mode(path)
                if stat.S_ISDIR(mode):
                    if is_inside(os.path.realpath(folder), os.path.realpath(path)):
                        self._warn(f"{path} is a symbolic link loop: it leads to a folder above it")
                    else:
                        inner.append(path)
                elif mode and path.endswith(_EXTENSIONS) and self.is_new(path):
                    if stat.S_ISREG(mode):
                        yield path
                    else:
                        self._give_up(path, f"cannot read {path}: it is not a regular file")
            pending += reversed(inner)

    def _paths_in(self, folder: str) -> list[str]:
        try:
            return [os.path.join(folder, name) for name in sorted(os.listdir(folder))]
        except OSError as error:
            self._give_up(folder, f"cannot read {folder}: {error.strerror}")
            return []

    def _mode(self, path: str) -> int:
        """0 if the path leads nowhere."""
        try:
            return os.stat(path).st_mode
        except OSError as error:
            if error.errno == errno.ELOOP:
                self._warn(f"{path} is a symbolic link loop")
            elif error.errno != errno.ENOENT:
                self._give_up(path, f"cannot read {path}: {error.strerror}")
            elif path.endswith(_EXTENSIONS):
                self._warn(f"{path} is a symbolic link to nothing")
            return 0
