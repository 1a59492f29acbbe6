"""Destructuring, for declarations, parameters and assignments alike."""

from __future__ import annotations

from collections.abc import Callable

from shapeling.codegen.code import NONE, Code, literal, py, tuple_of, unpack
from shapeling.syntax import nodes

from . import access, variables
from .expressions import source_text
from .inference import merge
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
        place.put(value)
    elif isinstance(target, nodes.Identifier):
        variables.initialize_binding(g, target, value)
    else:
        assert not isinstance(target, nodes.Expression)
        value = g.named(g.hold(value, target.start, target.end))
        assign_pattern(g, target, value, initializes, source)


def assign_pattern(
    g: Lowering,
    pattern: nodes.ArrayPattern | nodes.ObjectPattern,
    value: Operand,
    initializes: bool,
    source: nodes.Expression | None,
) -> None:
    if g.is_too_deep(1):
        g.outline(lambda: assign_pattern(g, pattern, value, initializes, source))
        return
    g.position = pattern.start
    text = NONE
    if isinstance(source, nodes.Identifier | nodes.Member | nodes.Call):
        text = source_text(g, source)
    if isinstance(pattern, nodes.ArrayPattern):
        _array_pattern(g, pattern, value, initializes, text)
    else:
        _object_pattern(g, pattern, value, initializes, text)


def _array_pattern(
    g: Lowering, pattern: nodes.ArrayPattern, value: Operand, initializes: bool, text: Code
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
    if names and len(names) == len(pattern.elements) and pattern.rest is None and not g.handlers:
        # Nothing can tell whether each name is assigned as its value arrives, or all at the end.
        items = [g.temporary() for _ in names]
        g.emit(unpack(items, "take(realm, {}, {}, {})", value, len(items), text))
        for name, item in zip(names, items, strict=True):
            variables.initialize_binding(g, name, Operand(item))
        return
    record = g.compute("iterate(realm, {}, {})", value, text)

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
    g: Lowering, pattern: nodes.ObjectPattern, value: Operand, initializes: bool, text: Code
) -> None:
    first = access.constant_name(pattern.properties[0][0]) if pattern.properties else None
    refusal = py("cannot_destructure({}, {}, {})", value, text, literal(first) if first else NONE)
    g.emit("if {0} is undefined or {0} is null: raise {1}", value, refusal)
    keys = []
    for key_node, element in pattern.properties:
        name = access.constant_name(key_node)
        if name is None:
            key = g.compute("to_property_key({})", g.value(key_node))
        else:
            key = constant(name)
        keys.append(key)

        def fetch(name: str | None = name, key: Operand = key, at: int = key_node.end) -> Operand:
            if name is None:
                return g.compute("get_v(realm, {}, {})", value, key)
            return access.load_named(g, value, name, at)

        bind(g, element.target, fetch, initializes, element.initializer)
    if pattern.rest is not None:
        rest = py(
            "copy_data_properties(realm, realm.create_object(), {}, {})", value, tuple_of(keys)
        )
        bind(g, pattern.rest, lambda: g.compute(rest), initializes)
