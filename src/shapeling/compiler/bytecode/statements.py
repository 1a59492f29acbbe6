"""Statements other than loops."""

from __future__ import annotations

from collections.abc import Sequence

from shapeling.runtime.interpreter.activations import Op
from shapeling.syntax import nodes

from ..analysis.labels import split_labels
from ..output import Loop
from . import variables
from .assignments import assigned_value, bind, discard
from .builder import HOLE, UNDEFINED, Builder, NeedsCompiling, constant, sequence, statement
from .closures import instantiate_functions

__stops__ = "anywhere"


def reset_completion(b: Builder, op: Op) -> Op:
    return sequence([("set_local", "completion", UNDEFINED), op]) if b.has_completion else op


def statement_list(b: Builder, body: Sequence[nodes.Statement]) -> list[Op]:
    return [op for op in map(b.statement, body) if op is not HOLE]


@statement(nodes.Block)
def block(b: Builder, node: nodes.Block) -> Op:
    def build() -> list[Op]:
        return instantiate_functions(b, node.scope) + statement_list(b, node.body)

    return sequence(variables.in_scope(b, node.scope, build))


@statement(nodes.Empty)
def empty(b: Builder, node: nodes.Empty) -> Op:
    return HOLE


@statement(nodes.ExpressionStatement)
def expression_statement(b: Builder, node: nodes.ExpressionStatement) -> Op:
    if b.has_completion:
        return "set_local", "completion", b.value(node.expression)
    return discard(b, node.expression)


def initializes(node: nodes.VariableDeclaration) -> bool:
    if node.kind.endswith("using"):
        raise NeedsCompiling
    return node.kind != "var"


@statement(nodes.VariableDeclaration)
def variable_declaration(b: Builder, node: nodes.VariableDeclaration) -> Op:
    is_lexical = initializes(node)
    ops = []
    for each in node.declarations:

        def fetch(each: nodes.Element = each) -> Op:
            if each.initializer is None:
                return UNDEFINED
            return assigned_value(b, each.target, each.initializer)

        if each.initializer is not None or is_lexical:
            ops.append(bind(b, each.target, fetch, is_lexical, None, each.initializer))
    return sequence(ops) if ops else HOLE


@statement(nodes.If)
def if_statement(b: Builder, node: nodes.If) -> Op:
    test, consequent = b.value(node.test), b.branch(b.statement, node.consequent)
    alternate = (None, 0) if node.alternate is None else b.branch(b.statement, node.alternate)
    return reset_completion(b, ("if", test, *consequent, *alternate))


@statement(nodes.Labelled)
def labelled(b: Builder, node: nodes.Labelled) -> Op:
    labels, body = split_labels(node)
    if isinstance(body, Loop):
        b.labels[body] = labels
        return b.statement(body)
    return "labelled", jumps_to("break", labels), b.statement(body)


def jumps_to(kind: str, labels: Sequence[str | None]) -> tuple[str, ...]:
    """Spelled as a compiled loop spells the jump by which it leaves."""
    return tuple([f"{kind} {label}" if label else kind for label in labels])


@statement(nodes.Break)
def break_statement(b: Builder, node: nodes.Break) -> Op:
    return constant(jumps_to("break", [node.label]))


@statement(nodes.Continue)
def continue_statement(b: Builder, node: nodes.Continue) -> Op:
    return constant(jumps_to("continue", [node.label]))


@statement(nodes.Return)
def return_statement(b: Builder, node: nodes.Return) -> Op:
    return "return", UNDEFINED if node.argument is None else b.value(node.argument)


@statement(nodes.Throw)
def throw(b: Builder, node: nodes.Throw) -> Op:
    value = b.value(node.argument)
    b.position = node.start
    return "throw", value, node.start


@statement(nodes.With)
def with_statement(b: Builder, node: nodes.With) -> Op:
    raise NeedsCompiling


@statement(nodes.Try)
def try_statement(b: Builder, node: nodes.Try) -> Op:
    if node.finalizer is None:
        return reset_completion(b, _try_catch(b, node))
    b.handlers += 1
    body = _try_catch(b, node)
    b.handlers -= 1
    if not b.has_completion:
        return "try_finally", body, b.statement(node.finalizer)
    save, saved = b.save(("local", "completion"))
    finalizer = reset_completion(b, b.statement(node.finalizer))
    finalizer = sequence([save, finalizer, ("set_local", "completion", saved)])
    return reset_completion(b, ("try_finally", body, finalizer))


def _try_catch(b: Builder, node: nodes.Try) -> Op:
    handler = node.handler
    if handler is None:
        return b.statement(node.block)
    b.handlers += 1
    body = b.statement(node.block)
    b.handlers -= 1
    caught = handler.param and b.temporary()

    def build() -> list[Op]:
        ops = [bind(b, handler.param, lambda: ("local", caught), True)] if handler.param else []
        return [*ops, reset_completion(b, b.statement(handler.body))]

    def in_scope(handler: nodes.Catch) -> Op:
        return sequence(variables.in_scope(b, handler.scope, build))

    return "try_catch", body, caught, *b.branch(in_scope, handler)


@statement(nodes.Switch)
def switch(b: Builder, node: nodes.Switch) -> Op:
    evaluate, value = b.save(b.value(node.discriminant))

    def build() -> list[Op]:
        return [*instantiate_functions(b, node.scope), _cases(b, node.cases, value)]

    return reset_completion(b, sequence([evaluate, *variables.in_scope(b, node.scope, build)]))


def _cases(b: Builder, cases: list[nodes.Case], value: Op) -> Op:
    default = len(cases)
    table: dict[object, int] = {}
    tests: list[tuple[int, Op]] = []
    for index, case in enumerate(cases):
        if case.test is None:
            default = index
            continue
        test = b.value(case.test)
        if not tests and test[0] == "constant" and type(test[1]) in (int, str):
            table.setdefault(test[1], index)
        else:
            tests.append((index, test))

    def body_of(case: nodes.Case) -> Op:
        return sequence(statement_list(b, case.body))

    branches = [b.branch(body_of, case) for case in cases]
    bodies, weights = zip(*branches, strict=True) if branches else ((), ())
    return "switch", value, table, tuple(tests), default, bodies, weights
