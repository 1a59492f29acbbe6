"""Function literals and classes: the code that makes them, not the code inside them."""

from __future__ import annotations

from shapeling.objects.values import string_key
from shapeling.runtime.functions.closures import STATIC_INITIALIZER
from shapeling.runtime.functions.function_objects import function_name
from shapeling.runtime.interpreter.activations import Op
from shapeling.syntax import nodes
from shapeling.syntax.scopes import Mode, Scope, ScopeKind

from ..analysis.closures import describe_closure, is_anonymous, is_private, is_private_method
from . import variables
from .builder import (
    HOLE,
    THIS,
    UNDEFINED,
    Builder,
    NeedsCompiling,
    constant,
    expression,
    sequence,
    statement,
)
from .variables import GLOBAL_ENVIRONMENT

__stops__ = "anywhere"


def _link(b: Builder, node: nodes.Function, name: str, fields: int = 0) -> tuple[str, Op]:
    inner = describe_closure(node, name, b.inferrer, fields)
    key = inner.literal[0]
    b.linked_nodes.functions[key] = (node, inner)
    return f"function{key}", tuple(inner)


def closure(b: Builder, node: nodes.Function, name: str) -> Op:
    return "closure", *_link(b, node, name), variables.context_name(b, node.scope.outer)


@expression(nodes.Function)
def function_expression(b: Builder, node: nodes.Function) -> Op:
    return closure(b, node, node.name)


def named_value(b: Builder, node: nodes.Function | nodes.Class, name: str) -> Op:
    """https://tc39.es/ecma262/#sec-runtime-semantics-namedevaluation"""
    if isinstance(node, nodes.Class):
        return b.nested(class_definition, node, name)
    return closure(b, node, name)


def keyed_value(b: Builder, node: nodes.Expression, name: str | None, key: Op) -> Op:
    """The value of a property or field, whose key is `name` unless it is computed."""
    if not is_anonymous(node):
        b.inferrer.infer(name or "", node)
        return b.value(node)
    if name is not None:
        return named_value(b, node, name)
    if isinstance(node, nodes.Class):
        return b.nested(class_definition, node, "", key)
    create, function = b.save(closure(b, node, ""))
    return sequence([b.runtime("set_function_name", create, key), function])


def property_key(
    b: Builder, node: nodes.Expression, computed: bool
) -> tuple[str | None, Op, list[Op]]:
    """A key as written, if it is. Then what reads it as a `Key`, and what has to come first."""
    if isinstance(node, nodes.Constant) and type(node.value) is str:
        return node.value, constant(string_key(node.value)), []
    if isinstance(node, nodes.Identifier) and not computed:
        return node.name, b.value(node), []
    evaluate, key = b.save(b.runtime("to_property_key", b.value(node)))
    return None, key, [evaluate]


def method_closure(b: Builder, node: nodes.Function, name: str | None, kind: str) -> Op:
    prefix = kind if kind in ("get", "set") else ""
    return closure(b, node, "" if name is None else function_name(name, prefix))


def define_property(
    b: Builder, target: Op, name: str | None, key: Op, value: Op, offset: int
) -> Op:
    if name is not None and type(string_key(name)) is str:
        return "define_named", target, name, value, b.slot("define", offset), b.position
    return "define_keyed", target, key, value, b.position


def instantiate_functions(b: Builder, scope: Scope | None) -> list[Op]:
    """Make the functions that are declared in a scope, on the way into it."""
    ops = []
    for declaration in scope.functions if scope else ():
        binding = declaration.binding
        function = closure(b, declaration.function, declaration.function.name or "default")
        b.size += 1
        if binding.dynamic:
            raise NeedsCompiling
        if binding.variable is not None:
            ops.append(variables.initialize(b, binding.variable, function))
        else:
            name, deletable = constant(binding.name), constant(b.scope.kind is ScopeKind.EVAL)
            ops.append(b.invoke(GLOBAL_ENVIRONMENT, "define_function", name, function, deletable))
    return ops


@statement(nodes.FunctionDeclaration)
def function_declaration(b: Builder, node: nodes.FunctionDeclaration) -> Op:
    target = node.hoisted_to
    if target is None:
        return HOLE
    if target.dynamic:
        raise NeedsCompiling
    function = variables.load(b, node.binding)
    if target.variable is not None:
        return variables.initialize(b, target.variable, function)
    return b.invoke(GLOBAL_ENVIRONMENT, "store_block_function", constant(target.name), function)


