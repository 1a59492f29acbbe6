"""Where a specifier leads: to the loader hook, a `data:` URL, a built-in module or a file."""

from __future__ import annotations

import os
from typing import TYPE_CHECKING, Final, NamedTuple

from shapeling.syntax.source import Source
from shapeling.unicode.utf16 import from_utf16, to_utf16

from ..registry import NODE_MODULES
from ..sources import decode_source
from .files import Files, ModuleError
from .resolution import EXTENSIONS, ImportResolver, RequireResolver
from .specifiers import (
    URL_SCHEME,
    is_path,
    is_relative,
    join_names,
    path_to_url,
    read_data_url,
    split_suffix,
)

if TYPE_CHECKING:
    from collections.abc import Container, Sequence

    from . import Settings

__stops__ = "anywhere"

_FORMATS: Final = {".mjs": "module", ".cjs": "commonjs", ".json": "json"}
_NO_ROOT: Final = " (no module_root is set, so no file can be read)"
_NO_NODE: Final = " (Node's modules need module_root or node=True, and host_globals)"


class Search(NamedTuple):
    """What scripts can change about `require`."""

    folders: Sequence[str]  # Where packages are.
    extensions: Sequence[str]


class ResolvedModule:
    """A module that has been resolved. Its name and its path are Python text."""

    def __init__(
        self, name: str, format: str | None, path: str | None = None, source: Source | None = None
    ) -> None:
        self.name = name
        # "commonjs", "module", "json" or "builtin"; None leaves it to the syntax.
        self.format = format
        self.path = path  # Of a file, whose name is this and any query or fragment.
        self.source = source  # Of what is no file.
        self.replacement: Source | None = None  # What a script's load hook has made of it.

    @property
    def key(self) -> str:
        """The name as scripts see it."""
        return to_utf16(self.name)

    @property
    def url(self) -> str:
        if self.path is None:
            return self.name
        return path_to_url(self.path) + self.name[len(self.path) :]


