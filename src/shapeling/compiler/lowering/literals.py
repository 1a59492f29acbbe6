"""Literals: constants, templates, regular expressions, arrays and objects."""

from __future__ import annotations

from typing import Final

from shapeling.codegen.code import global_name, join, listed, literal, py, tuple_of
from shapeling.runtime.realm import MAX_FAST_LITERAL_PROPERTIES
from shapeling.runtime.sites import links
from shapeling.runtime.sites.literals import LiteralSite
from shapeling.syntax import nodes

from ..analysis.inference import AN_OBJECT, BIGINT, Type
from ..analysis.literals import LiteralShape, shape_of
from .access import array_class
from .calls import spread_items
from .closures import define_property, keyed_value, method_closure, property_key
from .operands import NULL, Operand, constant
from .state import Lowering, expression

__stops__ = "anywhere"

# A longer table of constants is linked, which spares CPython parsing it again.
_MAX_SPELLED_CONSTANTS: Final = 32


@expression(nodes.Constant)
def constant_literal(g: Lowering, node: nodes.Constant) -> Operand:
    return NULL if node.value is None else constant(node.value)


@expression(nodes.BigIntLiteral)
def bigint_literal(g: Lowering, node: nodes.BigIntLiteral) -> Operand:
    return Operand(
        global_name(g.link(f"bigint{node.start}", links.bigint, node.value)), Type(BIGINT)
    )


@expression(nodes.RegExpLiteral)
def regexp_literal(g: Lowering, node: nodes.RegExpLiteral) -> Operand:
    make = g.link(f"regexp{node.start}", links.regexp_literal, node.pattern, node.flags)
    return g.compute("{}()", make, known=AN_OBJECT)


@expression(nodes.ArrayLiteral)
def array_literal(g: Lowering, node: nodes.ArrayLiteral) -> Operand:
    values = [each.value for each in node.elements if isinstance(each, nodes.Constant)]
    if len(values) == len(node.elements) > _MAX_SPELLED_CONSTANTS and None not in values:
        items = py("*{}", g.link(f"constants{node.start}", links.constant, tuple(values)))
    else:
        items = listed(spread_items(g, node.elements, node))
    spreads = any(isinstance(item, nodes.Spread) for item in node.elements)
    g.position = node.start
    if spreads or not (g.hints or g.eager):
        create = g.recorded("realm.create_array_literal", node.start, node.end)
        return g.compute("{}([{}])", create, items, known=AN_OBJECT)
    array = g.compute("{}()", array_class(g), known=AN_OBJECT)
    g.emit("{0}.elements = [{1}]; {0}.length = {2}", array, items, len(node.elements))
    return array


def _property_value(g: Lowering, node: nodes.Property, name: str | None, key: Operand) -> Operand:
    if node.kind == "init":
        return keyed_value(g, node.value, name, key)
    assert isinstance(node.value, nodes.Function)
    return method_closure(g, node.value, name, node.kind)


@expression(nodes.ObjectLiteral)
def object_literal(g: Lowering, node: nodes.ObjectLiteral) -> Operand:
    shape = shape_of(node)
    if node.properties and isinstance(node.properties[0], nodes.Spread):
        source = g.value(node.properties[0].argument)
        g.position = node.start
        created, done = g.compute("clone_object(realm, {})", source, known=AN_OBJECT), 1
    else:
        created, done = _literal_with_fields(g, node, shape), len(shape.fields)
    for rule in shape.reasons_to_be_slow:
        g.position = node.start
        g.emit("make_slow({}, {})", created, literal(rule.name))
    temporaries = g.temporaries
    for other in node.properties[done:]:
        _add_property(g, created, other)
        g.temporaries = temporaries
    return created


def _literal_with_fields(g: Lowering, node: nodes.ObjectLiteral, shape: LiteralShape) -> Operand:
    fields, spare, _ = shape
    values = [
        g.hold(_property_value(g, each, name, constant(name)), each.end, node.end)
        for name, each in fields.items()
    ]
    names = tuple(fields)
    site = g.site("literal", node.start, LiteralSite, names, spare)
    if site.speculate and len(names) <= MAX_FAST_LITERAL_PROPERTIES:
        # The object is born with its final map, and its fields go straight into their slots.
        literal_class = g.link(f"Literal{node.start}", links.literal_class, names, spare)
        created = g.compute("{}()", literal_class, known=AN_OBJECT)
        stores = [py("{}.f{} = {}", created, index, each) for index, each in enumerate(values)]
        g.emit(join("; ", [py("{}.elements = ()", created), *stores]))
    else:
        g.position = node.start
        created = g.compute("{}.create({})", site.name, tuple_of(values), known=AN_OBJECT)
    for each, value in zip(fields.values(), values, strict=True):
        if each.kind == "method" and isinstance(each.value, nodes.Function):
            if ".callee" in each.value.scope.variables:
                g.emit("{}.home_object = {}", value, created)
    return created


def _add_property(g: Lowering, target: Operand, node: nodes.Property | nodes.Spread) -> None:
    if isinstance(node, nodes.Spread):
        g.emit("copy_data_properties(realm, {}, {})", target, g.value(node.argument))
    elif node.kind == "proto":
        g.emit("set_literal_prototype({}, {})", target, g.value(node.value))
    else:
        name, key = property_key(g, node.key, node.computed)
        value = _property_value(g, node, name, key)
        if node.kind == "init":
            define_property(g, target, name, key, value, node.start)
        else:
            g.emit("define_method({}, {}, {}, {}, True)", target, key, value, literal(node.kind))
