"""From an offset in a script to what a report says of it: a file, a line and an expression."""

from __future__ import annotations

import os
import re
from collections import Counter
from collections.abc import Sequence
from fnmatch import fnmatchcase
from typing import Final

from shapeling.runtime.errors.call_sites import SourceMapper
from shapeling.runtime.functions.closures import SharedFunctionInfo
from shapeling.syntax.scopes import ScopeKind
from shapeling.syntax.source import Source

from .model import Expression, Place, Position, Wording
from .wording import printable, shorten

__stops__ = "anywhere"

MAX_EXPRESSION: Final = 48
_REACH: Final = 200  # How far past a mapped column an access is looked for.
_RECEIVER: Final = re.compile(r"(?:[\w$#]+(?:\[[\w$.'\"]*\]|\(\))*!?(?:\?\.|\.)?)?\Z")
_BRACKETS: Final = re.compile(r"\[(?:[^\[\]\n]|\[[^\[\]\n]*\])*\]")
_PATH: Final = re.compile(r"[\w$#]+(?:\??\.[\w$#]+)*|.?")
_WORD: Final = re.compile(r"[\w$#]+|.?")


class Places:
    def __init__(self, maps: SourceMapper | None = None, exclude: Sequence[str] = ()) -> None:
        self.sources: dict[str, Source] = {}  # By the names that places use.
        self._maps = maps
        self._globs = [each.replace(os.sep, "/").removeprefix("./").rstrip("/") for each in exclude]
        self._names: dict[tuple[str, str], str] = {}
        self._namesakes: Counter[str] = Counter()
        self._excluded: dict[str, bool] = {}

    def position(self, shared: SharedFunctionInfo, offset: int) -> Position:
        return self._locate(shared, offset)[0]

    def expression(
        self, shared: SharedFunctionInfo, start: int, end: int, whole: tuple[int, int] | None = None
    ) -> Expression:
        """`whole` is the text to know it by. Without it, that is its receiver and itself."""
        text = shared.script.source.text
        wording = ran = _wording(text, start, end, shared.name or shared.inferred_name, whole)
        syntax = _syntax_of(text, start, end, whole is not None)
        # No tool maps a bracket, but all map the key in it.
        position, original, at = self._locate(shared, start, start + (syntax == "key"))
        if original is not None:
            span = _find_again(original.text, at, text[start:end], syntax)
            name = self.function_name(shared)
            wording = _wording(original.text, *span, name, whole and _around(original.text, *span))
            shown = Place(position._shown.file, *original.locate(span[0]))
            position = Position(position.file, position.line, position.column, shown, shown)
        return Expression(**vars(position), **ran._asdict(), _wording=wording)

    def function_name(self, shared: SharedFunctionInfo) -> str:
        """As it was before a minifier saw it."""
        original = self._maps and not shared.is_library and self._maps.original_name(shared)
        return original or shared.name or shared.inferred_name

    def is_excluded(self, position: Position) -> bool:
        return any(map(self._is_excluded, (position.file, position.written.file)))

    def _is_excluded(self, file: str) -> bool:
        if file not in self._excluded:
            self._excluded[file] = any(_matches(file, glob) for glob in self._globs)
        return self._excluded[file]

    def _locate(
        self, shared: SharedFunctionInfo, offset: int, mapped: int | None = None
    ) -> tuple[Position, Source | None, int]:
        """A position, and its original's text and offset if there is text."""
        script, maps = shared.script, self._maps
        source = script.source
        name = self._name(script.referrer_name, source, script.scope.kind is ScopeKind.EVAL)
        shown = ran = Place(name, *source.locate(min(offset, len(source.text))))
        mapped = mapped or offset
        found = None if maps is None or self._is_excluded(name) else maps.original(script, mapped)
        original = text = at = None
        if maps is not None and found is not None:
            original = Place(_relative(found.file), found.line, found.column)
            text = maps.original_source(script, mapped)
            at = None if text is None else text.offset_of(found.line, found.column)
            if text is not None and at is not None:
                shown = original = Place(self._name(found.file, text), found.line, found.column)
        position = Position(ran.file, ran.line, ran.column, original, shown)
        return (position, None, 0) if at is None else (position, text, at)

    def _name(self, filename: str, source: Source, is_eval: bool = False) -> str:
        identity = (filename, source.text)
        if identity not in self._names:
            name = _relative(filename)
            if is_eval or name in self.sources:
                self._namesakes[name] += 1
                name = f"{name} <eval {self._namesakes[name]}>"
            self._names[identity] = name
            self.sources[name] = source
        return self._names[identity]


def _relative(filename: str) -> str:
    return printable(filename.removeprefix(os.path.join(os.getcwd(), "")))


def _matches(file: str, glob: str) -> bool:
    """As in .gitignore: a glob with no slash matches at any depth, and a folder all in it."""
    path = os.path.abspath(file) if os.path.isabs(glob) else file.partition(" <eval ")[0]
    parts = path.replace(os.sep, "/").split("/")
    if "/" not in glob:
        return any(fnmatchcase(part, glob) for part in parts)
    globs = (glob, glob.replace("**/", ""), glob.removeprefix("*/"))
    folders = ("/".join(parts[:count]) for count in range(1, len(parts) + 1))
    return any(fnmatchcase(folder, each) for folder in folders for each in globs)


def _find_again(text: str, at: int, generated: str, syntax: str) -> tuple[int, int]:
    """Where an access is in its original, of which a map may give only the token or the line."""
    found = None  # A variable may have been renamed, so its name is not worth looking for.
    if syntax == "key":
        before = text[max(0, at - _REACH) : at].rstrip()
        start = text.rfind("[", 0, at) if before.endswith("[") else at
        found = _BRACKETS.search(text, start, start + _REACH)
    elif syntax in ("member", "in"):
        prefix = r"(?<=\.)" if syntax == "member" else r"(?<![\w$])"
        word = re.compile(rf"{prefix}{re.escape(generated[:_REACH])}(?![\w$])")
        found = word.search(text, at, at + _REACH)
    if found is None or "\n" in text[at : found.start()]:
        found = (_PATH if syntax == "operand" else _WORD).match(text, at)
    return found.span() if found else (at, at)


def _syntax_of(text: str, start: int, end: int, is_whole: bool) -> str:
    if is_whole:
        return "in" if text[start:end] == "in" else "operand"
    return "key" if text.startswith("[", start) else "member" if text[start - 1] == "." else "name"


def _around(text: str, start: int, end: int) -> tuple[int, int]:
    """For `in`, a word on each side of it as well."""
    if text[start:end] != "in":
        return start, end
    before = re.search(r"[^\s(!]*\s*\Z", text[max(0, start - MAX_EXPRESSION) : start])
    after = re.match(r"\s*[\w$.#]*", text[end : end + MAX_EXPRESSION])
    return start - len(before[0] if before else ""), end + len(after[0] if after else "")


def _wording(
    text: str, start: int, end: int, function: str, whole: tuple[int, int] | None
) -> Wording:
    """The access with the last step of its receiver, such as `items[i].price`."""
    receiver = _RECEIVER.search(text, max(0, start - MAX_EXPRESSION // 2), start)
    first, last = whole or (receiver.start() if receiver else start, end)
    expression = " ".join(text[first : min(last, first + _REACH)].split())
    function, expression = (printable(shorten(x, MAX_EXPRESSION)) for x in (function, expression))
    return Wording(end - start, function, expression)
