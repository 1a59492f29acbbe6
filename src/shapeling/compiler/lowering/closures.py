"""Function literals and classes: the code that makes them, not the code inside them."""

from __future__ import annotations

from typing import Final, TypeGuard

from shapeling.objects.values import string_key
from shapeling.runtime.functions.closures import SharedFunctionInfo
from shapeling.runtime.functions.function_objects import function_name
from shapeling.syntax import nodes
from shapeling.syntax.outlines import FunctionLiteral, literal_of
from shapeling.syntax.scopes import Mode, Scope, ScopeKind

from . import access, variables
from .inference import AN_OBJECT
from .state import Lowering, Operand, constant, expression, statement

__stops__ = "anywhere"

# Where to look for a constructor's assignments. Those deeper in an expression are too rare to seek.
_PARTS: Final[dict[type, tuple[str, ...]]] = {
    nodes.Assignment: ("value",),
    nodes.Block: ("body",),
    nodes.Case: ("body",),
    nodes.Catch: ("body",),
    nodes.Conditional: ("test", "consequent", "alternate"),
    nodes.DoWhile: ("body",),
    nodes.Element: ("initializer",),
    nodes.ExpressionStatement: ("expression",),
    nodes.For: ("init", "body"),
    nodes.ForEach: ("body",),
    nodes.If: ("test", "consequent", "alternate"),
    nodes.Labelled: ("body",),
    nodes.Logical: ("left", "right"),
    nodes.Return: ("argument",),
    nodes.Sequence: ("expressions",),
    nodes.Switch: ("cases",),
    nodes.Try: ("block", "handler", "finalizer"),
    nodes.VariableDeclaration: ("declarations",),
    nodes.While: ("body",),
}


def _count_fields(body: list[nodes.Statement]) -> int:
    """How many `this.name = ...` there are, from which V8 sizes a constructor's instances."""
    count = 0
    pending: list[object] = list(body)
    while pending:
        node = pending.pop()
        if type(node) is list:
            pending += node
        elif isinstance(node, nodes.Assignment) and node.operator == "=":
            target = node.target
            is_property = isinstance(target, nodes.Member | nodes.Index)
            count += is_property and isinstance(target.object, nodes.This)  # type: ignore[union-attr]
        pending += [getattr(node, part) for part in _PARTS.get(type(node), ())]
    return count


def _share(
    outer: SharedFunctionInfo, literal: FunctionLiteral, name: str, inferred_name: str, fields: int
) -> SharedFunctionInfo:
    shared = SharedFunctionInfo(outer.realm, outer.script, literal, name, inferred_name)
    shared.expected_fields = fields
    return shared


def _shared(
    g: Lowering, node: nodes.Function, name: str, inferred: str = "", fields: int = 0
) -> str:
    literal = literal_of(node)
    g.found.functions[literal.key] = (node, name or inferred)
    if "this" in node.scope.variables and node.kind is not nodes.FunctionKind.METHOD:
        fields += _count_fields(node.body)
    return g.link(f"function{literal.key}", _share, literal, name, inferred, fields)


def closure(g: Lowering, node: nodes.Function, name: str, inferred_name: str = "") -> Operand:
    context = variables.context_of(g, node.scope.outer)
    return g.compute(f"{_shared(g, node, name, inferred_name)}.instantiate({context})", AN_OBJECT)


@expression(nodes.Function)
def function_expression(g: Lowering, node: nodes.Function) -> Operand:
    return closure(g, node, node.name)


def is_anonymous(node: nodes.Expression) -> TypeGuard[nodes.Function | nodes.Class]:
    """https://tc39.es/ecma262/#sec-isanonymousfunctiondefinition"""
    return isinstance(node, nodes.Function | nodes.Class) and not node.name


def named_value(
    g: Lowering, node: nodes.Function | nodes.Class, name: str, inferred_name: str = ""
) -> Operand:
    """https://tc39.es/ecma262/#sec-runtime-semantics-namedevaluation"""
    if isinstance(node, nodes.Class):
        return class_definition(g, node, name)
    return closure(g, node, name, inferred_name)


def keyed_value(g: Lowering, node: nodes.Expression, name: str | None, key: Operand) -> Operand:
    """The value of a property or field, whose key is `name` unless it is computed."""
    if not is_anonymous(node):
        return g.value(node)
    if name is not None:
        return named_value(g, node, name)
    if isinstance(node, nodes.Class):
        return class_definition(g, node, "", key)
    function = closure(g, node, "")
    g.emit(f"set_function_name({function.code}, {key.code})")
    return function


