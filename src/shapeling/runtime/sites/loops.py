"""Where a long-running loop leaves unoptimised code for a replacement."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from shapeling.objects import feedback as seen
from shapeling.objects.feedback import Site

if TYPE_CHECKING:
    from ..functions.closures import Entry, SharedFunctionInfo

__stops__ = "anywhere"


class LoopSite(Site):
    """The slot of a loop that can be replaced, with the replacement that it has so far."""

    __slots__ = ("compilations", "offset", "reads", "replacements", "shared")

    def __init__(self, shared: SharedFunctionInfo, offset: int, reads: tuple[str, ...]) -> None:
        super().__init__(shared.feedback)
        self.shared = shared
        self.offset = offset
        self.reads = reads  # The locals that the loop takes in. It is compiled for their types.
        # For each way into the function: the compiler's output, and the replacement made of it.
        self.replacements: dict[Entry, tuple[Any, Callable[..., Any]]] = {}
        self.compilations = 0

    def enter(self) -> None:
        self.record(seen.OTHER)

    def replacement_for(self, frame: dict[str, Any]) -> Callable[..., Any]:
        return self.shared.realm.compiler.compile_loop(self, frame)

    def run(self, frame: dict[str, Any]) -> Any:
        """Finish the loop, from the caller's locals. Returns the locals that it ends with."""
        # It lacks a local whose only store it has optimised away, such as `n = +n`.
        return frame | self.replacement_for(frame)(frame, frame["callee"])
