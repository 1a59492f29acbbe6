"""Function literals and classes: the code that makes them, not the code inside them."""

from __future__ import annotations

from typing import Final, TypeGuard

from shapeling.codegen.code import NONE, Code, literal, py
from shapeling.objects.values import string_key
from shapeling.runtime.functions.closures import STATIC_INITIALIZER, SharedFunctionInfo
from shapeling.runtime.functions.function_objects import function_name
from shapeling.syntax import nodes
from shapeling.syntax.outlines import FunctionLiteral, literal_of
from shapeling.syntax.scopes import Mode, Scope, ScopeKind

from . import access, variables
from .inference import AN_OBJECT
from .inferred_names import infer_names
from .operands import THIS, UNDEFINED, Operand
from .state import Lowering, expression, statement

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
    outer: SharedFunctionInfo, outline: FunctionLiteral, name: str, inferred_name: str, fields: int
) -> SharedFunctionInfo:
    shared = SharedFunctionInfo(outer.realm, outer.script, outline, name, inferred_name)
    shared.expected_fields = fields
    return shared


def _shared(g: Lowering, node: nodes.Function, name: str, fields: int = 0) -> str:
    outline = literal_of(node)
    inferred = "" if name else g.inferred_names.get(node, "")
    g.linked_nodes.functions[outline.key] = (node, name or inferred)
    if "this" in node.scope.variables and node.kind is not nodes.FunctionKind.METHOD:
        fields += _count_fields(node.body)
    return g.link(f"function{outline.key}", _share, outline, name, inferred, fields)


def closure(g: Lowering, node: nodes.Function, name: str) -> Operand:
    context = variables.context_of(g, node.scope.outer)
    return g.compute("{}.instantiate({})", _shared(g, node, name), context, known=AN_OBJECT)


@expression(nodes.Function)
def function_expression(g: Lowering, node: nodes.Function) -> Operand:
    return closure(g, node, node.name)


def is_anonymous(node: nodes.Expression) -> TypeGuard[nodes.Function | nodes.Class]:
    """https://tc39.es/ecma262/#sec-isanonymousfunctiondefinition"""
    return isinstance(node, nodes.Function | nodes.Class) and not node.name


def named_value(g: Lowering, node: nodes.Function | nodes.Class, name: str) -> Operand:
    """https://tc39.es/ecma262/#sec-runtime-semantics-namedevaluation"""
    if isinstance(node, nodes.Class):
        return class_definition(g, node, name)
    return closure(g, node, name)


def keyed_value(g: Lowering, node: nodes.Expression, name: str | None, key: Operand) -> Operand:
    """The value of a property or field, whose key is `name` unless it is computed."""
    if not is_anonymous(node):
        infer_names(g, name or "", node)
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
    for static in {each.static for each in node.members if _is_private_method(each)}:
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
        if _is_private_method(member):
            brand = brands[member.static]
            g.emit("define_private_method({}, {}, {}, {}, {})", key, brand, function, kind, home)
        else:
            g.emit("define_method({}, {}, {}, {}, False)", home, key, function, kind)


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
        g.emit("create_data_property_or_throw({}, {}, {})", target, key, value)


@statement(nodes.Field)
def field(g: Lowering, node: nodes.Field) -> None:
    if node.saved_key is not None:
        name, key = None, variables.read(g, node.saved_key)
    else:
        name, key = property_key(g, node.key, node.computed)
    value = UNDEFINED if node.value is None else keyed_value(g, node.value, name, key)
    g.position = node.start
    if _is_private(node):
        access.store_private(g, THIS, key, value, defines=True)
    else:
        define_property(g, THIS, name, key, value, node.start)


@statement(nodes.StaticBlock)
def static_block(g: Lowering, node: nodes.StaticBlock) -> None:
    g.emit("run_initializer({}, {})", closure(g, node.function, STATIC_INITIALIZER), THIS)
