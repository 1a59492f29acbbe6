"""What the cache keeps of a text that is not what the loader first takes it for."""

from __future__ import annotations

from typing import NoReturn

from shapeling.syntax.source import ParseError, Source

from .script_code import ScriptCode

__stops__ = "anywhere"


class FailedParse(ScriptCode):
    """It has no code, and gives the error again without the parse that led up to it."""

    def __init__(self, error: ParseError) -> None:
        self._message = error.message
        self._offset = error.offset

    def program(self, source: Source) -> NoReturn:
        raise ParseError(self._message, source, self._offset)

    def __getstate__(self) -> dict[str, object]:
        return vars(self)
