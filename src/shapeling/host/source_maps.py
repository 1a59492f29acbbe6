"""Finding a script's source map, and from it the places and the text that its author wrote."""

from __future__ import annotations

import json
import os
import re
from collections.abc import Callable
from typing import TYPE_CHECKING, Final

from shapeling.limits.cpython.signals import raise_if_from_handler
from shapeling.limits.quota import reserve
from shapeling.runtime.errors.call_sites import OriginalPlace
from shapeling.syntax.source import Source
from shapeling.syntax.source_map import (
    Mapping,
    OriginalFile,
    SourceMap,
    SourceMapError,
    source_map_url,
)
from shapeling.unicode.utf16 import from_utf16, to_utf16

from .modules.files import ModuleError
from .modules.specifiers import read_data_url, split_suffix, url_to_path
from .permissions import Permissions, is_inside, is_on_other_share, real_path
from .sources import decode_source

if TYPE_CHECKING:
    from shapeling.runtime.functions.closures import SharedFunctionInfo
    from shapeling.runtime.realm import Realm
    from shapeling.runtime.scripts import Script

__stops__ = "anywhere"
__holds__ = "support"

MAX_SIZE: Final = 256 * 2**20
MAX_SIZE_AFTER_STOP: Final = 2**20
# A map names its sources, and their text goes into reports. So it can name only files of code.
_SOURCE_SUFFIX: Final = re.compile(r"\.(?:[cm]?[jt]sx?|coffee|vue|svelte|astro|civet|res)\Z")
_SCHEME: Final = re.compile(r"[a-z][a-z0-9+.-]+:", re.IGNORECASE)
_BEFORE_NAME: Final = re.compile(r"(?:async\s+)?function\b[\s*]++(?!\()|class\s++(?!\{|extends\b)")
_MAX_WARNINGS: Final = 1000


class _ScriptMap:
    """A script's map, with the folder that its sources are relative to."""

    def __init__(self, map: SourceMap | None, folder: str = "") -> None:
        self.map = map
        self.folder = folder
        self.sources: dict[str, Source | None] = {}


