"""The stores of AsyncLocalStorage, which the agent carries along with its `caller`."""

from __future__ import annotations

from typing import TYPE_CHECKING

from shapeling.objects.values import Value, undefined
from shapeling.runtime.agent import AsyncFrame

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
    realm.agent.set_caller(origin if stores is undefined else AsyncFrame(origin, stores))
