"""The exceptions that script code raises in Python."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, Self

__stops__ = "anywhere"


class JSError(Exception):
    """A value that a script threw and did not catch.

    `value` is that value, converted like any result. `name` is empty if it has none. `filename`,
    `line` and `column` say where the error was made, or where another value was thrown.
    `cause` and `errors` are the thrown object's, as JSErrors too.

    In a pickle, `value` becomes plain data, or None if it holds something like a function, and
    `__cause__` is kept if it pickles.
    """

    __module__ = "shapeling"

    promise: Any = None  # Set if the error is reported as this promise's unhandled rejection.
    filename: str | None = None
    line: int | None = None
    column: int | None = None
    cause: JSError | None = None
    errors: Sequence[JSError] = ()

    def __init__(self, name: str, message: str, stack: str = "", value: Any = None) -> None:
        super().__init__(name, message)
        self.name = name
        self.message = message
        self.stack = stack
        self.value = value

    @property
    def _header(self) -> str:
        return ": ".join(part for part in (self.name, self.message) if part)

    def __str__(self) -> str:
        # A script may change the message after the stack was taken, or the stack itself.
        _, separator, frames = self.stack.removeprefix(self._header).partition("\n    at ")
        inner = [f"[errors][{index}]: {each}" for index, each in enumerate(self.errors)]
        if self.cause is not None:
            inner.append(f"[cause]: {self.cause}")
        indented = (f"\n{each}".replace("\n", "\n  ") for each in inner)
        return "".join((self._header, separator, frames, *indented))

    def __reduce__(self) -> tuple[Any, ...]:
        state = {**vars(self), "value": _picklable(self.value)}
        state.pop("promise", None)
        state["__cause__"] = _picklable(self.__cause__)
        return type(self), (self.name, self.message), state


class JSSyntaxError(JSError):
    """Source text that does not parse. `line` and `column` count from 1."""

    __module__ = "shapeling"

    filename: str
    line: int
    column: int

    def __str__(self) -> str:
        return self.stack or super().__str__()


class ExitError(JSError):
    """A script called `process.exit`, with this `code`. What it had yet to do is dropped."""

    __module__ = "shapeling"

    code: int


def exit_error(code: int) -> ExitError:
    error = ExitError("ExitError", f"the script called process.exit({code})")
    error.code = code
    return error


class ScriptStack(Exception):
    """The `__cause__` of a `LimitError`, by which a traceback shows where the script was."""


class LimitError(Exception):
    """A script was stopped from outside. None of its `catch` or `finally` blocks ran.

    `stack` is the JavaScript stack where it was stopped, and is empty if no script was running.
    """

    __module__ = "shapeling"

    stack = ""

    def _stopped_at(self, frames: str) -> Self:
        """`frames` has a line for each, after a line break."""
        if frames:
            self.stack = f"{type(self).__name__}: {self}{frames}"
            self.__cause__ = ScriptStack(f"the script was stopped{frames}")
        return self

    @property
    def _frames(self) -> str:
        return "".join(self.stack.partition("\n")[1:])

    def __setstate__(self, state: dict[str, Any] | None) -> None:
        super().__setstate__(state)
        self._stopped_at(self._frames)


class TimeLimitError(LimitError):
    """A call took longer than `time_limit`."""

    __module__ = "shapeling"


class MemoryLimitError(LimitError):
    """A script wanted more than `memory_limit`."""

    __module__ = "shapeling"


class InterruptError(LimitError):
    """`interrupt()` was called."""

    __module__ = "shapeling"


def time_limit_error(seconds: float | None) -> TimeLimitError:
    return TimeLimitError(f"the time limit of {seconds:g} s was exceeded")


def memory_limit_error(size: int | None) -> MemoryLimitError:
    return MemoryLimitError(f"the memory limit of {(size or 0) / 2**20:g} MiB was exceeded")


def interrupt_error() -> InterruptError:
    return InterruptError("the script was interrupted")


def _picklable(value: Any) -> Any:
    import pickle

    try:
        plain = value.to_python() if hasattr(value, "to_python") else value
        pickle.loads(pickle.dumps(plain))
    except Exception:  # A callback's exception can be of any class, and fail in any way.
        return None
    return plain
