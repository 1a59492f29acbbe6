"""What can be said of a pattern without its parser, which a cached one never needs."""

__stops__ = "anywhere"

MAX_CACHED_SOURCE = 2000

_FLAGS = frozenset("dgimsuvy")


class RegExpSyntaxError(Exception):
    """A malformed pattern or flags. The message is V8's."""


def are_valid_flags(flags: str) -> bool:
    letters = set(flags)
    return len(letters) == len(flags) and letters <= _FLAGS and not letters >= {"u", "v"}
