"""Loops. Each becomes a `while True:` whose head is the start of an iteration.

A loop in code that has not been optimised burns fuel. When that runs out, the loop alone is
compiled from the feedback so far and takes over from the running code: on-stack replacement.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import Final

from shapeling.codegen.code import NONE, Code, add_to, assign, literal, local, otherwise, py, when
from shapeling.codegen.lines import Lines, Uses
from shapeling.objects.feedback import site_name
from shapeling.runtime.sites.loops import LoopSite
from shapeling.syntax import nodes
from shapeling.syntax.scopes import Mode, Variable

from ..analysis.frames import iteration_names
from ..analysis.inference import ANY, FLAT_STRING, Flow, Type, forget_all, is_written, merge
from ..output import Loop, LoopPlace
from . import access, variables
from .control import (
    RETURN,
    JumpTarget,
    catch_unwinding,
    dispatch,
    emit_jump,
    inside,
    jump_suspended,
    rethrow,
)
from .expressions import break_unless, discard
from .operands import FUEL_LEFT, JUMP, RESULT, Operand
from .patterns import bind
from .state import Lowering, statement
from .statements import declare, reset_completion, with_disposal

__stops__ = "anywhere"

# How many iterations, of all its loops, a call may run before they are replaced.
FUEL: Final = 300
MAX_TYPE_ATTEMPTS: Final = 4
# Each attempt lowers the inner loops again, so types are guessed only this far in.
MAX_TYPED_DEPTH: Final = 8
# A loop and its replacement each have their own.
_UNSHARED: Final = frozenset(name for each in (JUMP, RESULT, FUEL_LEFT) for name in each.reads)


@statement(nodes.While)
@statement(nodes.DoWhile)
def while_statement(g: Lowering, node: nodes.While | nodes.DoWhile) -> None:
    reset_completion(g)
    dispatch(g, iterate(g, node))


@statement(nodes.For)
def for_statement(g: Lowering, node: nodes.For) -> None:
    def lower() -> None:
        if isinstance(node.init, nodes.Statement):
            g.statement(node.init)
        elif node.init is not None:
            discard(g, node.init)
        _copy_context(g, node)
        reset_completion(g)
        dispatch(g, iterate(g, node))

    with variables.in_scope(g, node.scope):
        with_disposal(g, [node.init], lower)


def _copy_context(g: Lowering, node: nodes.For) -> None:
    """https://tc39.es/ecma262/#sec-createperiterationenvironment"""
    scope = node.scope
    if scope and any(each.slot and each.mode is Mode.LET for each in scope.variables.values()):
        context = variables.context_of(g, scope)
        g.assign(context, "{}[:]", context)


@statement(nodes.ForEach)
def for_each(g: Lowering, node: nodes.ForEach) -> None:
    if isinstance(node.left, nodes.VariableDeclaration) and node.left.declarations[0].initializer:
        g.statement(node.left)
    with variables.in_scope(g, node.scope):
        subject = g.named(g.value(node.subject))
    reset_completion(g)
    g.position = nodes.position_of(node.subject)
    record, array, index = _state_of(node)
    if node.kind == "in":
        keys = g.recorded("enumerate_keys", node.subject.start, node.subject.end)
        g.assign(record, "{}(realm, {})", keys, subject)
        dispatch(g, iterate(g, node))
        return
    if node.kind == "of":
        # An array with the original iterator is indexed in place, and has no record.
        g.emit("{}; {}", assign(array, subject), assign(index, literal(0)))
        is_plain = py(
            "type({}) is {} and protectors.array_iterator", subject, access.array_class(g)
        )
        general = _iterator_of(g, node, subject, "get_iterator")
        g.assign(record, general if g.records else py("None if {} else {}", is_plain, general))
    else:
        g.assign(record, _iterator_of(g, node, subject, "get_async_iterator"))
    failure = g.compute(NONE)
    with g.try_():
        target = iterate(g, node)
    catch_unwinding(g, failure)
    with jump_suspended(g, target):
        if node.kind == "of":
            g.emit("if {0} is not None: {0}.finish({1})", record, failure)
        else:
            g.emit("yield from async_close({}, {})", record, failure)
    rethrow(g, failure)
    dispatch(g, target)