class Finder:
    """Specifiers are Python text. A referrer of None is code that is in no module."""

    def __init__(self, settings: Settings, builtins: Container[str]) -> None:
        self._settings = settings
        self._builtins = builtins
        self.files = None if settings.root is None else Files(settings.root)
        self.known: dict[str, ResolvedModule] = {}

    def for_require(
        self, specifier: str, referrer: ResolvedModule | None, search: Search | None = None
    ) -> ResolvedModule | None:
        if found := self._without_files(specifier, referrer):
            return found
        if self.files is not None and not specifier.startswith("node:"):
            folder = self.folder_of(referrer)
            folders, extensions = search or Search(self.package_folders(folder), EXTENSIONS)
            resolver = RequireResolver(
                self.files, self.conditions("require"), extensions=extensions
            )
            target = resolver.alias(specifier, folder)
            if target != specifier and not is_path(target):
                return self.for_require(target, referrer, search)
            if path := resolver.resolve(target, folder, folders):
                return self.file(path)
        return None

    def for_import(self, specifier: str, referrer: ResolvedModule | None) -> ResolvedModule:
        scheme = match[0].lower() if (match := URL_SCHEME.match(specifier)) else None
        if scheme == "data:":
            return self.known.get(specifier) or self._data(specifier)
        if found := self._without_files(specifier, referrer):
            return found
        importer = referrer.path or referrer.name if referrer else ""
        if scheme == "node:":
            message = f"No such built-in module: {specifier}"
            message += importer and f" imported from {importer}"
            raise ModuleError("ERR_UNKNOWN_BUILTIN_MODULE", message + self.hint(specifier))
        if scheme not in (None, "file:"):
            message = (
                "Only URLs with a scheme in: file, data, and node are supported by the default ESM "
                f"loader. Received protocol '{scheme}'"
            )
            raise ModuleError("ERR_UNSUPPORTED_ESM_URL_SCHEME", message)
        names_file = scheme is not None or is_path(specifier)
        if self.files is not None:
            folder = self.folder_of(referrer)
            resolver = ImportResolver(self.files, self.conditions("import"), importer)
            target = resolver.alias(specifier, folder)
            if target != specifier:
                return self.file(target) if is_path(target) else self.for_import(target, referrer)
            target, suffix = split_suffix(specifier) if names_file else (specifier, "")
            if path := resolver.resolve(target, folder):
                return self.file(path, suffix)
        if names_file:
            message = f"Cannot find module '{specifier}'"
        else:
            name = "/".join(specifier.split("/")[: 1 + specifier.startswith("@")])
            message = f"Cannot find package '{name}'"
        message += importer and f" imported from {importer}"
        raise ModuleError("ERR_MODULE_NOT_FOUND", message + self.hint(specifier))

    def hint(self, specifier: str) -> str:
        """What to add to the message when a module is not found."""
        if specifier.removeprefix("node:") in NODE_MODULES:
            return _NO_NODE
        return _NO_ROOT if self.files is None and not specifier.startswith("node:") else ""

    def package_folders(self, folder: str) -> list[str]:
        return [] if self.files is None else self.files.package_folders(folder)

    def folders_in(self, node_path: str) -> list[str]:
        """Those of a NODE_PATH that are under the root."""
        folders = (
            os.path.join(self._settings.base, each) for each in node_path.split(os.pathsep) if each
        )
        return [
            each for each in map(os.path.normpath, folders) if self.files and self.files.holds(each)
        ]

    def locate(self, name: str) -> ResolvedModule:
        """The module for a name that a script says it has resolved."""
        if name in self.known:
            return self.known[name]
        if self.files is not None and os.path.isabs(name) and (path := self.files.find(name)):
            return self.file(path)
        raise ModuleError("MODULE_NOT_FOUND", f"Cannot find module '{name}'{self.hint(name)}")

    def referrer(self, filename: str) -> ResolvedModule | None:
        """The module, or the classic script under the root, that has this source name."""
        name = from_utf16(filename)
        if name in self.known or self.files is None:
            return self.known.get(name)
        try:
            path = self.files.find(os.path.abspath(name))
        except ModuleError:
            return None
        return ResolvedModule(path, None, path) if path else None

    def folder_of(self, found: ResolvedModule | None) -> str:
        return os.path.dirname(found.path) if found and found.path else self._settings.base

    def file(self, path: str, suffix: str = "") -> ResolvedModule:
        assert self.files is not None
        if path + suffix not in self.known:
            extension = os.path.splitext(path)[1]
            format = _FORMATS.get(extension)
            if extension in (".js", ""):
                scope = self.files.package_scope(os.path.dirname(path))
                if scope and scope.fields.get("type") in ("module", "commonjs"):
                    format = scope.fields["type"]
            self.known[path + suffix] = ResolvedModule(path + suffix, format, path)
        return self.known[path + suffix]

    def given(self, source: Source) -> ResolvedModule:
        name = from_utf16(source.filename)
        found = self.known[name] = ResolvedModule(
            name, _FORMATS.get(os.path.splitext(name)[1]), None, source
        )
        return found

    def read(self, found: ResolvedModule) -> Source:
        if source := found.replacement or found.source:
            return source
        if self.files is None or found.path is None:
            raise ModuleError("ERR_MODULE_NOT_FOUND", f"Cannot find module '{found.name}'")
        return self.files.read(found.path, found.name)

    def conditions(self, kind: str) -> frozenset[str]:
        return self._settings.conditions | {kind, "module-sync"}

    def _without_files(
        self, specifier: str, referrer: ResolvedModule | None
    ) -> ResolvedModule | None:
        name = f"node:{specifier}" if specifier in NODE_MODULES else specifier
        between_files = referrer and referrer.path and (is_path(name) or name.startswith("#"))
        if not between_files:
            joined = (
                join_names(referrer.name if referrer else "", name) if is_relative(name) else name
            )
            if found := self._ask_hook(joined):
                return found
        if name in self._builtins:
            return self.known.setdefault(name, ResolvedModule(name, "builtin"))
        return None

    def _ask_hook(self, name: str) -> ResolvedModule | None:
        hook = self._settings.hook
        if hook is None:
            return None
        if name in self.known and self.known[name].source is not None:
            return self.known[name]
        text: object = hook(name)
        if text is None:
            return None
        if not isinstance(text, str):
            message = (
                f"The loader must return a str or None for '{name}', not {type(text).__name__}"
            )
            raise ModuleError("ERR_INVALID_RETURN_VALUE", message, "TypeError")
        return self.given(Source(to_utf16(text.removeprefix("\ufeff")), to_utf16(name)))

    def _data(self, url: str) -> ResolvedModule:
        format, data = read_data_url(url)
        try:
            source = decode_source(data, url)
        except UnicodeError as error:
            raise ModuleError("ERR_ENCODING_INVALID_ENCODED_DATA", str(error)) from None
        found = self.known[url] = ResolvedModule(url, format, None, source)
        return found
