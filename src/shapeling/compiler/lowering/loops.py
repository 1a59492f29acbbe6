"""Loops. Each becomes a `while True:` whose head is the start of an iteration.

A loop in code that has not been optimised burns fuel. When that runs out, the loop alone is
compiled from the feedback so far and takes over from the running code: on-stack replacement.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import Final, TypeAlias

from shapeling.runtime.sites.loops import LoopSite
from shapeling.syntax import nodes
from shapeling.syntax.scopes import Mode, Variable

from ..output import Lines, LoopPlace
from . import access, variables
from .control import RETURN, JumpTarget, dispatch, emit_jump, inside, jump_suspended
from .expressions import discard, source_text
from .inference import ANY, FLAT_STRING, Flow, Type, merge
from .patterns import bind
from .state import Lowering, Operand, constant, is_written, statement
from .statements import declare, reset_completion, with_disposal

__stops__ = "anywhere"

Loop: TypeAlias = nodes.While | nodes.DoWhile | nodes.For | nodes.ForEach

# How many iterations, of all its loops, a call may run before they are replaced.
FUEL: Final = 300
MAX_TYPE_ATTEMPTS: Final = 4
# Each attempt lowers the inner loops again, so types are guessed only this far in.
MAX_TYPED_DEPTH: Final = 8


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
        g.emit(f"{g.local(context)} = {context}[:]")


@statement(nodes.ForEach)
def for_each(g: Lowering, node: nodes.ForEach) -> None:
    if isinstance(node.left, nodes.VariableDeclaration) and node.left.declarations[0].initializer:
        g.statement(node.left)
    with variables.in_scope(g, node.scope):
        subject = g.named(g.value(node.subject)).code
    reset_completion(g)
    g.position = node.subject.start
    record = g.local(f"iterator{node.start}")
    if node.kind == "in":
        g.emit(f"{record} = enumerate_keys(realm, {subject})")
        dispatch(g, iterate(g, node))
        return
    text = source_text(g, node.subject)
    if node.kind == "of":
        # An array with the original iterator is indexed in place, and has no record.
        g.emit(f"{g.local(f'array{node.start}')} = {subject}; {g.local(f'index{node.start}')} = 0")
        is_plain = f"type({subject}) is realm.array_class and protectors.array_iterator"
        g.emit(f"{record} = None if {is_plain} else get_iterator(realm, {subject}, {text})")
    else:
        g.emit(f"{record} = get_async_iterator(realm, {subject}, {text})")
    failure = g.compute("None").code
    with g.suite("try:"):
        target = iterate(g, node)
    g.emit(f"except UNWINDING as error: {failure} = error")
    with jump_suspended(g, target):
        if node.kind == "of":
            g.emit(f"if {record} is not None: {record}.finish({failure})")
        else:
            g.emit(f"yield from async_close({record}, {failure})")
    g.emit(f"if {failure} is not None: raise {failure}")
    dispatch(g, target)


def _next_item(g: Lowering, node: nodes.ForEach) -> Operand:
    record, item = f"iterator{node.start}", g.temporary()
    if node.kind == "in":
        g.emit(f"{item} = next({record}, None)")
    elif node.kind == "await of":
        g.emit(f"{item} = yield from async_step({record})")
    else:
        array, index = f"array{node.start}", g.local(f"index{node.start}")
        g.emit(f"if {record} is not None: {item} = {record}.step()")
        g.emit(f"elif {index} >= {array}.length: break")
        with g.suite("else:"):
            g.guard(f"{item} = {array}.elements[{index}]", access.ELEMENT_ERRORS, f"{item} = None")
            g.emit(f"if {item} is None: {item} = {array}.get({index})")
            g.emit(f"{index} += 1")
    g.emit(f"if {item} is None: break")
    return Operand(item, FLAT_STRING if node.kind == "in" else ANY)


def _iteration(g: Lowering, node: Loop, target: JumpTarget) -> None:
    """From the head of the loop to the end of its body."""
    if not isinstance(node, nodes.ForEach):
        if not isinstance(node, nodes.DoWhile) and node.test is not None:
            _exit_unless(g, node.test, target)
        g.statement(node.body)
        return
    g.position = node.subject.start
    item = _next_item(g, node)
    target.break_flow = merge(target.break_flow, g.flow)
    left = node.left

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
        g.break_unless(g.condition(test))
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
    replaceable = g.replace_loops and not g.handlers and not g.is_coroutine
    site = None
    if replaceable and not g.eager and f"loop{node.start}" not in g.hints:
        site = g.site("loop", node.start, LoopSite, node.start).name
        g.found.loops[node.start] = LoopPlace(node, g.scope, g.labels.get(node, ()))
    # Code that cannot be replaced while it runs has to be ready for anything from the start.
    eager, g.eager = g.eager, g.eager or (site is None and g.may_speculate)
    outer_stored, g.stored = g.stored, {}
    if site is not None:
        g.emit(f"{site}.enter()")
    target = _with_stable_types(g, node, lambda: _attempt(g, node, site))
    g.eager, g.stored = eager, {**outer_stored, **g.stored}
    g.flow = target.break_flow
    return target


def _attempt(g: Lowering, node: Loop, site: str | None) -> JumpTarget:
    closes = isinstance(node, nodes.ForEach) and node.kind != "in"
    target = JumpTarget("loop", g.labels.get(node, ()), intercepts_return=closes)
    head: Lines = []
    body: Lines = []
    step: Lines = []
    at_head = g.flow
    with inside(g, target):
        with g.writing_to(body, 1, 1):
            _iteration(g, node, target)
        g.flow = merge(g.flow, target.continue_flow)
        with g.writing_to(step, 2, 1):
            _step(g, node, target)
        if site is not None:
            with g.writing_to(head, 1, 1):
                _replacement(g, site, target, at_head)
    g.position = node.start
    if step and target.is_continued:
        # Python's `continue` goes to the top, so that is where the step has to be.
        started = g.local(f"started{node.start}")
        g.emit(f"{started} = False")
        with g.suite("while True:"):
            g.place(f"if {started}:", step)
            g.emit(f"else: {started} = True")
            g.lines += (head, body)
    else:
        g.place("while True:", [head, body, step])
    return target


def _replacement(g: Lowering, site: str, target: JumpTarget, at_head: Flow) -> None:
    at_end = g.flow
    stored = [name for name in g.stored if name not in ("jump", "result", "fuel")]
    g.emit(f"{g.local('fuel')} -= 1")
    with g.suite("if fuel < 0:"):
        frame = g.compute(f"{site}.run(locals())").code
        for name in stored:
            g.emit(f"{name} = {frame}.get({name!r})")
        # The replacement may keep as a `float` what is an `int` here, and the other way round.
        remembered = at_head and {}
        for jump in list(target.passing):
            with g.suite(f"if {frame}['leaving'] == {constant(str(jump)).code}:"):
                g.flow = remembered
                emit_jump(g, jump, Operand(f"{frame}['result']") if jump == RETURN else None)
        g.emit("break")
        target.break_flow = merge(target.break_flow, remembered)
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
        g.flow = {**fixed, **guess}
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
            return target
        for each, found in wrong.items():
            learnt[each] = found if found is ANY else found.join(guess[each])
        g.loop_attempts[node] = g.loop_attempts.get(node, 0) + 1
        g.temporaries = temporaries
        del g.parts[parts:]
