"""A context that says what is in scope before each statement, as the playground shows it."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, NamedTuple

from shapeling.compiler import Compiler
from shapeling.objects.values import Value
from shapeling.runtime.functions.closures import SharedFunctionInfo

from .context import Context
from .v8_model.recording import RecordingCompiler

__stops__ = "anywhere"


class Step(NamedTuple):
    """A statement that is about to run."""

    shared: SharedFunctionInfo
    start: int
    end: int
    variables: dict[str, Value]  # From the innermost out, but for the globals.


class SteppingContext(Context):
    """`on_step` runs as a part of the engine: it may look at values, but must run no script."""

    def __init__(self, on_step: Callable[[Step], None], **options: Any) -> None:
        self._on_step = on_step
        super().__init__(**options)

    def _create_compiler(self, **options: Any) -> Compiler:
        return _SteppingCompiler(self._on_step, natives=True, **options)


class _SteppingCompiler(RecordingCompiler):
    def __init__(self, on_step: Callable[[Step], None], **options: Any) -> None:
        super().__init__("stepping", **options)
        self.on_step = on_step

    def create_recorder(self, shared: SharedFunctionInfo, helper: str, *details: Any) -> object:
        if helper == "step":
            return _StepSlot(self.on_step, shared, *details)
        return super().create_recorder(shared, helper, *details)


class _StepSlot(NamedTuple):
    on_step: Callable[[Step], None]
    shared: SharedFunctionInfo
    start: int
    end: int
    places: tuple[tuple[str, str, int, int], ...]

    def run(self, frame: dict[str, Any], innermost: Any) -> None:
        variables: dict[str, Value] = {}
        for name, local, hops, slot in self.places:
            context = innermost
            for _ in range(hops):
                context = context[0]
            if (value := frame.get(local) if local else context[slot]) is not None:
                variables.setdefault(name, value)
        self.on_step(Step(self.shared, self.start, self.end, variables))
