"""References: the things that can be read, assigned, deleted, or called with a `this`."""

from __future__ import annotations

from collections.abc import Callable
from typing import Final

from shapeling.codegen.code import Code, assign, listed, literal, py, when
from shapeling.objects.caches import python_name
from shapeling.runtime.sites.properties import LoadSite
from shapeling.syntax import nodes

from ..analysis.closures import is_anonymous
from ..analysis.frames import unmade_arguments
from ..analysis.inference import BOOLEAN, INT, STR, forget_all, merge
from ..analysis.literals import constant_name
from . import access, arithmetic, variables
from .closures import named_value
from .comparisons import is_nullish
from .operands import ARGUMENTS, UNDEFINED, Operand, constant
from .state import Lowering, expression

__stops__ = "anywhere"

_LINKS: Final = (nodes.Member, nodes.Index, nodes.PrivateMember, nodes.Call)


def _base_value(g: Lowering, node: nodes.Expression) -> Operand:
    """The value left of a `.`, `[` or `(`. A long chain is lowered with no recursion."""
    if node in g.bases:
        return g.bases.pop(node)
    bases = []
    link = node
    while isinstance(link, _LINKS):
        is_callee = isinstance(link, nodes.Call)
        link = link.callee if isinstance(link, nodes.Call) else link.object
        if isinstance(link, nodes.Call if is_callee else _LINKS):  # A method is no mere value.
            bases.append(link)
    for base in reversed(bases):
        g.bases[base] = g.value(base)
    return g.value(node)


class Reference:
    """https://tc39.es/ecma262/#sec-reference-record-specification-type

    Making one evaluates all that comes before the access itself. A store's position is that of its
    operator, which is for the caller to set.
    """

    def __init__(self, g: Lowering) -> None:
        self.g = g

    def this(self) -> Operand:
        return UNDEFINED

    def settle(self) -> None:
        """Prepare to be both read and written."""

    def get(self) -> Operand:
        raise NotImplementedError

    def put(self, value: Operand) -> None:
        raise NotImplementedError


class VariableReference(Reference):
    def __init__(self, g: Lowering, node: nodes.Identifier) -> None:
        self.g = g
        self.node = node
        self.holder = variables.find_holder(g, node)

    def this(self) -> Operand:
        return self.g.compute("with_base_object({})", self.holder) if self.holder else UNDEFINED

    def get(self) -> Operand:
        return variables.load(self.g, self.node, self.holder)

    def put(self, value: Operand) -> None:
        variables.store(self.g, self.node, self.holder, value)


class _PropertyReference(Reference):
    def __init__(
        self, g: Lowering, node: nodes.Member | nodes.Index | nodes.PrivateMember, end: int
    ) -> None:
        self.g = g
        self.offset = node.end
        self.position = node.position
        base = _base_value(g, node.object)
        self.base = g.atom(g.hold(base, node.object.end, end) if base.variables else base)
        if node.optional:
            short_circuit(g, self.base)

    def this(self) -> Operand:
        return self.base

    def settle(self) -> None:
        self.position = self.g.position  # V8 gives the read no position of its own.


class NamedReference(_PropertyReference):
    def __init__(self, g: Lowering, node: nodes.Member | nodes.Index, name: str, end: int) -> None:
        super().__init__(g, node, end)
        self.name = name

    def get(self) -> Operand:
        self.g.position = self.position
        return access.load_named(self.g, self.base, self.name, self.offset)

    def put(self, value: Operand) -> None:
        access.store_named(self.g, self.base, self.name, value, self.offset)


class KeyedReference(_PropertyReference):
    def __init__(self, g: Lowering, node: nodes.Index, end: int) -> None:
        super().__init__(g, node, end)
        self.key = g.value_before(node.key, end)

    def settle(self) -> None:
        super().settle()
        key = self.key = self.g.atom(self.key)
        if not key.type.only(INT | STR):
            template = "{1} if type({1}) is int else reference_key({0}, {1})"
            self.key = self.g.compute(template, self.base, key)

    def get(self) -> Operand:
        self.g.position = self.position
        return access.load_keyed(self.g, self.base, self.key, self.offset)

    def put(self, value: Operand) -> None:
        access.store_keyed(self.g, self.base, self.key, value, self.offset)


