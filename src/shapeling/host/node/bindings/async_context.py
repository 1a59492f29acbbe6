"""The stores of AsyncLocalStorage, which the agent carries along with its `caller`."""

from __future__ import annotations

from typing import TYPE_CHECKING

from shapeling.objects.function import JSCallable
from shapeling.objects.values import Value, undefined
from shapeling.runtime.agent import AsyncFrame
from shapeling.runtime.operations.objects import call_with

from ...bindings import Binding

if TYPE_CHECKING:
    from shapeling.runtime.realm import Realm

__stops__ = "anywhere"

binding = Binding()


@binding.function
def current(realm: Realm) -> Value:
    frame = realm.agent.caller
    return frame.stores if type(frame) is AsyncFrame else undefined


@binding.function
def enter(realm: Realm, stores: Value) -> None:
    """For the rest of this job, and for all that it begins."""
    caller = realm.agent.caller
    origin = caller.origin if type(caller) is AsyncFrame else caller
    realm.agent.set_caller(AsyncFrame(origin, stores))


@binding.function
def run(
    realm: Realm, stores: Value, function: JSCallable, this: Value, arguments: list[Value]
) -> Value:
    outer = realm.agent.caller
    try:
        enter(realm, stores)
        return call_with(function, this, arguments)
    finally:
        realm.agent.set_caller(outer)
