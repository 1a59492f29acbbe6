"""https://tc39.es/ecma262/#sec-managing-memory"""

from __future__ import annotations

from typing import TypeAlias, TypeGuard
from weakref import WeakKeyDictionary, ref

from shapeling.limits.stops import stops
from shapeling.objects.function import JSCallable
from shapeling.objects.object import JSObject
from shapeling.objects.values import Symbol, Value, undefined
from shapeling.runtime.agent import Agent
from shapeling.runtime.errors.exceptions import PendingError, type_error
from shapeling.runtime.errors.messages import describe, incompatible_receiver
from shapeling.runtime.functions.function_objects import Builtin
from shapeling.runtime.intrinsics import Constructor, Intrinsic
from shapeling.runtime.operations.objects import ordinary_create_from_constructor

__stops__ = "anywhere"

Target: TypeAlias = JSObject | Symbol

weak_ref_prototype = Intrinsic("WeakRef.prototype")
weak_ref_constructor = Constructor("WeakRef", length=1, instances=weak_ref_prototype)
weak_ref_prototype.to_string_tag("WeakRef")

registry_prototype = Intrinsic("FinalizationRegistry.prototype")
registry_constructor = Constructor("FinalizationRegistry", length=1, instances=registry_prototype)
registry_prototype.to_string_tag("FinalizationRegistry")


def can_be_held_weakly(value: Value) -> TypeGuard[Target]:
    """https://tc39.es/ecma262/#sec-canbeheldweakly"""
    return isinstance(value, JSObject) or (isinstance(value, Symbol) and not value.registered)


class JSWeakRef(JSObject):
    __slots__ = ("kept_at", "target")

    target: ref[Target]
    kept_at: int  # Where the target was last put in the agent's list.

    def deref(self, agent: Agent) -> Value:
        """https://tc39.es/ecma262/#sec-weakrefderef"""
        target = self.target()
        if target is None:
            return undefined
        kept = agent.kept_alive
        if self.kept_at >= len(kept) or kept[self.kept_at] is not target:
            self.kept_at = len(kept)
            kept.append(target)
        return target


@weak_ref_constructor.construct
def construct_weak_ref(
    callee: Builtin, new_target: JSCallable, target: Value = undefined, *_: Value
) -> JSObject:
    """https://tc39.es/ecma262/#sec-weak-ref-target"""
    if not can_be_held_weakly(target):
        raise type_error("WeakRef: invalid target")
    created = ordinary_create_from_constructor(JSWeakRef, new_target, "WeakRef.prototype")
    created.target = ref(target)
    created.kept_at = 0
    created.deref(callee.realm.agent)
    return created


@weak_ref_prototype.method("deref", length=0)
def deref(callee: Builtin, this: Value, *_: Value) -> Value:
    """https://tc39.es/ecma262/#sec-weak-ref.prototype.deref"""
    if not isinstance(this, JSWeakRef):
        raise incompatible_receiver("WeakRef.prototype.deref", this)
    return this.deref(callee.realm.agent)


class WeakCell:
    """One registration. `siblings` are all that have its unregister token."""

    __slots__ = ("held_value", "siblings", "target")

    @stops("never")
    def __init__(
        self, registry: JSFinalizationRegistry, target: Target, held_value: Value, agent: Agent
    ) -> None:
        self.held_value = held_value
        self.siblings: set[WeakCell] = set()
        # This runs in the middle of whatever let go of the target, so it only posts a task.
        self.target: ref[Target] | None = ref(
            target, lambda _: agent.post_task(lambda: registry.clean_up(self))
        )

    def cancel(self) -> None:
        self.target = None
        self.siblings.discard(self)


class JSFinalizationRegistry(JSObject):
    __slots__ = ("callback", "cells", "cells_by_token")

    callback: JSCallable
    cells: set[WeakCell]
    cells_by_token: WeakKeyDictionary[Target, set[WeakCell]]

    def remove(self, cell: WeakCell) -> None:
        self.cells.discard(cell)
        cell.cancel()

    def clean_up(self, cell: WeakCell) -> None:
        """https://tc39.es/ecma262/#sec-cleanup-finalization-registry"""
        if cell in self.cells:
            self.remove(cell)
            self.callback.call(self.callback, undefined, cell.held_value)


def _this_registry(this: Value, name: str) -> JSFinalizationRegistry:
    if isinstance(this, JSFinalizationRegistry):
        return this
    raise incompatible_receiver(f"FinalizationRegistry.prototype.{name}", this)


def _invalid_token(token: Value) -> PendingError:
    return type_error(f"Invalid unregisterToken ('{describe(token)}')")


@registry_constructor.construct
def construct_registry(
    callee: Builtin, new_target: JSCallable, callback: Value = undefined, *_: Value
) -> JSObject:
    """https://tc39.es/ecma262/#sec-finalization-registry-cleanup-callback"""
    if not isinstance(callback, JSCallable):
        raise type_error("FinalizationRegistry: cleanup must be callable")
    created = ordinary_create_from_constructor(
        JSFinalizationRegistry, new_target, "FinalizationRegistry.prototype"
    )
    created.callback = callback
    created.cells = set()
    created.cells_by_token = WeakKeyDictionary()
    return created


@registry_prototype.method("register", length=2)
def register(
    callee: Builtin,
    this: Value,
    target: Value = undefined,
    held_value: Value = undefined,
    token: Value = undefined,
    *_: Value,
) -> Value:
    """https://tc39.es/ecma262/#sec-finalization-registry.prototype.register"""
    registry = _this_registry(this, "register")
    if not can_be_held_weakly(target):
        raise type_error("FinalizationRegistry.prototype.register: invalid target")
    if target is held_value:
        raise type_error(
            "FinalizationRegistry.prototype.register: target and holdings must not be same"
        )
    if token is not undefined and not can_be_held_weakly(token):
        raise _invalid_token(token)
    cell = WeakCell(registry, target, held_value, callee.realm.agent)
    if can_be_held_weakly(token):
        cell.siblings = registry.cells_by_token.setdefault(token, cell.siblings)
        cell.siblings.add(cell)
    registry.cells.add(cell)
    return undefined


@registry_prototype.method("unregister", length=1)
def unregister(callee: Builtin, this: Value, token: Value = undefined, *_: Value) -> Value:
    """https://tc39.es/ecma262/#sec-finalization-registry.prototype.unregister"""
    registry = _this_registry(this, "unregister")
    if not can_be_held_weakly(token):
        raise _invalid_token(token)
    cells = list(registry.cells_by_token.get(token, ()))
    for cell in cells:
        registry.remove(cell)
    registry.cells_by_token.pop(token, None)
    return bool(cells)
