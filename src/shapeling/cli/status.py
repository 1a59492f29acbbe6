"""Exit statuses."""

from typing import Final

__stops__ = "in calls"

SUCCESS: Final = 0
UNCAUGHT: Final = 1
FAILURE: Final = 1  # Of a command that runs no script.
USAGE: Final = 2
LIMIT: Final = 3
# What a shell reports for a process that SIGINT or SIGPIPE ended.
INTERRUPTED: Final = 130
BROKEN_PIPE: Final = 141


class UsageError(Exception):
    """Bad usage, or a file that cannot be read."""


class OutputError(BaseException):
    """Standard output or error failed. No script can catch this, or it could print for ever."""

    def __init__(self, reason: OSError) -> None:
        self.reason = reason
