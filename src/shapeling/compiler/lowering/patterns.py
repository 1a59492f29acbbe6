"""Destructuring, for declarations, parameters and assignments alike."""

from __future__ import annotations

from collections.abc import Callable

from shapeling.syntax import nodes

from . import access, variables
from .expressions import source_text
from .inference import merge
from .references import assigned_value, reference
from .state import Lowering, Operand, constant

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
        value = g.compute(value.code)
        skipped = g.flow
        with g.suite(f"if {value.code} is undefined:"):
            g.emit(f"{value.code} = {assigned_value(g, target, default).code}")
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
    text = "None"
    if isinstance(source, nodes.Identifier | nodes.Member | nodes.Call):
        text = source_text(g, source)
    if isinstance(pattern, nodes.ArrayPattern):
        _array_pattern(g, pattern, value, initializes, text)
    else:
        _object_pattern(g, pattern, value, initializes, text)


def _array_pattern(
    g: Lowering, pattern: nodes.ArrayPattern, value: Operand, initializes: bool, text: str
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
        g.emit(f"{', '.join(items)}, = take(realm, {value.code}, {len(items)}, {text})")
        for name, item in zip(names, items, strict=True):
            variables.initialize_binding(g, name, Operand(item))
        return
    record = g.compute(f"iterate(realm, {value.code}, {text})").code

    def step() -> Operand:
        item = g.compute(f"{record}.step()")
        g.emit(f"if {item.code} is None: {item.code} = undefined")
        return item

    with g.suite("try:"):
        for element in pattern.elements:
            if element is None:
                g.emit(f"{record}.step(False)")
            else:
                bind(g, element.target, step, initializes, element.initializer)
        if pattern.rest is not None:
            rest = f"realm.create_array(list({record}))"
            bind(g, pattern.rest, lambda: g.compute(rest), initializes)
    g.emit(f"except UNWINDING as error: {record}.abandon(error); raise")
    g.emit(f"{record}.close()")


def _object_pattern(
    g: Lowering, pattern: nodes.ObjectPattern, value: Operand, initializes: bool, text: str
) -> None:
    first = access.constant_name(pattern.properties[0][0]) if pattern.properties else None
    shown = f"{value.code}, {text}, {(first and constant(first).code) or None}"
    g.emit(
        f"if {value.code} is undefined or {value.code} is null: raise cannot_destructure({shown})"
    )
    keys = []
    for key_node, element in pattern.properties:
        name = access.constant_name(key_node)
        if name is None:
            key = g.compute(f"to_property_key({g.value(key_node).code})")
        else:
            key = constant(name)
        keys.append(key.code)

        def fetch(name: str | None = name, key: Operand = key, at: int = key_node.end) -> Operand:
            if name is None:
                return g.compute(f"get_v(realm, {value.code}, {key.code})")
            return access.load_named(g, value, name, at)

        bind(g, element.target, fetch, initializes, element.initializer)
    if pattern.rest is not None:
        excluded = "".join(f"{key}, " for key in keys)
        rest = f"copy_data_properties(realm, realm.create_object(), {value.code}, ({excluded}))"
        bind(g, pattern.rest, lambda: g.compute(rest), initializes)
