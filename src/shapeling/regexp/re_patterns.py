"""Pieces of the engine's own `re` patterns, for those that read a script's text."""

__stops__ = "anywhere"


def any_number_of(pattern: str) -> str:
    """`(?:pattern)*` with no backtracking, for which `re` would keep 100 bytes or more each time.

    The empty option is for CPython before 3.11.5, which keeps what a failed iteration has read.
    """
    return f"(?:{pattern}|)*+"
