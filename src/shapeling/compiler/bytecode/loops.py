"""Loops. Compiled code may take one over at the start of an iteration."""

from __future__ import annotations

from collections.abc import Callable
from typing import Final

from shapeling.runtime.interpreter.activations import Op
from shapeling.syntax import nodes
from shapeling.syntax.scopes import Mode

from ..analysis.frames import iteration_names
from ..output import Loop, LoopPlace
from . import variables
from .assignments import bind, discard
from .builder import REALM, Builder, NeedsCompiling, choice, constant, sequence, statement
from .statements import initializes, jumps_to, reset_completion

__stops__ = "anywhere"

_ALWAYS: Final = constant(True)


def _loop(b: Builder, node: Loop, build: Callable[[], tuple[Op, Op, Op | None]]) -> Op:
    """`build` gives the test, the body, and what leads from where `continue` goes to the test."""
    labels = b.labels.get(node, ())
    b.linked_nodes.loops[node.start] = LoopPlace(node, b.scope, labels, b.handlers > 0)
    size, start = b.size, len(b.accesses)
    parts, weight = b.branch(lambda _: build(), node)
    first_accesses = {op[1]: op[0] for op in reversed(b.accesses[start:])}
    reads = [name for name, access in first_accesses.items() if access == "local"]
    b.position = node.start
    jumps = (jumps_to("break", (None, *labels)), jumps_to("continue", (None, *labels)))
    site = (b.slot("loop", node.start), node.start, tuple(reads))
    return reset_completion(b, ("loop", *parts, *jumps, weight + 2, b.size - size, *site))


@statement(nodes.While)
def while_statement(b: Builder, node: nodes.While) -> Op:
    return _loop(b, node, lambda: (b.value(node.test), b.statement(node.body), None))


@statement(nodes.DoWhile)
def do_while(b: Builder, node: nodes.DoWhile) -> Op:
    def build() -> tuple[Op, Op, Op]:
        body = b.statement(node.body)
        return _ALWAYS, body, choice(("not", b.value(node.test)), constant(("break",)))

    return _loop(b, node, build)


@statement(nodes.For)
def for_statement(b: Builder, node: nodes.For) -> Op:
    def iteration() -> tuple[Op, Op, Op | None]:
        test = _ALWAYS if node.test is None else b.value(node.test)
        body = b.statement(node.body)
        step = _copy_context(b, node) + ([discard(b, node.update)] if node.update else [])
        return test, body, sequence(step) if step else None

    def build() -> list[Op]:
        ops = []
        if isinstance(node.init, nodes.Statement):
            ops.append(b.statement(node.init))
        elif node.init is not None:
            ops.append(discard(b, node.init))
        return [*ops, *_copy_context(b, node), _loop(b, node, iteration)]

    return sequence(variables.in_scope(b, node.scope, build))


def _copy_context(b: Builder, node: nodes.For) -> list[Op]:
    scope = node.scope
    if scope and any(each.slot and each.mode is Mode.LET for each in scope.variables.values()):
        return [("copy_context", variables.context_name(b, scope))]
    return []


@statement(nodes.ForEach)
def for_each(b: Builder, node: nodes.ForEach) -> Op:
    left = node.left
    if isinstance(left, nodes.VariableDeclaration) and left.declarations[0].initializer:
        raise NeedsCompiling
    subject = sequence(variables.in_scope(b, node.scope, lambda: [b.value(node.subject)]))
    position = b.position = nodes.position_of(node.subject)
    state, item = iteration_names(node), b.temporary()
    target = left.declarations[0].target if isinstance(left, nodes.VariableDeclaration) else left
    is_lexical = isinstance(left, nodes.VariableDeclaration) and initializes(left)

    def body() -> list[Op]:
        return [bind(b, target, lambda: ("local", item), is_lexical), b.statement(node.body)]

    def iteration() -> tuple[Op, Op, None]:
        b.position = target.start
        step = ("next_key", state[0]) if node.kind == "in" else ("next_value", state)
        return (*step, item, target.start), sequence(variables.in_scope(b, node.scope, body)), None

    if node.kind == "of":
        return "for_of", state, subject, _loop(b, node, iteration), node.start, position
    keys = ("set_local", state[0], b.runtime("enumerate_keys", REALM, subject))
    return sequence([keys, _loop(b, node, iteration)])
