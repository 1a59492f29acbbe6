"""The exceptions. Each holds only text, so that it pickles."""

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