# Classes


@statement(nodes.ClassDeclaration)
def class_declaration(b: Builder, node: nodes.ClassDeclaration) -> Op:
    value = class_definition(b, node.value, node.value.name or "default")
    return variables.initialize_binding(b, node.binding, value)


@expression(nodes.Class)
def class_expression(b: Builder, node: nodes.Class) -> Op:
    return class_definition(b, node, node.name)


def class_definition(b: Builder, node: nodes.Class, name: str, key: Op | None = None) -> Op:
    """https://tc39.es/ecma262/#sec-runtime-semantics-classdefinitionevaluation"""
    return sequence(variables.in_scope(b, node.scope, lambda: _class_body(b, node, name, key)))


def _class_body(b: Builder, node: nodes.Class, name: str, computed_name: Op | None) -> list[Op]:
    ops = [
        variables.initialize(b, each, b.runtime("PrivateMemberName", constant(each.name)))
        for each in node.scope.variables.values()
        if each.mode is Mode.PRIVATE_NAME
    ]
    heritage = HOLE if node.heritage is None else b.value(node.heritage)
    fields = sum(isinstance(each, nodes.Field) and not each.static for each in node.members)
    link, description = _link(b, node.constructor, name, fields)
    shared = ("link", link, "inner_function", description)
    context = variables.context_of(b, node.scope)
    forwards = constant(node.has_default_constructor and node.heritage is not None)
    b.position = nodes.position_of(node.heritage or node)
    create, created = b.save(b.runtime("create_class", shared, context, heritage, forwards))
    ops.append(create)
    if computed_name is not None:
        ops.append(b.runtime("set_function_name", created, computed_name))
    ops += _define_members(b, node, created, name)
    if node.binding is not None:
        ops.append(variables.initialize(b, node.binding, created))
    if node.instance_initializer is not None:
        function = closure(b, node.instance_initializer, "<instance_members_initializer>")
        ops.append(b.set_attribute(created, "initializer", function))
        initializer = ("attribute", created, "initializer")
        ops.append(b.set_attribute(initializer, "home_object", ("attribute", created, "prototype")))
    if node.static_initializer is not None:
        function = closure(b, node.static_initializer, STATIC_INITIALIZER)
        b.position = node.start
        ops.append(b.runtime("run_initializer", function, created))
    return [*ops, created]


def _define_members(b: Builder, node: nodes.Class, constructor: Op, class_name: str) -> list[Op]:
    ops = []
    brands = {}
    for static in {each.static for each in node.members if is_private_method(each)}:
        create, brands[static] = b.save(
            b.runtime("PrivateName", constant(class_name or "anonymous"))
        )
        if static:
            ops.append(b.runtime("add_brand", constructor, create))
        else:
            ops.append(b.set_attribute(constructor, "brand", create))
    for member in node.members:
        b.size += 1
        if isinstance(member, nodes.Field):
            if member.saved_key is not None:
                _, key, first = property_key(b, member.key, member.computed)
                ops += *first, variables.initialize(b, member.saved_key, key)
            continue
        home = constructor if member.static else ("attribute", constructor, "prototype")
        name, key, first = property_key(b, member.key, member.computed)
        function, kind = method_closure(b, member.value, name, member.kind), constant(member.kind)
        if is_private_method(member):
            brand = brands[member.static]
            define = b.runtime("define_private_method", key, brand, function, kind, home)
        else:
            define = b.runtime("define_method", home, key, function, kind, constant(False))
        ops += *first, define
    return ops


@statement(nodes.Field)
def field(b: Builder, node: nodes.Field) -> Op:
    if node.saved_key is not None:
        name, key = None, variables.read(b, node.saved_key)
    else:
        name, key, _ = property_key(b, node.key, node.computed)
    value = UNDEFINED if node.value is None else keyed_value(b, node.value, name, key)
    b.position = node.start
    b.size += 1
    if is_private(node):
        return b.runtime("define_private_field", THIS, key, value)
    return define_property(b, THIS, name, key, value, node.start)


@statement(nodes.StaticBlock)
def static_block(b: Builder, node: nodes.StaticBlock) -> Op:
    return b.runtime("run_initializer", closure(b, node.function, STATIC_INITIALIZER), THIS)
