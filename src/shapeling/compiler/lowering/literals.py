"""Literals: constants, templates, regular expressions, arrays and objects."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any, Final

from shapeling.codegen.code import global_name, join, listed, literal, py, tuple_of
from shapeling.objects.elements import normalize_elements
from shapeling.objects.modes import normalize_properties
from shapeling.objects.object import JSObject
from shapeling.objects.observer import Rule
from shapeling.objects.values import BigInt, string_key
from shapeling.runtime.functions.closures import SharedFunctionInfo
from shapeling.runtime.operations.conversions import to_string
from shapeling.runtime.realm import MAX_FAST_LITERAL_PROPERTIES
from shapeling.runtime.sites.literals import LiteralSite
from shapeling.syntax import nodes

from . import access
from .calls import spread_items
from .closures import define_property, keyed_value, method_closure, property_key
from .inference import AN_OBJECT, BIGINT, Type
from .operands import NULL, Operand, constant
from .state import Lowering, expression

__stops__ = "anywhere"

_MAX_DENSE_INDEX: Final = 32
# A longer table of constants is linked, which spares CPython parsing it again.
_MAX_SPELLED_CONSTANTS: Final = 32


@expression(nodes.Constant)
def constant_literal(g: Lowering, node: nodes.Constant) -> Operand:
    return NULL if node.value is None else constant(node.value)


def _bigint(shared: SharedFunctionInfo, value: int) -> BigInt:
    return BigInt(value)


@expression(nodes.BigIntLiteral)
def bigint_literal(g: Lowering, node: nodes.BigIntLiteral) -> Operand:
    return Operand(global_name(g.link(f"bigint{node.start}", _bigint, node.value)), Type(BIGINT))


def _regexp_literal(shared: SharedFunctionInfo, pattern: str, flags: str) -> Any:
    return shared.realm.library.regexp_literal(shared.realm, pattern, flags)


@expression(nodes.RegExpLiteral)
def regexp_literal(g: Lowering, node: nodes.RegExpLiteral) -> Operand:
    make = g.link(f"regexp{node.start}", _regexp_literal, node.pattern, node.flags)
    return g.compute("{}()", make, known=AN_OBJECT)


@expression(nodes.ArrayLiteral)
def array_literal(g: Lowering, node: nodes.ArrayLiteral) -> Operand:
    values = [each.value for each in node.elements if isinstance(each, nodes.Constant)]
    if len(values) == len(node.elements) > _MAX_SPELLED_CONSTANTS and None not in values:
        items = py("*{}", g.link(f"constants{node.start}", _constants, tuple(values)))
    else:
        items = listed(spread_items(g, node.elements, node))
    spreads = any(isinstance(item, nodes.Spread) for item in node.elements)
    if spreads or not (g.hints or g.eager):
        g.position = node.start
        return g.compute("realm.create_array_literal([{}])", items, known=AN_OBJECT)
    array = g.compute("{}()", g.link("Array", _array_class), known=AN_OBJECT)
    g.emit("{0}.elements = [{1}]; {0}.length = {2}", array, items, len(node.elements))
    return array


def _constants(shared: SharedFunctionInfo, values: tuple[object, ...]) -> object:
    return values


def _array_class(shared: SharedFunctionInfo) -> type:
    return shared.realm.array_class


def _literal_class(shared: SharedFunctionInfo, names: tuple[str, ...], spare: int) -> type:
    return shared.realm.literal_map(names, spare).instance_class()


def _leading_fields(node: nodes.ObjectLiteral) -> dict[str, nodes.Property]:
    """The properties up to the first that the literal's map cannot be known to have."""
    fields: dict[str, nodes.Property] = {}
    for each in node.properties:
        if not isinstance(each, nodes.Property) or each.kind not in ("init", "method"):
            break
        name = access.constant_name(each.key)
        if name is None or name in fields:
            break
        fields[name] = each
    return fields


def _constant_part(node: nodes.ObjectLiteral) -> list[tuple[int | str, str]]:
    """The key and kind of each property up to the first spread or computed key."""
    part: list[tuple[int | str, str]] = []
    for each in node.properties:
        if not isinstance(each, nodes.Property) or each.computed:
            break
        if each.kind != "proto" and isinstance(each.key, nodes.Constant):
            value = each.key.value
            text = value if isinstance(value, str) else to_string(value)  # type: ignore[arg-type]
            part.append((string_key(text), each.kind))
    return part


def _slot_count(node: nodes.ObjectLiteral) -> int:
    """As in V8, there is a slot for each entry that may be a named property."""
    part = _constant_part(node)
    if not part and not _leading_fields(node):
        return 0  # It starts as `{}`.
    entries = sum(getattr(each, "kind", None) != "proto" for each in node.properties)
    return entries - sum(isinstance(key, int) for key, _ in part)


def _reasons_to_be_slow(node: nodes.ObjectLiteral) -> Iterator[Rule]:
    part = _constant_part(node)
    if any(kind in ("get", "set") and isinstance(key, str) for key, kind in part):
        yield Rule.LITERAL_ACCESSOR
    indices = [key for key, _ in part if isinstance(key, int)]
    if max(indices, default=0) > max(_MAX_DENSE_INDEX, 2 * len(indices)):
        yield Rule.SPARSE_LITERAL


def _normalizer(shared: SharedFunctionInfo, name: str) -> Callable[[JSObject], object]:
    rule = Rule[name]
    return partial(
        normalize_elements if rule.concerns_elements else normalize_properties, rule=rule
    )


def _property_value(g: Lowering, node: nodes.Property, name: str | None, key: Operand) -> Operand:
    if node.kind == "init":
        return keyed_value(g, node.value, name, key)
    assert isinstance(node.value, nodes.Function)
    return method_closure(g, node.value, name, node.kind)


@expression(nodes.ObjectLiteral)
def object_literal(g: Lowering, node: nodes.ObjectLiteral) -> Operand:
    if node.properties and isinstance(node.properties[0], nodes.Spread):
        source = g.value(node.properties[0].argument)
        g.position = node.start
        created, done = g.compute("clone_object(realm, {})", source, known=AN_OBJECT), 1
    else:
        fields = _leading_fields(node)
        created, done = _literal_with_fields(g, node, fields), len(fields)
    for rule in _reasons_to_be_slow(node):
        g.position = node.start
        g.emit("{}({})", g.link(f"slow_{rule.name}", _normalizer, rule.name), created)
    temporaries = g.temporaries
    for other in node.properties[done:]:
        _add_property(g, created, other)
        g.temporaries = temporaries
    return created


def _literal_with_fields(
    g: Lowering, node: nodes.ObjectLiteral, fields: dict[str, nodes.Property]
) -> Operand:
    values = [
        g.hold(_property_value(g, each, name, constant(name)), each.end, node.end)
        for name, each in fields.items()
    ]
    names = tuple(fields)
    spare = _slot_count(node) - len(names)
    site = g.site("literal", node.start, LiteralSite, names, spare)
    if site.speculate and len(names) <= MAX_FAST_LITERAL_PROPERTIES:
        # The object is born with its final map, and its fields go straight into their slots.
        literal_class = g.link(f"Literal{node.start}", _literal_class, names, spare)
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