def property_key(g: Lowering, node: nodes.Expression, computed: bool) -> tuple[str | None, Operand]:
    """A key as written, if it is, and as a `Key`."""
    if isinstance(node, nodes.Constant) and type(node.value) is str:
        return node.value, access.key_constant(node.value)
    if isinstance(node, nodes.Identifier) and not computed:
        return node.name, g.value(node)
    return None, g.compute(f"to_property_key({g.value(node).code})")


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
            arguments = f"{constant(binding.name).code}, {function.code}"
            deletable = scope.kind is ScopeKind.EVAL
            g.emit(f"realm.global_environment.define_function({arguments}, {deletable})")
        g.temporaries = temporaries


@statement(nodes.FunctionDeclaration)
def function_declaration(g: Lowering, node: nodes.FunctionDeclaration) -> None:
    target = node.hoisted_to
    if target is None:
        return
    function = variables.load_static(g, node.binding)
    if target.dynamic:
        holder = variables.place_of(g, target.dynamic[0])
        g.emit(f"{holder}.set({constant(target.name).code}, {function.code})")
    elif target.variable is not None:
        variables.initialize(g, target.variable, function)
    else:
        name = constant(target.name).code
        g.emit(f"realm.global_environment.store_block_function({name}, {function.code})")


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
                private = Operand(f"PrivateMemberName({constant(variable.name).code})")
                variables.initialize(g, variable, private)
        heritage = "None" if node.heritage is None else g.value(node.heritage).code
        fields = sum(isinstance(each, nodes.Field) and not each.static for each in node.members)
        shared = _shared(g, node.constructor, name, fields=fields)
        context = variables.context_of(g, node.scope)
        forwards = node.has_default_constructor and node.heritage is not None
        g.position = node.start
        created = g.compute(f"create_class({shared}, {context}, {heritage}, {forwards})", AN_OBJECT)
        if computed_name is not None:
            g.emit(f"set_function_name({created.code}, {computed_name.code})")
        _define_members(g, node, created.code, name)
        if node.binding is not None:
            variables.initialize(g, node.binding, created)
        if node.instance_initializer is not None:
            function = closure(g, node.instance_initializer, "<instance_members_initializer>").code
            g.emit(f"{function}.home_object = {created.code}.prototype")
            g.emit(f"{created.code}.initializer = {function}")
        if node.static_initializer is not None:
            function = closure(g, node.static_initializer, "<static_initializer>").code
            g.emit(f"run_initializer({function}, {created.code})")
    return created


def _define_members(g: Lowering, node: nodes.Class, constructor: str, class_name: str) -> None:
    brands = {}
    for static in {each.static for each in node.members if _is_private_method(each)}:
        brand = g.compute(f"PrivateName({constant(class_name or 'anonymous').code})").code
        g.emit(f"add_brand({constructor}, {brand})" if static else f"{constructor}.brand = {brand}")
        brands[static] = brand
    temporaries = g.temporaries
    for member in node.members:
        g.temporaries = temporaries
        if isinstance(member, nodes.Field):
            if member.saved_key is not None:
                key = property_key(g, member.key, member.computed)[1]
                variables.initialize(g, member.saved_key, key)
            continue
        home = constructor if member.static else f"{constructor}.prototype"
        name, key = property_key(g, member.key, member.computed)
        function = method_closure(g, member.value, name, member.kind).code
        if _is_private_method(member):
            arguments = f"{key.code}, {brands[member.static]}, {function}, {member.kind!r}, {home}"
            g.emit(f"define_private_method({arguments})")
        else:
            g.emit(f"define_method({home}, {key.code}, {function}, {member.kind!r}, False)")


def _is_private(member: nodes.Method | nodes.Field) -> bool:
    return isinstance(member.key, nodes.Identifier) and not member.computed


def _is_private_method(member: nodes.Method | nodes.Field) -> bool:
    return isinstance(member, nodes.Method) and _is_private(member)


def define_property(
    g: Lowering, target: Operand, name: str | None, key: Operand, value: Operand, offset: int
) -> None:
    if name is not None and type(string_key(name)) is str:
        access.define_named(g, target, name, value, offset)
    else:
        g.emit(f"create_data_property_or_throw({target.code}, {key.code}, {value.code})")


@statement(nodes.Field)
def field(g: Lowering, node: nodes.Field) -> None:
    if node.saved_key is not None:
        name, key = None, variables.read(g, node.saved_key)
    else:
        name, key = property_key(g, node.key, node.computed)
    value = Operand("undefined") if node.value is None else keyed_value(g, node.value, name, key)
    g.position = node.start
    if _is_private(node):
        access.store_private(g, Operand("this"), key, value, defines=True)
    else:
        define_property(g, Operand("this"), name, key, value, node.start)


@statement(nodes.StaticBlock)
def static_block(g: Lowering, node: nodes.StaticBlock) -> None:
    g.emit(f"run_initializer({closure(g, node.function, '<static_initializer>').code}, this)")
