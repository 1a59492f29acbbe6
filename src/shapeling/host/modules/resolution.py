"""Node's two ways from a specifier to a file. Both give its real path."""

from __future__ import annotations

import os
import re
from collections.abc import Sequence
from typing import Final

from .files import Files, ModuleError, Package
from .package_maps import PackageMaps
from .specifiers import is_path, url_to_path

__stops__ = "anywhere"

EXTENSIONS: Final = (".js", ".json")
_PACKAGE_SPECIFIER: Final = re.compile(r"(@[^/\\%]+/[^/\\%]+|[^@./\\%][^/\\%]*)(/.*)?", re.DOTALL)


class Resolver:
    def __init__(
        self,
        files: Files,
        conditions: frozenset[str],
        importer: str = "",
        extensions: Sequence[str] = EXTENSIONS,
    ) -> None:
        self._extensions = extensions
        self._files = files
        self._conditions = conditions
        self._importer = importer and f" imported from {importer}"

    def _with_extension(self, path: str) -> str | None:
        """LOAD_AS_FILE"""
        if path == self._files.root:  # With an extension it would be outside.
            return None
        return next(
            filter(None, (self._files.find(path + end) for end in ("", *self._extensions))), None
        )

    def _index(self, folder: str) -> str | None:
        """LOAD_INDEX"""
        found = (self._files.find(os.path.join(folder, "index" + end)) for end in self._extensions)
        return next(filter(None, found), None)

    def _main(self, folder: str) -> str | None:
        """LOAD_AS_DIRECTORY"""
        package = self._files.package(folder)
        main = package and package.fields.get("main")
        if not (main and isinstance(main, str)):
            return self._index(folder)
        path = os.path.normpath(os.path.join(folder, main))
        is_folder = main.endswith("/") and isinstance(self, ImportResolver)  # It joins URLs.
        file = None if is_folder else self._with_extension(path)
        return file or self._index(path) or self._index(folder)

    def _export(self, package: Package | None, subpath: str) -> str | None:
        """None if the package does not say what it exports."""
        if package is None or package.fields.get("exports") is None:
            return None
        target = PackageMaps(package, self._conditions, self._importer).exported(subpath)
        return self._exact_file(url_to_path(target, package.folder))

    def _own_export(self, name: str, subpath: str, folder: str) -> str | None:
        scope = self._files.package_scope(folder)
        return self._export(scope, subpath) if scope and scope.fields.get("name") == name else None

    def _internal_import(self, specifier: str, folder: str) -> str:
        """A file's path, or the specifier of another package."""
        if specifier == "#" or specifier.startswith("#/") or specifier.endswith("/"):
            raise self._invalid(specifier, "is not a valid internal imports specifier name")
        scope = self._files.package_scope(folder)
        target = scope and PackageMaps(scope, self._conditions, self._importer).imported(specifier)
        if not (scope and target):
            place = f" in package {scope.manifest}" if scope else ""
            message = f'Package import specifier "{specifier}" is not defined{place}'
            raise ModuleError(
                "ERR_PACKAGE_IMPORT_NOT_DEFINED", message + self._importer, "TypeError"
            )
        return self._exact_file(url_to_path(target, scope.folder)) if is_path(target) else target

    def _exact_file(self, path: str) -> str:
        raise NotImplementedError

    def _invalid(self, specifier: str, problem: str) -> ModuleError:
        message = f'Invalid module "{specifier}" {problem}{self._importer}'
        return ModuleError("ERR_INVALID_MODULE_SPECIFIER", message, "TypeError")

    def alias(self, specifier: str, folder: str) -> str:
        """What a "#name" stands for: a path or a package. Any other specifier is left as it is."""
        return self._internal_import(specifier, folder) if specifier[:1] == "#" else specifier


class RequireResolver(Resolver):
    """https://nodejs.org/api/modules.html#all-together"""

    def resolve(self, specifier: str, folder: str, package_folders: Sequence[str]) -> str | None:
        if is_path(specifier):
            return self._file_or_folder(folder, specifier)
        parts = _PACKAGE_SPECIFIER.fullmatch(specifier)
        name, subpath = (parts[1], "." + (parts[2] or "")) if parts else ("", "")
        if name and (found := self._own_export(name, subpath, folder)):
            return found
        for packages in filter(self._files.is_folder, package_folders):
            package = self._files.package(os.path.join(packages, name)) if name else None
            if found := self._export(package, subpath) or self._file_or_folder(packages, specifier):
                return found
        return None

    def _file_or_folder(self, folder: str, specifier: str) -> str | None:
        path = os.path.normpath(os.path.join(folder, specifier))
        names_folder = os.path.basename(specifier) in ("", ".", "..")
        if not names_folder and (found := self._with_extension(path)):
            return found
        return self._main(path) if self._files.is_folder(path) else None

    def _exact_file(self, path: str) -> str:
        if found := self._files.find(path):
            return found
        raise ModuleError("MODULE_NOT_FOUND", f"Cannot find module '{path}'")


class ImportResolver(Resolver):
    """https://nodejs.org/api/esm.html#resolution-algorithm-specification"""

    def resolve(self, specifier: str, folder: str) -> str | None:
        """None if there is no such package."""
        if is_path(specifier) or specifier[:5].lower() == "file:":
            return self._exact_file(url_to_path(specifier, folder))
        parts = _PACKAGE_SPECIFIER.fullmatch(specifier)
        if parts is None:
            raise self._invalid(specifier, "is not a valid package name")
        name, subpath = parts[1], "." + (parts[2] or "")
        if found := self._own_export(name, subpath, folder):
            return found
        for packages in self._files.package_folders(folder):
            home = os.path.join(packages, name)
            if self._files.is_folder(home):
                return self._export(self._files.package(home), subpath) or self._plain(
                    home, subpath
                )
        return None

    def _plain(self, home: str, subpath: str) -> str:
        """A file of a package that has no `exports`."""
        if subpath != ".":
            return self._exact_file(url_to_path(subpath, home))
        if found := self._main(home):
            return found
        message = f"Cannot find package '{os.path.join(home, 'index.js')}'{self._importer}"
        raise ModuleError("ERR_MODULE_NOT_FOUND", message)

    def _exact_file(self, path: str) -> str:
        if found := self._files.find(path):
            return found
        if self._files.is_folder(path):
            message = f"Directory import '{path}' is not supported resolving ES modules"
            raise ModuleError("ERR_UNSUPPORTED_DIR_IMPORT", message + self._importer, path=path)
        message = f"Cannot find module '{path}'{self._importer}"
        raise ModuleError("ERR_MODULE_NOT_FOUND", message, path=path)
