"""Python exceptions that escape the engine. Each is a bug in Shapeling, unless it is the host's."""

from __future__ import annotations

import os
import sys

from shapeling.limits.cpython.signals import is_from_signal_handler

__stops__ = "anywhere"


def is_the_hosts(error: BaseException) -> bool:
    """Whether it was thrown into the engine, by a signal handler or from another thread."""
    package = str(type(error).__module__).partition(".")[0]
    is_foreign = package != "shapeling" and package not in sys.stdlib_module_names
    return is_foreign or is_from_signal_handler(error)


def describe_fault(error: BaseException) -> str:
    """The exception and the innermost place that it came from, on one line."""
    summary = f"{type(error).__name__}: {error}"
    traceback = error.__traceback__
    if traceback is None:
        return summary
    while traceback.tb_next is not None:
        traceback = traceback.tb_next
    file = traceback.tb_frame.f_code.co_filename.rpartition(f"{os.sep}shapeling{os.sep}")[2]
    return f"{summary} (at {file}:{traceback.tb_lineno})"
