"""The parser's view of the text: one current token, read on demand."""

from __future__ import annotations

import re
from typing import Any

from .source import LINE_BREAK, ParseError, Source
from .tokens import (
    END,
    ESCAPED_NAME,
    FIXED_TOKENS,
    INVALID_TOKEN,
    REST_OF_LINE,
    TOKEN,
    Token,
    TokenError,
    read_token,
    source_urls,
)

__stops__ = "anywhere"


class Tokenizer:
    """Takes `/` and a backquote for punctuators; the parser rescans where they open literals."""

    def __init__(self, source: Source, is_module: bool, span: range | None = None) -> None:
        self.source = source
        self.is_module = is_module
        self.type = END
        self.value: Any = ""
        self.raw = ""  # As written, so that an escaped word never equals a contextual keyword.
        self.start = self.end = 0
        self.last_end = 0  # Where the token before this one ends.
        self.source_url = ""
        self._seeks_url = span is None and "sourceURL=" in source.text
        self._known = FIXED_TOKENS.copy()
        self._limit = span.stop if span else len(source.text)
        if span:
            self._scan_from(span.start)
        else:
            self._scan_from(self._line_end(0) if source.text.startswith("#!") else 0)
        self.advance()

    def advance(self) -> None:
        self.last_end = self.end
        match = self._next_match()
        self.start, self.end = match.span(1)
        self.raw = raw = match[1]
        self.type, self.value = self._known.get(raw) or self._read_new_token()

    def resume_at(self, offset: int) -> None:
        """Moves past a literal that ends at `offset`."""
        self.end = offset
        self._scan_from(offset)
        self.advance()

    def peek(self, distance: int = 1) -> tuple[str, str, bool]:
        """A later token's type and text, and whether it is on the same line as this one."""
        saved = self.type, self.value, self.raw, self.start, self.end, self.last_end
        end = self.end
        for _ in range(distance):
            if self.type != END:
                self.advance()
        result = self.type, self.raw, not LINE_BREAK.search(self.source.text, end, self.start)
        self.type, self.value, self.raw, self.start, self.end, self.last_end = saved
        self._scan_from(end)
        return result

    def newline_before(self) -> bool:
        return LINE_BREAK.search(self.source.text, self.last_end, self.start) is not None

    def error(self, message: str, offset: int | None = None) -> ParseError:
        return ParseError(message, self.source, self.start if offset is None else offset)

    def _scan_from(self, offset: int) -> None:
        matches = TOKEN.finditer(self.source.text, offset, self._limit)
        self._next_match = (map(self._note_url, matches) if self._seeks_url else matches).__next__

    def _note_url(self, match: re.Match[str]) -> re.Match[str]:
        """Looks through the comments before a token."""
        if match.start(1) - match.start() > len("sourceURL="):
            for url in source_urls(self.source.text[match.start() : match.start(1)]):
                self.source_url = url
        return match

    def _line_end(self, offset: int) -> int:
        match = REST_OF_LINE.match(self.source.text, offset)
        assert match
        return match.end()

    def _read_new_token(self) -> Token:
        while self.raw in ("<!--", "-->"):
            opens = self.raw == "<!--"
            if not opens and self.last_end and not self.newline_before():
                return self._cut_to("--")
            if self.is_module:
                raise self.error("HTML comments are not allowed in modules")
            # https://tc39.es/ecma262/#sec-html-like-comments
            self._scan_from(self._line_end(self.end))
            match = self._next_match()
            self.start, self.end = match.span(1)
            self.raw = match[1]
        if self.raw in self._known:
            return self._known[self.raw]
        if self.raw == "/*":
            raise self.error(INVALID_TOKEN)
        if self.raw.endswith("\\u"):
            # `TOKEN` stops a name at the brace of `\u{...}`.
            name = re.compile(ESCAPED_NAME).match(self.source.text, self.start)
            if name and name.end() > self.end:
                return self._cut_to(name[0])
        return self._read(self.raw)

    def _cut_to(self, raw: str) -> Token:
        self.raw = raw
        self.end = self.start + len(raw)
        self._scan_from(self.end)
        return self._known.get(raw) or self._read(raw)

    def _read(self, raw: str) -> Token:
        try:
            token = self._known[raw] = read_token(raw)
        except TokenError as error:
            raise self.error(error.message, self.start + error.index) from None
        return token
