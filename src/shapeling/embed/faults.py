"""Python exceptions that escape the engine. Each is a bug in Shapeling, not in the script."""

from __future__ import annotations

import os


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
