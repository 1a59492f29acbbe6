"""The exceptions, where mini-racer has them. Each holds only text, so that it pickles."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager

import shapeling

from .._shared import describe

__stops__ = "in calls"


class MiniRacerBaseException(Exception):
    pass


class WrongReturnTypeException(MiniRacerBaseException):
    """`execute` or `call` got a value that JSON cannot hold."""


class JSPromiseError(MiniRacerBaseException):
    """A promise was rejected."""

    def __init__(self, reason: str) -> None:
        super().__init__(reason)
        self.reason = reason

    def __str__(self) -> str:
        return f"JavaScript rejected promise with reason: {self.reason}"


class JSArrayIndexError(IndexError, MiniRacerBaseException):
    pass


class JSEvalException(MiniRacerBaseException):
    """The script threw, or was stopped."""


class JSParseException(JSEvalException):
    pass


class JSTimeoutException(JSEvalException, TimeoutError):
    pass


class JSOOMException(JSEvalException):
    pass


class JSKeyError(JSEvalException, KeyError):
    pass


class JSValueError(JSEvalException, ValueError):
    """An object of another context was passed."""


@contextmanager
def translate_errors() -> Iterator[None]:
    try:
        yield
    except shapeling.TimeLimitError as error:
        raise JSTimeoutException("JavaScript was terminated by timeout") from error
    except shapeling.MemoryLimitError as error:
        raise JSOOMException("JavaScript memory limit reached") from error
    except shapeling.JSSyntaxError as error:
        raise JSParseException(describe(error)) from error
    except shapeling.JSError as error:
        raise JSEvalException(describe(error)) from error
