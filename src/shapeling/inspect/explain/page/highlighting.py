"""Which colour each part of a source gets."""

from __future__ import annotations

from itertools import groupby
from typing import Any, Final

from pygments.lexers.javascript import JavascriptLexer, TypeScriptLexer
from pygments.token import Token

__stops__ = "anywhere"

MAX_LENGTH: Final = 2 * 2**20  # A longer source would take many seconds, and stays plain.
# A style is its index here, plus one. source.js has their class names.
_STYLES: Final = (Token.Comment, Token.Keyword, Token.Operator.Word, Token.String, Token.Number)


def style_runs(name: str, text: str) -> list[int]:
    """A style and a length, for each run of characters in turn."""
    if len(text) > MAX_LENGTH:
        return []
    is_typed = name.endswith((".ts", ".mts", ".cts", ".tsx"))
    lexer = TypeScriptLexer() if is_typed else JavascriptLexer()
    tokens = lexer.get_tokens_unprocessed(text + "\n")  # A line comment has to end.
    runs = groupby(tokens, lambda token: _style(token[1]))
    return [n for style, run in runs for n in (style, sum(len(token[2]) for token in run))]


def _style(kind: Any) -> int:
    return next((number for number, each in enumerate(_STYLES, 1) if kind in each), 0)
