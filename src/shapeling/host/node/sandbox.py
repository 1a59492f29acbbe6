"""The global object of a `vm` context. https://nodejs.org/api/vm.html#what-does-it-mean-to-contextify-an-object"""

from __future__ import annotations

from shapeling.objects.object import JSObject
from shapeling.objects.properties import READ_ONLY, PropertyDescriptor
from shapeling.objects.values import Key, Value, undefined

__stops__ = "anywhere"


class JSSandboxGlobal(JSObject):
    """The sandbox's properties come first, and all writes go there.

    It holds only the language's globals itself, and the variables that are yet to be assigned.
    """

    __slots__ = ("sandbox",)
    exotic = True

    sandbox: JSObject

    def _is_in_sandbox(self, key: Key) -> bool:
        """What every object inherits is to be the context's own."""
        holder: JSObject | None = self.sandbox
        while holder is not None and not holder.exotic:
            if holder.find_own(key) is not None:
                return (
                    holder is self.sandbox
                    or holder.map.prototype is not None
                    or not super().has_property(key)
                )
            holder = holder.map.prototype
        return holder is not None and holder.has_property(key)

    def _is_constant(self, key: Key) -> bool:
        found = self.find_own(key)
        return found is not None and bool(found.attributes & READ_ONLY)

    def get(self, key: Key, receiver: Value | None = None) -> Value:
        if not self._is_in_sandbox(key):
            value = super().get(key, receiver)
            is_opaque = value is undefined and self.sandbox.exotic  # A proxy may have no `has`.
            return self.sandbox.get(key) if is_opaque else value
        value = self.sandbox.get(key)
        return self if value is self.sandbox else value

    def set(self, key: Key, value: Value, receiver: Value | None = None) -> bool:
        if receiver is not None and receiver is not self:
            return super().set(key, value, receiver)
        if key == "__proto__":
            return super().set(key, value)
        return not self._is_constant(key) and self.sandbox.set(key, value)

    def has_property(self, key: Key) -> bool:
        return self._is_in_sandbox(key) or super().has_property(key)

    def get_own_property(self, key: Key) -> PropertyDescriptor | None:
        return self.sandbox.get_own_property(key) or super().get_own_property(key)

    def define_own_property(self, key: Key, descriptor: PropertyDescriptor) -> bool:
        if self._is_constant(key):
            return super().define_own_property(key, descriptor)
        return self.sandbox.define_own_property(key, descriptor)

    def delete(self, key: Key) -> bool:
        return super().delete(key) and self.sandbox.delete(key)

    def own_keys(self) -> list[Key]:
        keys = dict.fromkeys([*super().own_keys(), *self.sandbox.own_keys()])
        return sorted(keys, key=lambda key: (type(key) is not int, type(key) is not str))

    def prevent_extensions(self) -> bool:
        return False
