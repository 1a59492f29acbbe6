"""Statements other than loops."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Final

from shapeling.codegen import bounds
from shapeling.codegen.code import NONE, Code, assign, literal, py, when
from shapeling.runtime.sites import links
from shapeling.syntax import nodes

from ..analysis.inference import Flow, forget_written, merge
from ..analysis.labels import split_labels
from ..output import Loop
from . import variables
from .closures import instantiate_functions
from .comparisons import strictly_equal
from .control import RETURN, Jump, JumpTarget, breakable, emit_jump, with_cleanup
from .expressions import discard
from .field_runs import lower_field_run
from .operands import COMPLETION, THIS, UNDEFINED, Operand
from .patterns import bind
from .references import assigned_value
from .state import Lowering, statement

__stops__ = "anywhere"

MIN_TABLE_CASES: Final = 4


def reset_completion(g: Lowering) -> None:
    if g.has_completion:
        g.assign(COMPLETION, UNDEFINED)


def statement_list(g: Lowering, body: Sequence[nodes.Statement], disposes: bool = True) -> None:
    # The fewer Python frames a block takes, the deeper blocks can nest.
    if disposes and _using_kinds(body):
        with_disposal(g, body, lambda: statement_list(g, body, disposes=False))
        return
    run_end = 0
    for index, node in enumerate(body):
        if index >= run_end:
            run_end = index + lower_field_run(g, body, index)
            if index == run_end:
                g.statement(node)


def _using_kinds(body: Sequence[nodes.Node | None]) -> set[str]:
    kinds = {node.kind for node in body if isinstance(node, nodes.VariableDeclaration)}
    return {"using", "await using"} & kinds


def with_disposal(
    g: Lowering, body: Sequence[nodes.Node | None], lower: Callable[[], None]
) -> None:
    """Lower some code, and then dispose of what the `using` declarations in `body` hold."""
    if not (kinds := _using_kinds(body)):
        lower()
        return
    outer = g.disposal
    g.disposal = stack = g.compute("DisposeCapability()")
    dispose = py("yield from {}.dispose_async" if "await using" in kinds else "{}.dispose", stack)
    with_cleanup(g, lower, lambda error: g.emit("{}(realm, {})", dispose, error))
    g.disposal = outer


@statement(nodes.Block)
def block(g: Lowering, node: nodes.Block) -> None:
    with variables.in_scope(g, node.scope):
        if node.scope is not None:
            instantiate_functions(g, node.scope)
        statement_list(g, node.body)


@statement(nodes.Empty)
def empty(g: Lowering, node: nodes.Empty) -> None:
    pass


@statement(nodes.ExpressionStatement)
def expression_statement(g: Lowering, node: nodes.ExpressionStatement) -> None:
    if g.has_completion:
        g.assign(COMPLETION, g.value(node.expression))
    else:
        discard(g, node.expression)


def declare(
    g: Lowering,
    kind: nodes.DeclarationKind,
    target: nodes.Target,
    fetch: Callable[[], Operand],
    source: nodes.Expression | None = None,
) -> None:
    def fetch_resource() -> Operand:
        value = g.atom(fetch())
        assert g.disposal is not None
        g.emit("{}.add(realm, {}, {})", g.disposal, value, kind == "await using")
        return value

    bind(
        g, target, fetch_resource if kind.endswith("using") else fetch, kind != "var", None, source
    )


@statement(nodes.VariableDeclaration)
def variable_declaration(g: Lowering, node: nodes.VariableDeclaration) -> None:
    temporaries = g.temporaries
    for each in node.declarations:

        def fetch(each: nodes.Element = each) -> Operand:
            if each.initializer is None:
                return UNDEFINED
            return assigned_value(g, each.target, each.initializer)

        if each.initializer is not None or node.kind != "var":
            declare(g, node.kind, each.target, fetch, each.initializer)
        g.temporaries = temporaries


@statement(nodes.If)
def if_statement(g: Lowering, node: nodes.If) -> None:
    reset_completion(g)
    chain = [node]
    while isinstance(chain[-1].alternate, nodes.If):
        chain.append(chain[-1].alternate)
    if len(chain) > bounds.MAX_NESTED_BRANCHES:
        _flat_chain(g, chain)
        return
    test = g.condition(node.test)
    before = g.flow
    with g.if_(test):
        g.statement(node.consequent)
    after, g.flow = g.flow, before
    if node.alternate is not None:
        with g.else_():
            g.statement(node.alternate)
    g.flow = merge(after, g.flow)


def _flat_chain(g: Lowering, chain: list[nodes.If]) -> None:
    label = f"if {chain[0].start}"  # No script's label has a space in it.
    temporaries = g.temporaries
    with breakable(g, JumpTarget("block", (label,))):
        for branch in chain:
            test = g.condition(branch.test)
            before = g.flow
            with g.if_(test):
                g.statement(branch.consequent)
                emit_jump(g, Jump("break", label))
            g.flow, g.temporaries = before, temporaries
        if chain[-1].alternate is not None:
            g.statement(chain[-1].alternate)


@statement(nodes.Labelled)
def labelled(g: Lowering, node: nodes.Labelled) -> None:
    labels, body = split_labels(node)
    if isinstance(body, Loop):
        g.labels[body] = labels
        g.statement(body)
    else:
        with breakable(g, JumpTarget("block", labels)):
            g.statement(body)


@statement(nodes.Break)
def break_statement(g: Lowering, node: nodes.Break) -> None:
    emit_jump(g, Jump("break", node.label))


@statement(nodes.Continue)
def continue_statement(g: Lowering, node: nodes.Continue) -> None:
    emit_jump(g, Jump("continue", node.label))


@statement(nodes.Return)
def return_statement(g: Lowering, node: nodes.Return) -> None:
    assert isinstance(g.node, nodes.Function)
    if isinstance(choice := node.argument, nodes.Conditional):
        # Each branch returns for itself, which saves joining them.
        first, second = (
            nodes.Return(node.start, node.end, each)
            for each in (choice.consequent, choice.alternate)
        )
        if not isinstance(choice.alternate, nodes.Conditional):
            if_statement(g, nodes.If(node.start, node.end, choice.test, first, second))
            return
    value = UNDEFINED if node.argument is None else g.value(node.argument)
    if node.argument is not None and g.node.is_async and g.node.is_generator:
        value = g.compute("yield {}", value)
    if g.is_construct and g.node.kind is not nodes.FunctionKind.DERIVED_CONSTRUCTOR:
        value = Operand(py("{0} if isinstance({0}, JSObject) else {1}", g.named(value), THIS))
    emit_jump(g, RETURN, value)


@statement(nodes.Throw)
def throw(g: Lowering, node: nodes.Throw) -> None:
    value = g.value(node.argument)
    g.position = node.start
    g.emit("raise Throw({})", value)
    g.flow = None


@statement(nodes.With)
def with_statement(g: Lowering, node: nodes.With) -> None:
    holder = g.compute("to_object(realm, {})", g.value(node.object))
    reset_completion(g)
    with variables.in_scope(g, node.scope):
        assert node.scope.extension is not None
        variables.initialize(g, node.scope.extension, holder)
        g.statement(node.body)


@statement(nodes.Try)
def try_statement(g: Lowering, node: nodes.Try) -> None:
    reset_completion(g)
    finalizer = node.finalizer
    if finalizer is None:
        _try_catch(g, node)
        return

    def finalize(error: Code) -> None:
        saved = g.compute(COMPLETION) if g.has_completion else None
        reset_completion(g)
        g.statement(finalizer)
        if saved is not None:
            g.assign(COMPLETION, saved)

    with_cleanup(g, lambda: _try_catch(g, node), finalize)


def _try_catch(g: Lowering, node: nodes.Try) -> None:
    handler = node.handler
    if handler is None:
        g.statement(node.block)
        return
    on_throw = forget_written(g.flow, node.block.start, node.block.end)
    caught = g.compute(NONE)
    g.handlers += 1
    with g.try_():
        g.statement(node.block)
    g.handlers -= 1
    # The handler stands outside `except`, or Python would chain every later exception to this.
    value = "undefined" if handler.param is None else "thrown_value(realm, error)"
    g.emit("except ABRUPT as error: {}", assign(caught, value))
    after, g.flow = g.flow, on_throw
    with g.if_("{} is not None", caught), variables.in_scope(g, handler.scope):
        reset_completion(g)
        if handler.param is not None:
            bind(g, handler.param, lambda: caught, initializes=True)
        g.statement(handler.body)
    g.flow = merge(after, g.flow)


@statement(nodes.Switch)
def switch(g: Lowering, node: nodes.Switch) -> None:
    value = g.named(g.value_before(node.discriminant, node.end))
    reset_completion(g)
    with variables.in_scope(g, node.scope):
        if node.scope is not None:
            instantiate_functions(g, node.scope)
        chosen = _choose_case(g, node.cases, value)
        entry = g.flow
        with breakable(g, JumpTarget("switch")) as target:
            if all(case.test is not None for case in node.cases):
                g.emit("if {} == {}: break", chosen, len(node.cases))
                target.break_flow = entry
            # Labels with nothing under them lead where the next one does.
            groups = [(index, case) for index, case in enumerate(node.cases) if case.body]
            if node.cases and not node.cases[-1].body:
                groups.append((len(node.cases) - 1, node.cases[-1]))
            _case_bodies(g, groups, chosen, entry)


def _choose_case(g: Lowering, cases: list[nodes.Case], value: Operand) -> Code:
    """A variable for the index of the case to start at, which is past the end if there is none."""
    default = next((index for index, case in enumerate(cases) if case.test is None), len(cases))
    tests = [(index, case.test) for index, case in enumerate(cases) if case.test is not None]
    table: dict[object, int] = {}
    for index, test in reversed(tests):
        if not isinstance(test, nodes.Constant) or type(test.value) not in (int, float, str):
            break
        table[test.value] = index
    else:
        if len(tests) >= MIN_TABLE_CASES:
            find = g.link(f"cases{cases[0].start}", links.case_table, table)
            code = py("{}({}, {})", find, value, default)
            if 0 in table or 1 in table:
                code = py("{} if type({}) is bool else {}", default, value, code)
            return g.compute(code)
    chosen = g.temporary()
    flow: Flow = None
    with g.loop():
        for index, test in tests:
            temporaries = g.temporaries
            matches = strictly_equal(g, value, g.value(test))
            g.emit(when(matches, "{}; break", assign(chosen, literal(index))))
            g.temporaries, flow = temporaries, merge(flow, g.flow)
        g.emit("{}; break", assign(chosen, literal(default)))
    g.flow = merge(flow, g.flow)
    return chosen


def _case_bodies(
    g: Lowering, groups: list[tuple[int, nodes.Case]], chosen: Code, entry: Flow
) -> None:
    """A binary search. Falling out of one half lands at the start of the next, as it should."""
    while len(groups) > 1:
        middle = len(groups) // 2
        with g.if_("{} <= {}", chosen, groups[middle - 1][0]):
            _case_bodies(g, groups[:middle], chosen, entry)
        groups = groups[middle:]
    g.flow = merge(g.flow, entry)
    for _, case in groups:
        statement_list(g, case.body)
