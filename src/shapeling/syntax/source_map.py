"""Source maps, which say where generated code came from. https://tc39.es/ecma426/"""

from __future__ import annotations

import re
from array import array
from bisect import bisect_right
from collections.abc import Iterator
from functools import lru_cache
from typing import Any, Final, NamedTuple

from .source import LINE_BREAK

__stops__ = "anywhere"

_COMMENT: Final = re.compile(r"/[/*][#@][ \t]*sourceMappingURL=([^\s'\"`*]*)[ \t]*(?:\*/)?\s*")
_DIGITS: Final = {
    letter: value
    for value, letter in enumerate(
        "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"
    )
}
_MAX_BITS: Final = 32
_MAX_SECTION_DEPTH: Final = 8
_NONE: Final = -1


class SourceMapError(ValueError):
    """What is wrong with a map, as a phrase."""


class OriginalFile(NamedTuple):
    url: str  # Relative to the map.
    content: str | None


class Mapping(NamedTuple):
    """Lines and columns count from 1."""

    file: OriginalFile
    line: int
    column: int
    name: str | None
    is_exact: bool  # It is for the very column that was asked about, and not an earlier one.


def source_map_url(text: str) -> str | None:
    """What a `sourceMappingURL` comment says, if only comments follow it."""
    found = text.rfind("sourceMappingURL=")
    start = text.rfind("/", 0, max(found, 0))
    comment = _COMMENT.match(text, start) or _COMMENT.match(text, max(start - 1, 0))
    if found < 0 or comment is None or comment.end() <= found:
        return None
    rest = (line.lstrip() for line in LINE_BREAK.split(text[comment.end() :]))
    return comment[1] or None if all(line[:2] in ("", "//") for line in rest) else None


class SourceMap:
    def __init__(self, document: object) -> None:
        """`document` is the parsed JSON. Raises SourceMapError."""
        self._files: list[OriginalFile | None] = []
        self._names: list[str] = []
        # By generated line: the column of each segment, and its file, line, column and name.
        self._lines: dict[int, tuple[array[int], array[int]]] = {}
        try:
            self._add(document, 0, 0, 0)
        except OverflowError:
            raise SourceMapError("a position in it is too large") from None

    def find(self, line: int, column: int) -> Mapping | None:
        """The segment that covers a generated position."""
        if line - 1 not in self._lines:
            return None
        columns, targets = self._lines[line - 1]
        index = bisect_right(columns, column - 1) - 1
        if index < 0:
            return None
        source, row, offset, name = targets[4 * index : 4 * index + 4]
        if source == _NONE or (file := self._files[source]) is None:
            return None
        is_exact = columns[index] == column - 1
        return Mapping(
            file, row + 1, offset + 1, self._names[name] if name >= 0 else None, is_exact
        )

    def _add(self, document: object, line: int, column: int, depth: int) -> None:
        if not isinstance(document, dict) or document.get("version") != 3:
            raise SourceMapError("it is not a source map of version 3")
        if "sections" not in document:
            self._add_mappings(document, line, column)
            return
        if depth == _MAX_SECTION_DEPTH:
            raise SourceMapError("its sections are nested too deeply")
        for section in _field(document, "sections", list):
            offset = _field(section, "offset", dict)
            row, start = _field(offset, "line", int), _field(offset, "column", int)
            start += 0 if row else column
            self._add_segments(line + row, [(start, _NONE, 0, 0, _NONE)])  # It ends the last one.
            self._add(_field(section, "map", dict), line + row, start, depth + 1)

    def _add_mappings(self, document: dict[str, Any], line: int, column: int) -> None:
        files, names = list(_files(document)), _field(document, "names", list, [])
        first_file, first_name = len(self._files), len(self._names)
        self._files += files
        self._names += map(str, names)
        source = row = offset = name = 0
        for number, group in enumerate(_field(document, "mappings", str).split(";")):
            segments, start = [], 0 if number else column
            for steps in map(_decode, filter(None, group.split(","))):
                start += steps[0]
                if len(steps) == 1:
                    segments.append((start, _NONE, 0, 0, _NONE))
                    continue
                source, row, offset = source + steps[1], row + steps[2], offset + steps[3]
                named = _NONE
                if len(steps) == 5:
                    name += steps[4]
                    named = first_name + name if 0 <= name < len(names) else _NONE
                if not 0 <= source < len(files) or row < 0 or offset < 0:
                    raise SourceMapError("a mapping points outside its sources")
                segments.append((start, first_file + source, row, offset, named))
            if segments:
                self._add_segments(line + number, segments)

    def _add_segments(self, line: int, segments: list[tuple[int, int, int, int, int]]) -> None:
        columns, targets = self._lines.setdefault(line, (array("i"), array("i")))
        segments.sort(key=lambda segment: segment[0])
        if columns and segments[0][0] < columns[-1]:
            raise SourceMapError("its sections overlap")
        for segment in segments:
            columns.append(segment[0])
            targets.extend(segment[1:])


def _field(holder: object, key: str, kind: type, default: object = None) -> Any:
    value = holder.get(key) if isinstance(holder, dict) else None
    value = default if value is None else value
    if type(value) is not kind:
        raise SourceMapError(f'"{key}" is missing from it, or of the wrong type')
    return value


def _files(document: dict[str, Any]) -> Iterator[OriginalFile | None]:
    root, contents = (
        _field(document, "sourceRoot", str, ""),
        _field(document, "sourcesContent", list, []),
    )
    for index, url in enumerate(_field(document, "sources", list)):
        content = contents[index] if index < len(contents) else None
        if isinstance(url, str):
            whole = f"{root.removesuffix('/')}/{url}" if root else url
            yield OriginalFile(whole, content if isinstance(content, str) else None)
        else:
            yield None


@lru_cache(4096)
def _decode(segment: str) -> tuple[int, ...]:
    """The Base64 VLQ numbers of one segment. Most segments of a map are among a few thousand."""
    numbers: list[int] = []
    value = shift = 0
    for letter in segment:
        digit = _DIGITS.get(letter)
        if digit is None or shift > _MAX_BITS or len(numbers) == 5:
            raise SourceMapError("its mappings are not Base64 VLQ")
        value, shift = value | (digit & 31) << shift, shift + 5
        if not digit & 32:
            numbers.append(-(value >> 1) if value & 1 else value >> 1)
            value = shift = 0
    if shift or len(numbers) not in (1, 4, 5):
        raise SourceMapError("a segment of its mappings is cut short")
    return tuple(numbers)
