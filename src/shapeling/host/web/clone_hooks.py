"""How the library's classes tell `structuredClone` what to do with their instances."""

from __future__ import annotations

from typing import TYPE_CHECKING
from weakref import WeakSet

from shapeling.objects.function import JSCallable
from shapeling.objects.object import JSObject

if TYPE_CHECKING:
    from shapeling.runtime.realm import Realm

__stops__ = "anywhere"


class CloneHooks:
    """One realm's, by the prototype of each class. `web/bindings/cloning` describes them."""

    def __init__(self) -> None:
        self.copiers: dict[JSObject, JSCallable] = {}
        self.refused: WeakSet[JSObject] = WeakSet()
        self.movers: dict[JSObject, JSCallable] = {}

    @classmethod
    def of(cls, realm: Realm) -> CloneHooks:
        return realm.data.setdefault(cls, cls())  # type: ignore[no-any-return]

    def class_of(self, value: JSObject) -> JSObject | None:
        """The nearest of its prototypes that has a hook."""
        if not (self.copiers or self.movers):
            return None
        prototype = value.map.prototype_info.prototype
        while not (prototype is None or prototype in self.copiers or prototype in self.movers):
            prototype = prototype.map.prototype_info.prototype
        return prototype