class PrivateReference(_PropertyReference):
    def __init__(self, g: Lowering, node: nodes.PrivateMember, end: int) -> None:
        super().__init__(g, node, end)
        self.key = node.name
        self.name = g.value(node.name)

    def get(self) -> Operand:
        self.g.position = self.position
        return access.load_private(self.g, self.base, self.name, self.key)

    def put(self, value: Operand) -> None:
        access.store_private(self.g, self.base, self.name, value, self.key)


class SuperReference(Reference):
    def __init__(self, g: Lowering, node: nodes.SuperMember, end: int, is_target: bool) -> None:
        self.g = g
        self.position, self.end = node.key.start, node.key.end
        self.receiver = g.value(node.this)
        self.key = g.atom(g.value_before(node.key, end))
        self.home = g.compute("{}.home_object", g.value(node.callee))
        self.name = None if is_target else constant_name(node.key)
        if self.name is None:
            self.base = g.compute("{}.map.prototype", self.home)

    def this(self) -> Operand:
        return self.receiver

    def settle(self) -> None:
        self.key = self.g.compute("reference_key({} or null, {})", self.base, self.key)

    def get(self) -> Operand:
        g, key, this = self.g, self.key, self.receiver
        g.position = self.position
        if self.name is None:
            return g.compute("load_super({}, {}, {})", self.base, key, this)
        result, attribute = g.temporary(), f"s_{python_name(self.name)}"
        load = g.recorded("load_super_named", self.position, self.end)
        slow = py("{}({}, {}, {}, {})", load, self.home, key, literal(attribute), this)
        if g.records:
            return g.compute(slow)
        g.guard(
            assign(result, "{}.{}", self.home, attribute), "AttributeError", assign(result, slow)
        )
        return Operand(result)

    def put(self, value: Operand) -> None:
        arguments = listed((self.base, self.key, value, self.receiver))
        self.g.emit("store_super({}, {})", arguments, self.g.strict)


class ValueReference(Reference):
    """Any other expression. Sloppy code may assign to a call, which fails at run time."""

    def __init__(self, g: Lowering, node: nodes.Expression, is_target: bool) -> None:
        self.g = g
        self.value = _base_value(g, node)
        if is_target:
            g.emit("raise reference_error('Invalid left-hand side in assignment')")

    def get(self) -> Operand:
        return self.value

    def put(self, value: Operand) -> None:
        pass


def reference(g: Lowering, node: nodes.Expression, end: int, is_target: bool = False) -> Reference:
    """What an expression refers to, ready to be read or written.

    `end` is how far the source runs before the reference is done with.
    """
    if isinstance(node, nodes.Identifier):
        return VariableReference(g, node)
    if isinstance(node, nodes.Member):
        return NamedReference(g, node, node.name, end)
    if isinstance(node, nodes.Index):
        name = constant_name(node.key)
        return KeyedReference(g, node, end) if name is None else NamedReference(g, node, name, end)
    if isinstance(node, nodes.PrivateMember):
        return PrivateReference(g, node, end)
    if isinstance(node, nodes.SuperMember):
        return SuperReference(g, node, end, is_target)
    return ValueReference(g, node, is_target)


def lazy_arguments(g: Lowering, node: nodes.Expression) -> Code | None:
    """If `node` is an `arguments` that may not have been made yet, its local."""
    variable = unmade_arguments(g.node, node)
    return None if variable is None else variables.local_of(g, variable)


@expression(nodes.Member)
@expression(nodes.Index)
@expression(nodes.PrivateMember)
@expression(nodes.SuperMember)
def member(g: Lowering, node: nodes.Expression) -> Operand:
    if isinstance(node, nodes.Member | nodes.Index) and (made := lazy_arguments(g, node.object)):
        if isinstance(node, nodes.Index):
            return _argument(g, node, made)
        if node.name == "length":
            length = g.site("load", node.end, LoadSite, "length").name
            return g.compute("len({0}) if {1} is None else {2}.load({1})", ARGUMENTS, made, length)
    return reference(g, node, node.end).get()