class SourceMaps:
    """The maps of one realm's scripts. Each is read when a place in its script is first needed.

    A map is read only from where modules may be loaded, from what the script has been granted,
    and from the folder of a file that the host has named.
    """

    def __init__(self, realm: Realm, root: str | None, warn: Callable[[str], object]) -> None:
        self._realm = realm
        self._folders = {root} if root else set()
        self._warn = warn
        self._warnings: set[str] = set()
        self._last_stop = -1  # The last that has had a map read for it.

    def allow_beside(self, filename: str) -> None:
        if os.path.isfile(filename) and (path := real_path(os.path.abspath(filename))):
            self._folders.add(os.path.dirname(path))

    def original(self, script: Script, offset: int) -> OriginalPlace | None:
        mapping = self._find(script, offset)
        if mapping is None:
            return None
        path = to_utf16(_resolve(mapping.file.url, script.source_map.folder))
        return OriginalPlace(path, mapping.line, mapping.column)

    def original_name(self, shared: SharedFunctionInfo) -> str | None:
        """The name that a minifier has replaced, in `function a()` or in `a = () =>`."""
        text, start, name = shared.script.source.text, shared.literal.start, shared.name
        if not name:
            return None
        if keywords := _BEFORE_NAME.match(text, start):
            offset = keywords.end()
        elif name.startswith("#"):  # Of methods, only the private ones are renamed.
            offset = text.find(name, start, start + len("async *") + len(name))
        else:
            offset = text.rfind(name, max(0, start - len(name) - len(" = ")), start)
        is_there = offset >= 0 and text.startswith(name, offset)
        mapping = self._find(shared.script, offset) if is_there else None
        return to_utf16(mapping.name) if mapping and mapping.is_exact and mapping.name else None

    def original_source(self, script: Script, offset: int) -> Source | None:
        """The file that a place came from, if the map has its text or the file can be read."""
        mapping = self._find(script, offset)
        if mapping is None:
            return None
        known: _ScriptMap = script.source_map
        if mapping.file.url not in known.sources:
            known.sources[mapping.file.url] = self._load_source(mapping.file, known.folder)
        return known.sources[mapping.file.url]

    def _find(self, script: Script, offset: int) -> Mapping | None:
        if script.source_map is None:
            limits = self._realm.agent.limits
            is_stopped = limits.entries and limits.reason is not None
            script.source_map = (
                self._load_late(script) if is_stopped else self._load_or_warn(script)
            )
        map: SourceMap | None = script.source_map and script.source_map.map
        return None if map is None else map.find(*Source.locate(script.source, offset))

    def _load_late(self, script: Script) -> _ScriptMap | None:
        """For the stack of a stop, which no limit can cut short. None leaves it for later."""
        if self._last_stop == self._realm.agent.stop_count:
            return None
        try:
            found = self._load(script, MAX_SIZE_AFTER_STOP)
        except SourceMapError:
            found = None
        if found is None or found.map is not None:
            self._last_stop = self._realm.agent.stop_count
        return found

    def _load_or_warn(self, script: Script) -> _ScriptMap:
        try:
            return self._load(script, MAX_SIZE)
        except SourceMapError as error:
            warning = f"cannot use the source map of {from_utf16(script.source.filename)}: {error}"
        if warning not in self._warnings and len(self._warnings) < _MAX_WARNINGS:
            self._warnings.add(warning)
            self._warn(warning)
        return _ScriptMap(None)

    def _load(self, script: Script, limit: int) -> _ScriptMap:
        url = source_map_url(script.source.text)
        if url is None:
            return _ScriptMap(None)
        # It stays relative if it is, so that a script cannot learn of the working directory.
        folder = os.path.dirname(from_utf16(script.source.filename))
        if url[:5].lower() == "data:":
            return _ScriptMap(SourceMap(_parse(_inline_data(url, limit))), folder)
        path = _resolve(split_suffix(from_utf16(url))[0], folder)
        try:
            return _ScriptMap(SourceMap(_parse(self._read(path, limit))), os.path.dirname(path))
        except SourceMapError as error:
            raise SourceMapError(f"{error} ({url[:200]!a})") from None

    def _load_source(self, file: OriginalFile, folder: str) -> Source | None:
        path = _resolve(file.url, folder)
        if file.content is not None:
            return Source(to_utf16(file.content.removeprefix("\ufeff")), to_utf16(path))
        try:
            is_code = _SOURCE_SUFFIX.search(self._real_path(path))
            return decode_source(self._read(path), path) if is_code else None
        except (SourceMapError, UnicodeError):
            return None

    def _real_path(self, path: str) -> str:
        if _SCHEME.match(path) or is_on_other_share(path, self._folders):
            raise SourceMapError("it is not a local file")
        real = real_path(os.path.abspath(path))
        if real is None or not (
            any(is_inside(real, each) for each in self._folders)
            or Permissions.of(self._realm).allows_path("read", real)
        ):
            raise SourceMapError("it is not in a folder that this context may read")
        return real

    def _read(self, path: str, limit: int = MAX_SIZE) -> bytes:
        real = self._real_path(path)
        if not os.path.isfile(real):  # Opening a pipe would wait for ever.
            raise SourceMapError("there is no such file")
        try:
            with open(real, "rb") as file:
                _make_room(size := os.fstat(file.fileno()).st_size, limit)
                return file.read(size)
        except OSError as error:
            raise_if_from_handler(error)
            raise SourceMapError(error.strerror) from None


def _make_room(size: int, limit: int) -> None:
    if size > limit:
        raise SourceMapError(f"it is larger than {limit >> 20} MB")
    if limit > MAX_SIZE_AFTER_STOP:  # A script that is stopped cannot be stopped again.
        reserve(size)


def _inline_data(url: str, limit: int) -> bytes:
    _make_room(len(url), limit)
    try:
        return read_data_url(url)[1]
    except ModuleError:
        raise SourceMapError("it is not a data: URL of JSON") from None


def _parse(data: bytes) -> object:
    try:
        return json.loads(data)
    except (ValueError, RecursionError) as error:
        raise_if_from_handler(error)
        raise SourceMapError("it is not valid JSON") from None


def _resolve(url: str, folder: str) -> str:
    """A path. A URL that is no file's, such as webpack://app/a.ts, stays as it is."""
    if _SCHEME.match(url) and url[:5].lower() != "file:":
        return url
    try:
        return url_to_path(url, folder)
    except ModuleError:
        return url
