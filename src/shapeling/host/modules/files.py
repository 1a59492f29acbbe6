"""The files under the module root. Nothing else in the module system touches the disk."""

from __future__ import annotations

import json
import os
from collections.abc import Iterator
from typing import Any, NamedTuple

from shapeling.limits.cpython.signals import raise_if_from_handler
from shapeling.limits.quota import reserve
from shapeling.syntax.source import Source
from shapeling.unicode.utf16 import from_utf16

from ..errors import CodedError
from ..permissions import is_inside, is_on_other_share, real_path
from ..sources import decode_source

__stops__ = "anywhere"


class ModuleError(CodedError):
    """Why a module cannot be had. `path` is where it would be, if that much is known."""

    def __init__(
        self, code: str, message: str, kind: str = "Error", path: str | None = None
    ) -> None:
        super().__init__(kind, code, message)
        self.path = path


class Package(NamedTuple):
    folder: str
    fields: dict[str, Any]

    @property
    def manifest(self) -> str:
        return os.path.join(self.folder, "package.json")


class Files:
    """Every path is absolute. One that leads out of the root is refused, existent or not."""

    def __init__(self, root: str) -> None:
        self.root = root
        self._packages: dict[str, Package] = {}

    def holds(self, path: str) -> bool:
        return is_inside(path, self.root)

    def _real_path(self, path: str) -> str | None:
        real = path if is_on_other_share(path, [self.root]) else real_path(path)
        if real is not None and not self.holds(real):
            message = f"Cannot read '{path}': it leads outside the module root '{self.root}'"
            raise ModuleError("ERR_ACCESS_DENIED", message)
        return real

    def find(self, path: str) -> str | None:
        """The real path of a regular file."""
        real = self._real_path(path)
        # A real path may be made up past a missing folder, so the test is on the path as given.
        return real if real and os.path.isfile(path) else None

    def is_folder(self, path: str) -> bool:
        return self._real_path(path) is not None and os.path.isdir(path)

    def read(self, path: str, name: str) -> Source:
        try:
            return decode_source(self.read_bytes(path), name)
        except UnicodeError as error:
            raise ModuleError("ERR_ENCODING_INVALID_ENCODED_DATA", str(error)) from None

    def read_bytes(self, path: str) -> bytes:
        """`path` is what `find` gave."""
        try:
            reserve(os.path.getsize(path))
            with open(path, "rb") as file:
                return file.read()
        except OSError as error:
            raise_if_from_handler(error)
            message = f"Cannot read '{path}': {error.strerror}"
            raise ModuleError("ERR_ACCESS_DENIED", message) from None

    def ancestors(self, folder: str) -> Iterator[str]:
        """The folder and those above it, as far as the root."""
        while self.holds(folder):
            yield folder
            folder, name = os.path.split(folder)
            if not name:
                return

    def package_folders(self, folder: str) -> list[str]:
        """https://nodejs.org/api/modules.html#loading-from-node_modules-folders"""
        return [
            os.path.join(each, "node_modules")
            for each in self.ancestors(folder)
            if os.path.basename(each) != "node_modules"
        ]

    def package(self, folder: str) -> Package | None:
        if folder not in self._packages:
            manifest = self.find(os.path.join(folder, "package.json"))
            if manifest is None:
                return None
            try:
                fields = json.loads(from_utf16(self.read(manifest, manifest).text))
            except ValueError as error:
                message = f"Invalid package config {manifest}. {error}"
                raise ModuleError("ERR_INVALID_PACKAGE_CONFIG", message) from None
            self._packages[folder] = Package(folder, fields if isinstance(fields, dict) else {})
        return self._packages[folder]

    def package_scope(self, folder: str) -> Package | None:
        """The package that a folder's files belong to."""
        for each in self.ancestors(folder):
            if os.path.basename(each) == "node_modules":
                break
            if package := self.package(each):
                return package
        return None
