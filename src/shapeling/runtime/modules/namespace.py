"""https://tc39.es/ecma262/#sec-module-namespace-exotic-objects"""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, TypeAlias

from shapeling.objects import symbols
from shapeling.objects.object import JSObject
from shapeling.objects.properties import (
    CONSTANT,
    FROZEN,
    NONE,
    AccessorInfo,
    PropertyDescriptor,
    same_value,
)
from shapeling.objects.values import Key, Name, Symbol, Value, string_key

if TYPE_CHECKING:
    from ..realm import Realm

__stops__ = "anywhere"

Reader: TypeAlias = Callable[[JSObject], Value]


class JSModuleNamespace(JSObject):
    """As in V8, each export is a native accessor, so inline caches can load it."""

    __slots__ = ()
    exotic = True

    def intercepts(self, name: Name) -> bool:
        return self.find_own(name) is None

    def get_own_property(self, key: Key) -> PropertyDescriptor | None:
        descriptor = super().get_own_property(key)
        if descriptor is not None and not isinstance(key, Symbol):
            descriptor.writable = True  # By its module, that is.
        return descriptor

    def define_own_property(self, key: Key, descriptor: PropertyDescriptor) -> bool:
        current = self.get_own_property(key)
        return (
            current is not None
            and descriptor.is_compatible_with(current)
            and descriptor.writable in (None, current.writable)
            and (descriptor.value is None or same_value(descriptor.value, current.value))
        )

    def set(self, key: Key, value: Value, receiver: Value | None = None) -> bool:
        return False

    def own_keys(self) -> list[Key]:
        names = [key for key in super().own_keys() if not isinstance(key, Symbol)]
        return [*sorted(names, key=str), symbols.to_string_tag]


def create_namespace(realm: Realm, exports: dict[str, Reader]) -> JSModuleNamespace:
    namespace = realm.null_prototype_info.root_map(JSModuleNamespace, 1).instantiate(())
    assert isinstance(namespace, JSModuleNamespace)
    for name, read in exports.items():
        namespace.add_property(string_key(name), AccessorInfo(read), FROZEN)
    namespace.add_property(symbols.to_string_tag, "Module", CONSTANT)
    namespace.close(NONE)
    return namespace