def _iterator_of(g: Lowering, node: nodes.ForEach, subject: Operand, helper: str) -> Code:
    get = g.recorded(helper, node.subject.start, node.subject.end)
    return py("{}(realm, {}, {})", get, subject, node.start)


def _state_of(node: nodes.ForEach) -> list[Code]:
    return [local(name) for name in iteration_names(node)]


def _next_item(g: Lowering, node: nodes.ForEach) -> Operand:
    (record, array, index), item = _state_of(node), g.temporary()
    if node.kind == "in":
        g.assign(item, "next({}, None)", record)
    elif node.kind == "await of":
        g.assign(item, "yield from async_step({})", record)
    else:
        g.emit(when(py("{} is not None", record), assign(item, "{}.step()", record)))
        g.emit("elif {} >= {}.length: break", index, array)
        with g.else_():
            element = assign(item, "{}.elements[{}]", array, index)
            g.guard(element, access.ELEMENT_ERRORS, assign(item, NONE))
            access.fill_if_none(g, item, py("{}.get({})", array, index))
            g.emit(add_to(index, 1))
    g.emit("if {} is None: break", item)
    return Operand(item, FLAT_STRING if node.kind == "in" else ANY)


def _iteration(g: Lowering, node: Loop, target: JumpTarget) -> None:
    """From the head of the loop to the end of its body."""
    if not isinstance(node, nodes.ForEach):
        if not isinstance(node, nodes.DoWhile) and node.test is not None:
            _exit_unless(g, node.test, target)
        g.statement(node.body)
        return
    left = node.left
    g.position = (
        left.declarations[0] if isinstance(left, nodes.VariableDeclaration) else left
    ).start
    item = _next_item(g, node)
    target.break_flow = merge(target.break_flow, g.flow)

    def lower() -> None:
        if isinstance(left, nodes.VariableDeclaration):
            declare(g, left.kind, left.declarations[0].target, lambda: item)
        else:
            bind(g, left, lambda: item, initializes=False)
        g.statement(node.body)

    with variables.in_scope(g, node.scope):
        with_disposal(g, [left], lower)


def _exit_unless(g: Lowering, test: nodes.Expression, target: JumpTarget) -> None:
    if not (isinstance(test, nodes.Constant) and test.value):
        break_unless(g, test)
        target.break_flow = merge(target.break_flow, g.flow)


def _step(g: Lowering, node: Loop, target: JumpTarget) -> None:
    """From where `continue` goes back to the head."""
    if isinstance(node, nodes.DoWhile):
        _exit_unless(g, node.test, target)
    elif isinstance(node, nodes.For):
        _copy_context(g, node)
        if node.update is not None:
            discard(g, node.update)


def iterate(g: Lowering, node: Loop) -> JumpTarget:
    """Emit the Python loop. The caller dispatches the jumps that leave it."""
    replaceable = g.replace_loops and not (g.handlers or g.is_generator or g.is_in_part)
    site: str | None = site_name("loop", node.start)
    if not replaceable or g.eager or site in g.hints:
        site = None
    # Code that cannot be replaced while it runs has to be ready for anything from the start.
    eager, g.eager = g.eager, g.eager or (site is None and g.may_speculate)
    if site is not None:
        g.linked_nodes.loops[node.start] = LoopPlace(node, g.scope, g.labels.get(node, ()))
        g.emit("{}.enter()", site)
    target = _with_stable_types(g, node, lambda: _attempt(g, node, site))
    g.eager, g.flow = eager, target.break_flow
    return target


