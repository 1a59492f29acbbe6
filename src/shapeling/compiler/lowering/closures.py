"""Function literals and classes: the code that makes them, not the code inside them."""

from __future__ import annotations

from shapeling.codegen.code import NONE, Code, literal, py
from shapeling.objects.values import string_key
from shapeling.runtime.functions.closures import STATIC_INITIALIZER
from shapeling.runtime.functions.function_objects import function_name
from shapeling.runtime.sites import links
from shapeling.syntax import nodes
from shapeling.syntax.scopes import Mode, Scope, ScopeKind

from ..analysis.closures import describe_closure, is_anonymous, is_private, is_private_method
from ..analysis.inference import AN_OBJECT
from . import access, variables
from .operands import THIS, UNDEFINED, Operand
from .state import Lowering, expression, statement

__stops__ = "anywhere"


def _shared(g: Lowering, node: nodes.Function, name: str, fields: int = 0) -> str:
    inner = describe_closure(node, name, g.inferrer, fields)
    key = inner.literal[0]
    g.linked_nodes.functions[key] = (node, inner)
    return g.link(f"function{key}", links.inner_function, *inner)


def closure(g: Lowering, node: nodes.Function, name: str) -> Operand:
    context = variables.context_of(g, node.scope.outer)
    return g.compute("{}.instantiate({})", _shared(g, node, name), context, known=AN_OBJECT)


@expression(nodes.Function)
def function_expression(g: Lowering, node: nodes.Function) -> Operand:
    return closure(g, node, node.name)


def named_value(g: Lowering, node: nodes.Function | nodes.Class, name: str) -> Operand:
    """https://tc39.es/ecma262/#sec-runtime-semantics-namedevaluation"""
    if isinstance(node, nodes.Class):
        return class_definition(g, node, name)
    return closure(g, node, name)


def keyed_value(g: Lowering, node: nodes.Expression, name: str | None, key: Operand) -> Operand:
    """The value of a property or field, whose key is `name` unless it is computed."""
    if not is_anonymous(node):
        g.inferrer.infer(name or "", node)
        return g.value(node)
    if name is not None:
        return named_value(g, node, name)
    if isinstance(node, nodes.Class):
        return class_definition(g, node, "", key)
    function = closure(g, node, "")
    g.emit("set_function_name({}, {})", function, key)
    return function


def property_key(g: Lowering, node: nodes.Expression, computed: bool) -> tuple[str | None, Operand]:
    """A key as written, if it is, and as a `Key`."""
    if isinstance(node, nodes.Constant) and type(node.value) is str:
        return node.value, access.key_constant(node.value)
    if isinstance(node, nodes.Identifier) and not computed:
        return node.name, g.value(node)
    return None, g.compute("to_property_key({})", g.value(node))


def method_closure(g: Lowering, node: nodes.Function, name: str | None, kind: str) -> Operand:
    prefix = kind if kind in ("get", "set") else ""
    return closure(g, node, "" if name is None else function_name(name, prefix))


def instantiate_functions(g: Lowering, scope: Scope) -> None:
    """Make the functions that are declared in a scope, on the way into it."""
    for declaration in scope.functions:
        temporaries = g.temporaries
        binding = declaration.binding
        function = closure(g, declaration.function, declaration.function.name or "default")
        if binding.dynamic:
            variables.store(g, binding, variables.find_holder(g, binding), function)
        elif binding.variable is not None:
            variables.initialize(g, binding.variable, function)
        else:
            name, deletable = literal(binding.name), scope.kind is ScopeKind.EVAL
            g.emit(
                "realm.global_environment.define_function({}, {}, {})", name, function, deletable
            )
        g.temporaries = temporaries


@statement(nodes.FunctionDeclaration)
def function_declaration(g: Lowering, node: nodes.FunctionDeclaration) -> None:
    target = node.hoisted_to
    if target is None:
        return
    function = variables.load_static(g, node.binding)
    if target.dynamic:
        holder = variables.place_of(g, target.dynamic[0])
        g.emit("{}.set({}, {})", holder, literal(target.name), function)
    elif target.variable is not None:
        variables.initialize(g, target.variable, function)
    else:
        name = literal(target.name)
        g.emit("realm.global_environment.store_block_function({}, {})", name, function)


