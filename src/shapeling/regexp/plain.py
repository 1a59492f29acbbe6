"""Patterns that are only text to look for. They take no parser."""

__stops__ = "anywhere"

_MAX_LENGTH = 2000
_SYNTAX_CHARACTERS = frozenset("^$.*+?()[]{}|")


def plain_text(source: str) -> str | None:
    """The text, if the pattern is evidently made of characters that stand for themselves."""
    if len(source) > _MAX_LENGTH:
        return None
    first, *escaped = source.split("\\")
    if not _SYNTAX_CHARACTERS.isdisjoint(first):
        return None
    for part in escaped:
        if part[:1] != "/" and part[:1] not in _SYNTAX_CHARACTERS:
            return None
        if not _SYNTAX_CHARACTERS.isdisjoint(part[1:]):
            return None
    return first + "".join(escaped)


def exact_text(source: str, flags: str) -> str | None:
    """The one ASCII text that the pattern matches, if it is plain and that is not empty."""
    text = plain_text(source) if source.isascii() else None
    return text if text and ("i" not in flags or text.lower() == text.upper()) else None
