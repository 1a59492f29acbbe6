"""The call that a stepping compile makes before each statement, with the variables in scope."""

from __future__ import annotations

from collections.abc import Iterator

from shapeling.syntax.scopes import UNKNOWN, Mode, Scope

from . import variables
from .state import Lowering, Step, statement

__stops__ = "anywhere"

_UNSEEN = (Mode.HIDDEN, Mode.PRIVATE_NAME, Mode.ARGUMENTS, Mode.IMPORT)


@statement(Step)
def step(g: Lowering, node: Step) -> None:
    slot = g.recorded("step", node.start, node.end, tuple(_visible(g, node.start)))
    g.emit("{}(locals(), {})", slot, variables.context_of(g, g.scope))


def _visible(g: Lowering, offset: int) -> Iterator[tuple[str, str, int, int]]:
    """Innermost first: a name, its local, and else how far out its context is and its slot."""
    scope: Scope | None = g.scope
    is_own = True
    while scope is not None:
        hops = g.layout.context_depth(g.scope) - g.layout.context_depth(scope)
        for name, variable in scope.variables.items():
            if variable.mode in _UNSEEN and name != "this":
                continue
            if variable.slot:
                yield name, "", hops, variable.slot
            elif is_own and not offset < variable.initialized_at < UNKNOWN:
                yield name, g.layout.local_name(variable), 0, 0
        is_own, scope = is_own and scope is not g.node.scope, scope.outer