# Classes


@statement(nodes.ClassDeclaration)
def class_declaration(g: Lowering, node: nodes.ClassDeclaration) -> None:
    value = class_definition(g, node.value, node.value.name or "default")
    variables.initialize_binding(g, node.binding, value)


@expression(nodes.Class)
def class_expression(g: Lowering, node: nodes.Class) -> Operand:
    return class_definition(g, node, node.name)


def class_definition(
    g: Lowering, node: nodes.Class, name: str, computed_name: Operand | None = None
) -> Operand:
    """https://tc39.es/ecma262/#sec-runtime-semantics-classdefinitionevaluation"""
    with variables.in_scope(g, node.scope):
        for variable in node.scope.variables.values():
            if variable.mode is Mode.PRIVATE_NAME:
                private = Operand(py("PrivateMemberName({})", literal(variable.name)))
                variables.initialize(g, variable, private)
        heritage = NONE if node.heritage is None else g.value(node.heritage)
        fields = sum(isinstance(each, nodes.Field) and not each.static for each in node.members)
        shared = _shared(g, node.constructor, name, fields=fields)
        context = variables.context_of(g, node.scope)
        forwards = node.has_default_constructor and node.heritage is not None
        g.position = nodes.position_of(node.heritage or node)
        create = py("create_class({}, {}, {}, {})", shared, context, heritage, forwards)
        created = g.compute(create, known=AN_OBJECT)
        if computed_name is not None:
            g.emit("set_function_name({}, {})", created, computed_name)
        _define_members(g, node, created, name)
        if node.binding is not None:
            variables.initialize(g, node.binding, created)
        if node.instance_initializer is not None:
            function = closure(g, node.instance_initializer, "<instance_members_initializer>")
            g.emit("{}.home_object = {}.prototype", function, created)
            g.emit("{}.initializer = {}", created, function)
        if node.static_initializer is not None:
            function = closure(g, node.static_initializer, STATIC_INITIALIZER)
            g.position = node.start
            g.emit("run_initializer({}, {})", function, created)
    return created


def _define_members(g: Lowering, node: nodes.Class, constructor: Code, class_name: str) -> None:
    brands = {}
    for static in {each.static for each in node.members if is_private_method(each)}:
        brand = g.compute("PrivateName({})", literal(class_name or "anonymous"))
        g.emit("add_brand({}, {})" if static else "{}.brand = {}", constructor, brand)
        brands[static] = brand
    temporaries = g.temporaries
    for member in node.members:
        g.temporaries = temporaries
        if isinstance(member, nodes.Field):
            if member.saved_key is not None:
                key = property_key(g, member.key, member.computed)[1]
                variables.initialize(g, member.saved_key, key)
            continue
        home = constructor if member.static else py("{}.prototype", constructor)
        name, key = property_key(g, member.key, member.computed)
        function = method_closure(g, member.value, name, member.kind)
        kind = literal(member.kind)
        if is_private_method(member):
            brand = brands[member.static]
            g.emit("define_private_method({}, {}, {}, {}, {})", key, brand, function, kind, home)
        else:
            g.emit("define_method({}, {}, {}, {}, False)", home, key, function, kind)


def define_property(
    g: Lowering, target: Operand, name: str | None, key: Operand, value: Operand, offset: int
) -> None:
    if name is not None and type(string_key(name)) is str:
        access.define_named(g, target, name, value, offset)
    else:
        g.emit("create_data_property_or_throw({}, {}, {})", target, key, value)


@statement(nodes.Field)
def field(g: Lowering, node: nodes.Field) -> None:
    if node.saved_key is not None:
        name, key = None, variables.read(g, node.saved_key)
    else:
        name, key = property_key(g, node.key, node.computed)
    value = UNDEFINED if node.value is None else keyed_value(g, node.value, name, key)
    g.position = node.start
    if is_private(node):
        access.store_private(g, THIS, key, value, node.key, defines=True)
    else:
        define_property(g, THIS, name, key, value, node.start)


@statement(nodes.StaticBlock)
def static_block(g: Lowering, node: nodes.StaticBlock) -> None:
    g.emit("run_initializer({}, {})", closure(g, node.function, STATIC_INITIALIZER), THIS)
