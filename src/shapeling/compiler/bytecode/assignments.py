"""Assignments, updates, and destructuring."""

from __future__ import annotations

from collections.abc import Callable

from shapeling.runtime.interpreter.activations import Op
from shapeling.syntax import nodes

from ..analysis.closures import is_anonymous
from ..analysis.literals import constant_name
from . import variables
from .builder import REALM, UNDEFINED, Builder, choice, constant, expression, sequence
from .closures import named_value
from .operators import LOGICAL, apply_operator, operate
from .references import load_named, target_reference

__stops__ = "anywhere"


def assigned_value(b: Builder, target: nodes.Target, value: nodes.Expression) -> Op:
    """The right side of an assignment, which names an anonymous function after the left."""
    b.inferrer.infer_from_target(target, value)
    if type(target) is nodes.Identifier and is_anonymous(value) and not target.parenthesized:
        return named_value(b, value, "default" if target.name == "*default*" else target.name)
    return b.value(value)


@expression(nodes.Assignment)
def assignment(b: Builder, node: nodes.Assignment) -> Op:
    if not isinstance(node.target, nodes.Expression):
        evaluate, value = b.save(b.value(node.value))
        return sequence(
            [evaluate, b.nested(_pattern, node.target, value, False, node.position), value]
        )
    target = target_reference(b, node.target)
    symbol = node.operator[:-1]
    if not symbol:
        value = assigned_value(b, node.target, node.value)
        b.position = node.position
        return target.put(value)
    ops = target.settle()
    old = target.get()
    if symbol in LOGICAL:
        value = assigned_value(b, node.target, node.value)
        b.position = node.position
        return sequence([*ops, (LOGICAL[symbol], old, target.put(value))])
    position = b.position  # V8 gives the operation no position of its own.
    operand = b.value(node.value)
    b.position = position
    value = apply_operator(b, symbol, old, operand, node.value.start)
    b.position = node.position
    return sequence([*ops, target.put(value)])


@expression(nodes.Update)
def update(b: Builder, node: nodes.Update, needs_value: bool = True) -> Op:
    target = target_reference(b, node.target)
    ops = target.settle()
    old = target.get()
    offset = -(node.start if node.prefix else node.end - 1) - 1
    b.position = nodes.position_of(node.target) if node.prefix else node.end - len(node.operator)
    result: list[Op] = []
    if needs_value and not node.prefix:
        old, *result = b.save(operate(b, "numeric", old, constant(0), offset + 1))
    new = operate(b, "increment", old, constant(1 if node.operator == "++" else -1), offset)
    return sequence([*ops, target.put(new), *result])


def discard(b: Builder, node: nodes.Expression) -> Op:
    """An expression whose value is not needed."""
    if type(node) is nodes.Update:
        b.size += 1
        return update(b, node, needs_value=False)
    if type(node) is nodes.Sequence:
        return sequence([b.nested(discard, each) for each in node.expressions])
    return b.value(node)


def bind(
    b: Builder,
    target: nodes.Target,
    fetch: Callable[[], Op],
    initializes: bool,
    default: nodes.Expression | None = None,
    source: nodes.Expression | None = None,
) -> Op:
    """Store what `fetch` gives. The target is evaluated first, as the specification has it."""
    place = None
    if not initializes and isinstance(target, nodes.Expression):
        place = target_reference(b, target)
    value = fetch()
    if default is not None:
        value = ("default", value, assigned_value(b, target, default))
    if place is not None:
        b.position = target.start
        return place.put(value)
    if type(target) is nodes.Identifier:
        return variables.initialize_binding(b, target, value)
    evaluate, value = b.save(value)
    origin = (source or default or target).start
    return sequence([evaluate, b.nested(_pattern, target, value, initializes, origin)])


def _pattern(
    b: Builder,
    pattern: nodes.ArrayPattern | nodes.ObjectPattern,
    value: Op,
    initializes: bool,
    origin: int,
) -> Op:
    """`origin` is the position of the value, where it is found not to be iterable."""
    if isinstance(pattern, nodes.ObjectPattern):
        return _object_pattern(b, pattern, value, initializes)
    b.position = origin
    start, record = b.save(b.runtime("iterate", REALM, value, constant(pattern.start)))

    def step() -> Op:
        return "fill_hole", b.invoke(record, "step"), UNDEFINED

    def rest() -> Op:
        return "array", b.runtime("list", record), b.position

    ops = [
        b.invoke(record, "step", constant(False))
        if element is None
        else bind(b, element.target, step, initializes, element.initializer)
        for element in pattern.elements
    ]
    if pattern.rest is not None:
        ops.append(bind(b, pattern.rest, rest, initializes))
    return "closing", start, sequence(ops), b.position


def _object_pattern(b: Builder, pattern: nodes.ObjectPattern, value: Op, initializes: bool) -> Op:
    b.position = pattern.start
    if pattern.properties and isinstance(pattern.properties[0][0], nodes.Constant):
        b.position = pattern.properties[0][1].target.start
    refusal = b.runtime("cannot_destructure", value, constant(pattern.start))
    ops = [choice(("is_nullish", value), ("fail", refusal))]
    keys = []
    for key_node, element in pattern.properties:
        name = constant_name(key_node)
        key = constant(name)
        if name is None:
            evaluate, key = b.save(b.runtime("to_property_key", b.value(key_node)))
            ops.append(evaluate)
        keys.append(key)
        b.position = element.target.start

        def fetch(name: str | None = name, key: Op = key, at: int = key_node.end) -> Op:
            if name is None:
                return b.runtime("get_v", REALM, value, key)
            return load_named(b, value, name, at)

        ops.append(bind(b, element.target, fetch, initializes, element.initializer))

    def rest() -> Op:
        created = b.invoke(REALM, "create_object")
        return b.runtime("copy_data_properties", REALM, created, value, ("list", tuple(keys)))

    if pattern.rest is not None:
        ops.append(bind(b, pattern.rest, rest, initializes))
    return sequence(ops)