def _attempt(g: Lowering, node: Loop, site: str | None) -> JumpTarget:
    closes = isinstance(node, nodes.ForEach) and node.kind != "in"
    target = JumpTarget("loop", g.labels.get(node, ()), intercepts_return=closes)
    head: Lines = []
    body: Lines = []
    step: Lines = []
    at_head, first_part = g.flow, len(g.parts)
    with inside(g, target):
        with g.writing_to(body, 1, 1):
            _iteration(g, node, target)
        g.flow = merge(g.flow, target.continue_flow)
        with g.writing_to(step, 2, 1):
            _step(g, node, target)
        if site is not None:
            used = shared_locals(g, [body, step, *g.parts[first_part:]])
            g.link(site, LoopSite, node.start, tuple(sorted(used.reads)))
            with g.writing_to(head, 1, 1):
                _replacement(g, site, target, at_head, used.writes)
    g.position = node.start
    if step and target.is_continued:
        # Python's `continue` goes to the top, so that is where the step has to be.
        started = local(f"started{node.start}")
        g.assign(started, literal(False))
        with g.loop():
            g.if_(started, lines=step)
            g.emit(otherwise(assign(started, literal(True))))
            g.lines += (head, body)
    else:
        g.loop([head, body, step])
    return target


def shared_locals(g: Lowering, loop: Lines) -> Uses:
    """The locals that pass between a function and the replacement of one of its loops."""
    reads, writes = g.lasting_uses(loop)
    return Uses(reads - _UNSHARED, writes - _UNSHARED)


def take_locals(g: Lowering, frame: Code, names: set[str]) -> None:
    """Assign each of these locals from a dict that `locals()` made."""
    for name in sorted(names):
        g.assign(local(name), "{}.get({})", frame, literal(name))


def _replacement(
    g: Lowering, site: str, target: JumpTarget, at_head: Flow, written: set[str]
) -> None:
    """Burn fuel. When there is none, have the rest of the loop run, and leave it as that did."""
    at_end = g.flow
    g.emit(add_to(FUEL_LEFT, -1))
    with g.if_("{} < 0", FUEL_LEFT):
        frame = g.compute("{}.run(locals())", site)
        take_locals(g, frame, written)
        # The replacement may keep as a `float` what is an `int` here, and the other way round.
        untyped = forget_all(at_head)
        for jump in list(target.passing):
            with g.if_("{}['leaving'] == {}", frame, literal(str(jump))):
                g.flow = untyped
                emit_jump(g, jump, py("{}['result']", frame) if jump == RETURN else None)
        g.emit("break")
        target.break_flow = merge(target.break_flow, untyped)
    g.flow = at_end


def _with_stable_types(g: Lowering, node: Loop, attempt: Callable[[], JumpTarget]) -> JumpTarget:
    """Guess the types at the loop's head, and lower it again until it bears the guess out."""
    entry = g.flow or {}
    changing = {
        each: known for each, known in entry.items() if is_written(each, node.start, node.end)
    }
    fixed = {each: known for each, known in entry.items() if each not in changing}
    # What earlier attempts learnt is kept, or nested loops would take exponential time.
    learnt = g.loop_types.setdefault(node, {})
    may_guess = g.eager and sum(each.kind == "loop" for each in g.targets) < MAX_TYPED_DEPTH
    while True:
        guess: dict[Variable, Type] = {}
        if may_guess and g.loop_attempts.get(node, 0) < MAX_TYPE_ATTEMPTS:
            guess = {
                each: known.join(learnt.get(each, known)).widen()
                for each, known in changing.items()
                if learnt.get(each) is not ANY
            }
        g.flow = at_head = fixed | guess
        lines: Lines = []
        temporaries, parts = g.temporaries, len(g.parts)
        with g.writing_to(lines):
            target = attempt()
        at_end = g.flow
        wrong = {
            each: at_end.get(each, ANY)
            for each, known in guess.items()
            if at_end is not None and known.join(at_end.get(each, ANY)) != known
        }
        if not wrong:
            g.lines.append(lines)
            target.head_flow = at_head
            return target
        for each, found in wrong.items():
            learnt[each] = found if found is ANY else found.join(guess[each])
        g.loop_attempts[node] = g.loop_attempts.get(node, 0) + 1
        g.temporaries = temporaries
        del g.parts[parts:]
