"""References: the things that can be read, assigned, deleted, or called with a `this`."""

from __future__ import annotations

from shapeling.runtime.interpreter.activations import Op
from shapeling.syntax import nodes

from ..analysis.frames import unmade_arguments
from ..analysis.literals import constant_name
from . import variables
from .builder import (
    ARGUMENTS,
    HOLE,
    REALM,
    UNDEFINED,
    Builder,
    NeedsCompiling,
    choice,
    constant,
    expression,
    sequence,
)

__stops__ = "anywhere"


class Reference:
    """https://tc39.es/ecma262/#sec-reference-record-specification-type

    What `get` or `put` gives evaluates the reference too, unless `settle` has. A store's position
    is that of its operator, which is for the caller to set.
    """

    def __init__(self, b: Builder) -> None:
        self.b = b

    def settle(self) -> list[Op]:
        """Evaluate it now, so that it can be both read and written."""
        return []

    def get(self) -> Op:
        raise NotImplementedError

    def get_with_this(self) -> tuple[Op, Op]:
        return self.get(), UNDEFINED

    def put(self, value: Op) -> Op:
        raise NotImplementedError


class VariableReference(Reference):
    def __init__(self, b: Builder, node: nodes.Identifier) -> None:
        self.b = b
        self.node = node

    def get(self) -> Op:
        return variables.load(self.b, self.node)

    def put(self, value: Op) -> Op:
        return variables.store(self.b, self.node, value)


class _PropertyReference(Reference):
    def __init__(self, b: Builder, node: nodes.Member | nodes.Index | nodes.PrivateMember) -> None:
        self.b = b
        self.offset = node.end
        self.position = node.position
        self.base = (
            ("optional_link", b.value(node.object)) if node.optional else b.value(node.object)
        )

    def settle(self) -> list[Op]:
        self.position = self.b.position  # V8 gives the read no position of its own.
        evaluate, self.base = self.b.save(self.base)
        return [evaluate]

    def get_with_this(self) -> tuple[Op, Op]:
        self.base, this = self.b.save(self.base)
        return self.get(), this


class NamedReference(_PropertyReference):
    def __init__(self, b: Builder, node: nodes.Member | nodes.Index, name: str) -> None:
        super().__init__(b, node)
        self.name = name

    def get(self) -> Op:
        self.b.position = self.position
        return load_named(self.b, self.base, self.name, self.offset)

    def put(self, value: Op) -> Op:
        b = self.b
        slot = b.slot("store", self.offset)
        return "store_named", self.base, self.name, value, b.scope.strict, slot, b.position


def load_named(b: Builder, base: Op, name: str, offset: int) -> Op:
    return "load_named", base, name, b.slot("load", offset), b.position


class KeyedReference(_PropertyReference):
    def __init__(self, b: Builder, node: nodes.Index) -> None:
        super().__init__(b, node)
        self.key = b.value(node.key)

    def settle(self) -> list[Op]:
        ops = super().settle()
        evaluate, self.key = self.b.save(self.b.runtime("reference_key", self.base, self.key))
        return [*ops, evaluate]

    def get(self) -> Op:
        b = self.b
        b.position = self.position
        return "load_keyed", self.base, self.key, b.slot("keyed_load", self.offset), b.position

    def put(self, value: Op) -> Op:
        b = self.b
        slot = b.slot("keyed_store", self.offset)
        return "store_keyed", self.base, self.key, value, b.scope.strict, slot, b.position


class PrivateReference(_PropertyReference):
    def __init__(self, b: Builder, node: nodes.PrivateMember) -> None:
        super().__init__(b, node)
        self.name = b.value(node.name)

    def get(self) -> Op:
        self.b.position = self.position
        return self.b.runtime("load_private", self.base, self.name)

    def put(self, value: Op) -> Op:
        evaluate, value = self.b.save(value)
        return sequence([self.b.runtime("store_private", self.base, self.name, evaluate), value])


