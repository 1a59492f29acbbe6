"""The exceptions, in the module that PyExecJS's tracebacks name."""

__stops__ = "in calls"


class Error(Exception):
    pass


class RuntimeError(Error):
    pass


class RuntimeUnavailableError(RuntimeError):
    pass


class ProcessExitedWithNonZeroStatus(RuntimeError):
    """The script called `process.exit`. `stdout` and `stderr` are what it had printed."""

    def __init__(self, status: int, stdout: str, stderr: str) -> None:
        super().__init__(status, stdout, stderr)
        self.status, self.stdout, self.stderr = status, stdout, stderr


class ProgramError(Error):
    """The script threw, or does not parse."""
