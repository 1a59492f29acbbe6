"""A JavaScript throw is a Python exception.

Catch `ABRUPT`, and get the value with `thrown_value`. Anything else is the host's
business, and passes through scripts without running a `catch` or a `finally`.
"""

from __future__ import annotations

from typing import Final

from shapeling.objects.values import Value

__stops__ = "anywhere"


class Throw(Exception):
    def __init__(self, value: Value) -> None:
        self.value = value


class PendingError(Exception):
    """An error that has no object yet.

    Whoever catches it makes one, and finds the realm and the stack in the traceback. That is why
    abstract operations need no realm in order to throw.
    """

    def __init__(self, kind: str, message: str) -> None:
        self.kind = kind
        self.message = message


class GeneratorReturn(BaseException):
    """Thrown into a suspended generator by its `return` method. Only `finally` sees it."""

    def __init__(self, value: Value) -> None:
        self.value = value


ABRUPT: Final = (Throw, PendingError, RecursionError, MemoryError)
UNWINDING: Final = (*ABRUPT, GeneratorReturn)


def type_error(message: str) -> PendingError:
    return PendingError("TypeError", message)


def range_error(message: str) -> PendingError:
    return PendingError("RangeError", message)


def reference_error(message: str) -> PendingError:
    return PendingError("ReferenceError", message)


def syntax_error(message: str) -> PendingError:
    return PendingError("SyntaxError", message)


def uri_error(message: str) -> PendingError:
    return PendingError("URIError", message)