def _argument(g: Lowering, node: nodes.Index, made: Code) -> Operand:
    key, result = g.atom(g.value(node.key)), g.temporary()
    test = py("{} is None and {}", made, access.is_index_of(key, ARGUMENTS))
    g.emit(when(test, assign(result, "{}[{}]", ARGUMENTS, key)))
    with g.else_():
        g.assign(result, "load_keyed(realm, {}, {})", g.value(node.object), key)
    return Operand(result)


@expression(nodes.PrivateIn)
def private_in(g: Lowering, node: nodes.PrivateIn) -> Operand:
    target = g.value(node.object)
    has_private = g.recorded("has_private", node.name.start, node.name.end, (node.start, node.end))
    return g.compute("{}({}, {})", has_private, target, g.value(node.name), known=BOOLEAN)


# Optional chains


def optional_chain(g: Lowering, if_cut: Operand, lower: Callable[[], Operand]) -> Operand:
    """What `lower` gives, unless a link cuts the chain short."""
    if g.is_too_deep(1):  # The links must stay in one function with the loop that they leave.
        return g.outline(lambda: optional_chain(g, if_cut, lower))
    result = g.compute(if_cut)
    before = g.flow
    with g.loop():
        g.assign(result, lower())
        g.emit("break")
    g.flow = forget_all(merge(before, g.flow))
    return result


def short_circuit(g: Lowering, base: Operand) -> None:
    g.emit(when(is_nullish(g, base), "break"))


@expression(nodes.OptionalChain)
def chain(g: Lowering, node: nodes.OptionalChain) -> Operand:
    return optional_chain(g, UNDEFINED, lambda: g.value(node.expression))


def delete(g: Lowering, node: nodes.Expression) -> Operand:
    if isinstance(node, nodes.OptionalChain):
        deleted = optional_chain(g, constant(True), lambda: delete(g, node.expression))
        return deleted.known_as(BOOLEAN)
    target = reference(g, node, node.end)
    if isinstance(target, NamedReference | KeyedReference):
        key = constant(target.name) if isinstance(target, NamedReference) else target.key
        code = py("delete_property(realm, {}, {}, {})", target.base, key, g.strict)
    elif isinstance(target, VariableReference):
        name = literal(target.node.name)
        code = py("realm.global_environment.delete({})", name)
        if target.node.variable:
            code = literal(False)
        if target.holder:
            code = py("{0} if {1} is None else {1}.delete({2})", code, target.holder, name)
    else:
        if isinstance(target, SuperReference):
            g.emit("raise reference_error(\"Unsupported reference to 'super'\")")
        return constant(True)
    return g.compute(code, known=BOOLEAN)


# Assignment


def assigned_value(g: Lowering, target: nodes.Target, value: nodes.Expression) -> Operand:
    """The right side of an assignment, which names an anonymous function after the left."""
    g.inferrer.infer_from_target(target, value)
    if is_anonymous(value) and isinstance(target, nodes.Identifier) and not target.parenthesized:
        return named_value(g, value, "default" if target.name == "*default*" else target.name)
    return g.value(value)


def put_value(g: Lowering, target: Reference, value: Operand) -> Operand:
    """Store a value, and give it back in a form that the store has not disturbed."""
    if isinstance(target, VariableReference) and variables.is_plain_local(target.node):
        target.put(value)
        assert target.node.variable is not None
        return variables.read(g, target.node.variable).known_as(value.type)
    value = g.atom(value)
    if isinstance(target, VariableReference) and target.node.variable in value.variables:
        value = g.copy(value)
    target.put(value)
    return value


@expression(nodes.Update)
def update(g: Lowering, node: nodes.Update, needs_value: bool = True) -> Operand:
    target = reference(g, node.target, node.end, is_target=True)
    target.settle()
    old = target.get()
    offset = -(node.start if node.prefix else node.end - 1) - 1
    postfix = needs_value and not node.prefix
    g.position = nodes.position_of(node.target) if node.prefix else node.end - len(node.operator)
    if postfix:
        old = arithmetic.to_number(g, old, offset + 1, bigints=True)
        old = g.copy(old) if old.variables else old
    new = put_value(
        g, target, arithmetic.increment(g, old, 1 if node.operator == "++" else -1, offset)
    )
    return old if postfix else new
