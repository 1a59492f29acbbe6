"""Tells an exception that one of the host's signal handlers has raised in the engine's code."""

from __future__ import annotations

from itertools import pairwise
from types import FrameType
from typing import Final

__stops__ = "anywhere"

_CO_VARARGS: Final = 4


def is_from_signal_handler(error: BaseException) -> bool:
    """Whether a signal handler raised this exception.

    A handler's frame is the one that was passed a number and the frame below it.
    """
    traceback = error.__traceback__
    while traceback is not None and (traceback := traceback.tb_next) is not None:
        below = traceback.tb_frame.f_back  # The traceback may lack it, if it is importlib's.
        for number, frame in pairwise(_arguments(traceback.tb_frame)):
            if frame is below is not None and type(number) is int:
                return True
    return False


def raise_if_from_handler(error: BaseException) -> None:
    """Raise the exception again if a signal handler raised it.

    Call before dropping an OSError: a handler's TimeoutError is one too.
    """
    if is_from_signal_handler(error):
        raise error


def _arguments(frame: FrameType) -> list[object]:
    code, variables = frame.f_code, frame.f_locals
    arguments = [variables.get(name) for name in code.co_varnames[: code.co_argcount]]
    if code.co_flags & _CO_VARARGS:
        rest = variables.get(code.co_varnames[code.co_argcount + code.co_kwonlyargcount])
        arguments += rest if type(rest) is tuple else ()
    return arguments