class SuperReference(Reference):
    def __init__(self, b: Builder, node: nodes.SuperMember) -> None:
        self.b = b
        self.position = node.key.start
        save_this, self.this = b.save(b.value(node.this))
        save_key, self.key = b.save(b.value(node.key))
        home = ("attribute", b.value(node.callee), "home_object")
        save_base, self.base = b.save(("attribute", ("attribute", home, "map"), "prototype"))
        self.preparation = [save_this, save_key, save_base]

    def settle(self) -> list[Op]:
        key = self.b.runtime("reference_key", ("fill_hole", self.base, ("null",)), self.key)
        ops, self.preparation = self.preparation, []
        return [*ops, ("set_local", self.key[1], key)]

    def get(self) -> Op:
        self.b.position = self.position
        load = self.b.runtime("load_super", self.base, self.key, self.this)
        return sequence([*self.preparation, load])

    def get_with_this(self) -> tuple[Op, Op]:
        return self.get(), self.this

    def put(self, value: Op) -> Op:
        b = self.b
        evaluate, value = b.save(value)
        operands = (self.base, self.key, evaluate, self.this, constant(b.scope.strict))
        return sequence([*self.preparation, b.runtime("store_super", *operands), value])


def reference(b: Builder, node: nodes.Expression) -> Reference | None:
    """None for an expression that is only a value."""
    if type(node) is nodes.Identifier:
        return VariableReference(b, node)
    if type(node) is nodes.Member:
        return NamedReference(b, node, node.name)
    if type(node) is nodes.Index:
        name = constant_name(node.key)
        return KeyedReference(b, node) if name is None else NamedReference(b, node, name)
    if type(node) is nodes.PrivateMember:
        return PrivateReference(b, node)
    return SuperReference(b, node) if type(node) is nodes.SuperMember else None


def target_reference(b: Builder, node: nodes.Expression) -> Reference:
    target = reference(b, node)
    if target is None:  # Sloppy code may assign to a call, which fails at run time.
        raise NeedsCompiling
    return target


@expression(nodes.Member)
def member(b: Builder, node: nodes.Member) -> Op:
    base = b.value(node.object)
    b.position = node.position
    load = load_named(b, ("optional_link", base) if node.optional else base, node.name, node.end)
    if node.name == "length" and (made := _arguments_object(b, node.object)):
        return choice(made, load, b.runtime("len", ARGUMENTS))
    return load


@expression(nodes.Index)
@expression(nodes.PrivateMember)
@expression(nodes.SuperMember)
def other_member(b: Builder, node: nodes.Expression) -> Op:
    if type(node) is nodes.Index and (made := _arguments_object(b, node.object)):
        evaluate, key = b.save(b.value(node.key))
        general = b.runtime("load_keyed", REALM, b.value(node.object), key)
        return sequence([evaluate, ("fill_hole", choice(made, HOLE, ("argument", key)), general)])
    return target_reference(b, node).get()


def _arguments_object(b: Builder, node: nodes.Expression) -> Op | None:
    """If `node` is an `arguments` that may not have been made yet, its local."""
    variable = unmade_arguments(b.node, node)
    return None if variable is None else variables.place_of(b, variable)


@expression(nodes.PrivateIn)
def private_in(b: Builder, node: nodes.PrivateIn) -> Op:
    return b.runtime("has_private", b.value(node.object), b.value(node.name))


@expression(nodes.OptionalChain)
def optional_chain(b: Builder, node: nodes.OptionalChain) -> Op:
    return "optional_chain", b.value(node.expression), UNDEFINED


def delete(b: Builder, node: nodes.Expression) -> Op:
    if type(node) is nodes.OptionalChain:
        return "optional_chain", delete(b, node.expression), constant(True)
    target = reference(b, node)
    if not isinstance(target, (NamedReference, KeyedReference)):
        raise NeedsCompiling
    key = constant(target.name) if isinstance(target, NamedReference) else target.key
    return b.runtime("delete_property", REALM, target.base, key, constant(b.scope.strict))
