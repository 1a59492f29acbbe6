"""https://tc39.es/ecma262/#sec-global-environment-records

Compiled code reaches a global through a cell: it reads `g_name.value` and writes `w_name.value`.
While the name is a plain data property or an initialised lexical binding, the cell is the very
entry that stores it. Otherwise the cell is a stand-in whose `value` takes the general path.
"""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING, Final, Literal, TypeAlias

from shapeling.objects.caches import python_name
from shapeling.objects.named import prototype_info_of
from shapeling.objects.object import JSObject, allocate
from shapeling.objects.properties import (
    ACCESSOR_TYPES,
    DONT_DELETE,
    DONT_ENUM,
    NONE,
    READ_ONLY,
    AccessorPair,
    Property,
    PropertyDescriptor,
)
from shapeling.objects.values import Value, undefined
from shapeling.syntax.scopes import Mode, Scope, ScopeKind

from ..errors.exceptions import PendingError, reference_error, syntax_error, type_error
from ..errors.messages import cannot_define, store_refused

if TYPE_CHECKING:
    from ..realm import Realm

__stops__ = "anywhere"


def not_defined(name: str) -> PendingError:
    return reference_error(f"{name} is not defined")


def not_initialized(name: str) -> PendingError:
    if name == "this":
        return reference_error(
            "Must call super constructor in derived class before accessing 'this' "
            "or returning from derived constructor"
        )
    return reference_error(f"Cannot access '{name}' before initialization")


def assignment_to_constant() -> PendingError:
    return type_error("Assignment to constant variable.")


def _already_declared(name: str) -> PendingError:
    return syntax_error(f"Identifier '{name}' has already been declared")


# The ways to use a global, as the prefixes of their cells.
Access: TypeAlias = Literal["g", "gt", "w", "ws"]
LOAD: Final = "g"
TYPEOF: Final = "gt"
STORE: Final = "w"
STRICT_STORE: Final = "ws"


def cell_name(name: str, access: Access) -> str:
    return f"{access}_{python_name(name)}"


class _SlowCell:
    __slots__ = ("access", "environment", "name")

    def __init__(self, environment: GlobalEnvironment, name: str, access: Access) -> None:
        self.environment = environment
        self.name = name
        self.access = access

    @property
    def value(self) -> Value:
        value = self.environment.load(self.name, self.access == TYPEOF)
        self.environment.bind(self.name, self.access)
        return value

    @value.setter
    def value(self, value: Value) -> None:
        self.environment.store(self.name, value, self.access == STRICT_STORE)
        self.environment.bind(self.name, self.access)


class GlobalEnvironment:
    def __init__(self, realm: Realm, global_type: type[JSObject] = JSObject) -> None:
        self.object = allocate(global_type, realm.intrinsics["Object.prototype"])
        self._info = prototype_info_of(self.object)
        self._info.values_are_stable = False
        self.lexicals: dict[str, Property] = {}
        self._uninitialized: set[str] = set()
        self.cells: dict[str, object] = {}

    def require_cell(self, name: str, access: Access) -> object:
        return self.cells.setdefault(cell_name(name, access), _SlowCell(self, name, access))

    def bind(self, name: str, access: Access) -> None:
        """Point a cell straight at the name's entry, if that is now enough."""
        entry = self.lexicals.get(name)
        if entry is None and not self.object.exotic:
            entry = self.object.find_own(name)
        if entry is None or type(entry.value) in ACCESSOR_TYPES:
            return
        if access in (LOAD, TYPEOF) or not entry.attributes & READ_ONLY:
            self._info.watch(name, partial(self._unbind, name, access))
            self.cells[cell_name(name, access)] = entry

    def _unbind(self, name: str, access: Access) -> None:
        self.cells[cell_name(name, access)] = _SlowCell(self, name, access)

    def _lexical(self, name: str) -> Property | None:
        if name in self._uninitialized:
            raise not_initialized(name)
        return self.lexicals.get(name)

    def load(self, name: str, in_typeof: bool) -> Value:
        entry = self._lexical(name)
        if entry is not None:
            return entry.read(undefined, undefined)
        if in_typeof or self.object.has_property(name):
            return self.object.get(name)
        raise not_defined(name)

    def store(self, name: str, value: Value, strict: bool) -> None:
        entry = self._lexical(name)
        if entry is not None:
            if entry.attributes & READ_ONLY:
                raise assignment_to_constant()
            entry.value = value
        elif strict and not self.object.has_property(name):
            raise not_defined(name)
        elif not self.object.set(name, value) and strict:
            raise store_refused(self.object, name, self.object)

    def initialize(self, name: str, value: Value) -> None:
        self.lexicals[name].value = value
        self._uninitialized.discard(name)

    def delete(self, name: str) -> bool:
        return name not in self.lexicals and self.object.delete(name)

    def store_block_function(self, name: str, function: Value) -> None:
        if name not in self.lexicals:
            self.object.set(name, function)

    def declare(self, scope: Scope) -> None:
        """GlobalDeclarationInstantiation, or its twin for eval code, less making the functions."""
        functions = scope.outer_functions
        self._check_declarations(scope, functions)
        attributes = NONE if scope.kind is ScopeKind.EVAL else DONT_DELETE
        for name in (*scope.global_functions_in_blocks, *functions, *scope.outer_vars):
            if name not in self.lexicals and self.object.find_own(name) is None:
                self.object.add_property(name, undefined, attributes)
        for name, mode in scope.global_lexicals.items():
            self._info.notify(name)
            self.lexicals[name] = Property(undefined, READ_ONLY if mode is Mode.CONST else NONE)
            self._uninitialized |= {name}

    def _check_declarations(self, scope: Scope, functions: dict[str, None]) -> None:
        find = self.object.find_own
        for name in scope.global_lexicals:
            existing = find(name)
            if name in self.lexicals or (existing and existing.attributes & DONT_DELETE):
                raise _already_declared(name)
        for name in (*functions, *scope.outer_vars):
            if name in self.lexicals:
                raise _already_declared(name)
        for name in (*functions, *scope.outer_vars):
            existing = find(name)
            if existing is None:
                allowed = self.object.is_extensible()
            elif name in functions and existing.attributes & DONT_DELETE:
                restricted = existing.attributes & (READ_ONLY | DONT_ENUM)
                allowed = not restricted and not isinstance(existing.value, AccessorPair)
            else:
                allowed = True
            if not allowed:
                raise cannot_define(self.object, name)

    def define_function(self, name: str, function: Value, deletable: bool) -> None:
        """https://tc39.es/ecma262/#sec-createglobalfunctionbinding"""
        descriptor = PropertyDescriptor(function, True, True, deletable)
        if not self.object.define_own_property(name, descriptor):
            self.object.set(name, function)
