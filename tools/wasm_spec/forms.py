"""Takes top-level forms out of a `.wast` file, and leaves the others on their lines."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import Final, NamedTuple

from tools.suites.checkout import SuiteError

_STRING: Final = rb'"(?:[^"\\]|\\.)*"'
_TOKEN: Final = re.compile(rb"\(;|;;[^\n]*|[()]|" + _STRING)
_COMMENT_MARK: Final = re.compile(rb"\(;|;\)")
# The group of each is the name of a module, if one is given.
_MODULE: Final = re.compile(rb"\(module(?:\s+(?:definition|instance))?\s*(\$[^\s()]+)?")
_USE: Final = re.compile(
    rb"(?:\(assert_\w+\s*)?\((?:invoke|get|register\s+" + _STRING + rb")\s*(\$[^\s()]+)?"
)


class _Form(NamedTuple):
    start: int
    end: int


def count_assertions(source: bytes) -> int:
    return sum(source.startswith(b"(assert_", form.start) for form in _forms(source))


def first_form(source: bytes) -> bytes:
    start, end = next(_forms(source))
    return source[start:end]


def drop_form(source: bytes, line: int) -> bytes:
    """Without the form at the line. A module takes along the commands that use it."""
    offset = sum(len(each) + 1 for each in source.split(b"\n")[: line - 1])
    forms = [form for form in _forms(source) if form.end > offset]
    if not forms:
        raise SuiteError(f"there is no form at line {line} to drop")
    first, *later = forms
    dropped = [first]
    if module := _MODULE.match(source, first.start):
        dropped += _uses(source, later, module[1])
    for start, end in reversed(dropped):
        source = source[:start] + b"\n" * source.count(b"\n", start, end) + source[end:]
    return source


def _uses(source: bytes, later: list[_Form], name: bytes | None) -> Iterator[_Form]:
    """A command that names no module is about the latest one."""
    names = {None, name}
    for form in later:
        if module := _MODULE.match(source, form.start):
            names -= {None, module[1]}
        elif (use := _USE.match(source, form.start)) and use[1] in names:
            yield form


def _forms(source: bytes) -> Iterator[_Form]:
    depth = start = position = 0
    while token := _TOKEN.search(source, position):
        position = token.end()
        if token[0] == b"(;":
            position = _end_of_comment(source, token.start())
        elif token[0] == b"(":
            if depth == 0:
                start = token.start()
            depth += 1
        elif token[0] == b")":
            depth -= 1
            if depth == 0:
                yield _Form(start, position)


def _end_of_comment(source: bytes, start: int) -> int:
    """Block comments nest."""
    depth = 0
    for mark in _COMMENT_MARK.finditer(source, start):
        depth += 1 if mark[0] == b"(;" else -1
        if depth == 0:
            return mark.end()
    return len(source)
