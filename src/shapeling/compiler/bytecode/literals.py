"""Literals: constants, templates, regular expressions, arrays and objects."""

from __future__ import annotations

from shapeling.runtime.interpreter.activations import Op
from shapeling.syntax import nodes

from ..analysis.literals import LiteralShape, shape_of
from .builder import REALM, Builder, constant, expression, sequence
from .calls import item_list
from .closures import define_property, keyed_value, method_closure, property_key

__stops__ = "anywhere"


@expression(nodes.Constant)
def constant_literal(b: Builder, node: nodes.Constant) -> Op:
    return ("null",) if node.value is None else ("constant", node.value)


@expression(nodes.BigIntLiteral)
def bigint_literal(b: Builder, node: nodes.BigIntLiteral) -> Op:
    return "link", f"bigint{node.start}", "bigint", (node.value,)


@expression(nodes.RegExpLiteral)
def regexp_literal(b: Builder, node: nodes.RegExpLiteral) -> Op:
    make = ("link", f"regexp{node.start}", "regexp_literal", (node.pattern, node.flags))
    return b.invoke(make, "__call__")


@expression(nodes.TemplateLiteral)
def template_literal(b: Builder, node: nodes.TemplateLiteral) -> Op:
    if not node.expressions:
        return constant(node.cooked[0] or "")
    pieces = []
    for text, part in zip(node.cooked, [*node.expressions, None], strict=True):
        if text:
            pieces.append(constant(text))
        if part is not None:
            value = b.value(part)
            b.position = nodes.position_of(part)
            pieces.append(b.runtime("to_lazy_string", value))
    return b.runtime("concat_all", ("list", tuple(pieces)))


@expression(nodes.ArrayLiteral)
def array_literal(b: Builder, node: nodes.ArrayLiteral) -> Op:
    items = item_list(b, node.elements, node)
    b.position = node.start
    if items[0] == "list":
        values = [each[1] for each in items[1] if each[0] == "constant"]
        if len(values) == len(node.elements):
            return "constant_array", tuple(values)
    return "array", items, node.start


def _property_value(b: Builder, node: nodes.Property, name: str | None, key: Op) -> Op:
    if node.kind == "init":
        return keyed_value(b, node.value, name, key)
    assert isinstance(node.value, nodes.Function)
    return method_closure(b, node.value, name, node.kind)


@expression(nodes.ObjectLiteral)
def object_literal(b: Builder, node: nodes.ObjectLiteral) -> Op:
    shape = shape_of(node)
    methods: list[Op] = []
    if node.properties and isinstance(node.properties[0], nodes.Spread):
        source = b.value(node.properties[0].argument)
        b.position = node.start
        create, done = b.runtime("clone_object", REALM, source), 1
    else:
        create, done = _literal_with_fields(b, node, shape, methods), len(shape.fields)
    if done == len(node.properties) and not methods:
        return create
    create, created = b.save(create)
    ops = [create, *[b.set_attribute(each, "home_object", created) for each in methods]]
    for rule in shape.reasons_to_be_slow:
        ops.append(b.runtime("make_slow", created, constant(rule.name)))
    for other in node.properties[done:]:
        ops += _add_property(b, created, other)
    return sequence([*ops, created])


def _literal_with_fields(
    b: Builder, node: nodes.ObjectLiteral, shape: LiteralShape, methods: list[Op]
) -> Op:
    """Adds to `methods` those that use `super`."""
    values = []
    for name, each in shape.fields.items():
        value = _property_value(b, each, name, ("constant", name))
        if each.kind == "method" and isinstance(each.value, nodes.Function):
            if ".callee" in each.value.scope.variables:
                value, method = b.save(value)
                methods.append(method)
        values.append(value)
    b.position = node.start
    slot = b.slot("literal", node.start)
    return "object", tuple(shape.fields), tuple(values), shape.spare_slots, slot, node.start


def _add_property(b: Builder, target: Op, node: nodes.Property | nodes.Spread) -> list[Op]:
    if isinstance(node, nodes.Spread):
        return [b.runtime("copy_data_properties", REALM, target, b.value(node.argument))]
    if node.kind == "proto":
        return [b.runtime("set_literal_prototype", target, b.value(node.value))]
    name, key, ops = property_key(b, node.key, node.computed)
    value = _property_value(b, node, name, key)
    if node.kind == "init":
        return [*ops, define_property(b, target, name, key, value, node.start)]
    how = (constant(node.kind), constant(True))
    return [*ops, b.runtime("define_method", target, key, value, *how)]
