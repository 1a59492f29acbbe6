"""Lets the library's classes be cloned and transferred."""

from __future__ import annotations

from typing import TYPE_CHECKING

from shapeling.objects.function import JSCallable
from shapeling.objects.object import JSObject
from shapeling.objects.values import Value

from ...bindings import Binding
from ..clone_hooks import CloneHooks

if TYPE_CHECKING:
    from shapeling.runtime.realm import Realm

__stops__ = "anywhere"

binding = Binding()


@binding.function
def define_clone(realm: Realm, prototype: JSObject, copy: JSCallable) -> None:
    """`copy(instance)` returns the clone, or nothing if there can be none."""
    CloneHooks.of(realm).copiers[prototype] = copy


@binding.function
def define_transfer(realm: Realm, prototype: JSObject, get_steps: JSCallable) -> None:
    """`get_steps()` returns `{ refusal(instance), move(instance, copy) }`.

    `refusal` says why it cannot be transferred now, if so. `move` comes once all else is cloned,
    and gives the instance's state to an empty object of the same class.
    """
    CloneHooks.of(realm).movers[prototype] = get_steps


@binding.function
def mark_as_uncloneable(realm: Realm, value: Value) -> None:
    if isinstance(value, JSObject):
        CloneHooks.of(realm).refused.add(value)


@binding.function
def clone_with_transfer(realm: Realm, value: Value, transferred: list[Value]) -> Value:
    """An array of the clone, and then of what each transferred object has become."""
    from ..structured_clone import Cloner

    return realm.create_array(Cloner(realm).clone_with_transfer(value, transferred))
