"""Destructuring, for declarations, parameters and assignments alike."""

from __future__ import annotations

from collections.abc import Callable

from shapeling.codegen.code import py, tuple_of, unpack
from shapeling.syntax import nodes

from ..analysis.inference import merge
from ..analysis.literals import constant_name
from . import access, variables
from .operands import UNDEFINED, Operand, constant
from .references import assigned_value, reference
from .state import Lowering

__stops__ = "anywhere"


def bind(
    g: Lowering,
    target: nodes.Target,
    fetch: Callable[[], Operand],
    initializes: bool,
    default: nodes.Expression | None = None,
    source: nodes.Expression | None = None,
) -> None:
    """Store what `fetch` gives. The target is evaluated first, as the specification has it."""
    end = target.end if default is None else default.end
    place = None
    if isinstance(target, nodes.Expression) and not initializes:
        place = reference(g, target, end if source is None else source.end, is_target=True)
    value = fetch()
    if default is not None:
        value = g.compute(value)
        skipped = g.flow
        with g.if_("{} is undefined", value):
            g.assign(value, assigned_value(g, target, default))
        g.flow = merge(skipped, g.flow)
    if place is not None:
        g.position = target.start
        place.put(value)
    elif isinstance(target, nodes.Identifier):
        variables.initialize_binding(g, target, value)
    else:
        assert not isinstance(target, nodes.Expression)
        value = g.named(g.hold(value, target.start, target.end))
        assign_pattern(g, target, value, initializes, (source or default or target).start)


def assign_pattern(
    g: Lowering,
    pattern: nodes.ArrayPattern | nodes.ObjectPattern,
    value: Operand,
    initializes: bool,
    origin: int,
) -> None:
    """`origin` is the position of the value, where it is found not to be iterable."""
    if g.is_too_deep(1):
        g.outline(lambda: assign_pattern(g, pattern, value, initializes, origin))
    elif isinstance(pattern, nodes.ArrayPattern):
        g.position = origin
        _array_pattern(g, pattern, value, initializes)
    else:
        _object_pattern(g, pattern, value, initializes)


def _array_pattern(
    g: Lowering, pattern: nodes.ArrayPattern, value: Operand, initializes: bool
) -> None:
    names = [
        element.target
        for element in pattern.elements
        if element is not None
        and element.initializer is None
        and isinstance(element.target, nodes.Identifier)
        and ((initializes and element.target.variable) or variables.is_plain_local(element.target))
        and not (element.target.variable and element.target.variable.slot)
    ]
    is_plain = names and len(names) == len(pattern.elements) and pattern.rest is None
    if is_plain and not (g.handlers or g.records):
        # Nothing can tell whether each name is assigned as its value arrives, or all at the end.
        items = [g.temporary() for _ in names]
        g.emit(unpack(items, "take(realm, {}, {}, {})", value, len(items), pattern.start))
        for name, item in zip(names, items, strict=True):
            variables.initialize_binding(g, name, Operand(item))
        return
    iterate = g.recorded("iterate", pattern.start, pattern.end)
    record = g.compute("{}(realm, {}, {})", iterate, value, pattern.start)

    def step() -> Operand:
        item = g.compute("{}.step()", record)
        access.fill_if_none(g, item, UNDEFINED)
        return item

    with g.try_():
        for element in pattern.elements:
            if element is None:
                g.emit("{}.step(False)", record)
            else:
                bind(g, element.target, step, initializes, element.initializer)
        if pattern.rest is not None:
            rest = py("realm.create_array(list({}))", record)
            bind(g, pattern.rest, lambda: g.compute(rest), initializes)
    g.emit("except UNWINDING as error: {}.abandon(error); raise", record)
    g.emit("{}.close()", record)


def _object_pattern(
    g: Lowering, pattern: nodes.ObjectPattern, value: Operand, initializes: bool
) -> None:
    g.position = pattern.start
    if pattern.properties and isinstance(pattern.properties[0][0], nodes.Constant):
        g.position = pattern.properties[0][1].target.start
    refusal = py("cannot_destructure({}, {})", value, pattern.start)
    g.emit("if {0} is undefined or {0} is null: raise {1}", value, refusal)
    keys = []
    for key_node, element in pattern.properties:
        name = constant_name(key_node)
        if name is None:
            key = g.compute("to_property_key({})", g.value(key_node))
        else:
            key = constant(name)
        keys.append(key)
        g.position = element.target.start

        def fetch(
            name: str | None = name, key: Operand = key, at: nodes.Node = key_node
        ) -> Operand:
            if name is None:
                return g.compute(
                    "{}(realm, {}, {})", g.recorded("get_v", at.start, at.end), value, key
                )
            return access.load_named(g, value, name, at.end)

        bind(g, element.target, fetch, initializes, element.initializer)
    if pattern.rest is not None:
        rest = py(
            "copy_data_properties(realm, realm.create_object(), {}, {})", value, tuple_of(keys)
        )
        bind(g, pattern.rest, lambda: g.compute(rest), initializes)
