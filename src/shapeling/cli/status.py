"""Exit statuses."""

from typing import Final

SUCCESS: Final = 0
UNCAUGHT: Final = 1
USAGE: Final = 2
# What a shell reports for a process that SIGINT or SIGPIPE ended.
INTERRUPTED: Final = 130
BROKEN_PIPE: Final = 141


class UsageError(Exception):
    """Bad usage, or a file that cannot be read."""
