"""https://tc39.es/ecma262/#sec-ordinary-object-internal-methods-and-internal-slots"""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, ClassVar, TypeVar

from .annex import Annex
from .elements import (
    Elements,
    close_elements,
    element_indices,
    elements_are_closed,
    find_element,
    put_element,
    remove_element,
)
from .kinds import HOLEY_ELEMENTS, ElementsKind
from .maps import Map
from .modes import change_prototype, prototype_info_of
from .named import add_named, close_named, find_named, is_closed, remove_named, replace_named
from .properties import (
    ACCESSOR_TYPES,
    CONSTANT,
    DONT_DELETE,
    DONT_ENUM,
    NONE,
    READ_ONLY,
    Accessor,
    AccessorInfo,
    AccessorPair,
    Property,
    PropertyDescriptor,
    Stored,
)
from .values import Key, Name, Symbol, Value, undefined

__stops__ = "anywhere"

T = TypeVar("T", bound="JSObject")


class JSObject:
    """An ordinary object. Subclasses are instance types, whose `__slots__` are internal slots.

    An instance's own class is its map's (but see `classless_layout`); make one with `allocate`.
    """

    __slots__ = ("__weakref__", "annex", "elements", "properties")

    map: ClassVar[Map]
    layout: ClassVar[type[JSObject]]
    slot_count: ClassVar[int]
    initial_elements_kind: ClassVar[ElementsKind] = HOLEY_ELEMENTS
    # The protector that ends when an instance gets a key of its own, by that key.
    protected_keys: ClassVar[Mapping[Name, str]] = {}
    # The (key, attributes, accessor) of properties that every instance is born with.
    initial_properties: ClassVar[tuple[tuple[Name, int, Accessor], ...]] = ()
    # An exotic type overrides the internal methods, so lookups along a chain must call them.
    exotic: ClassVar[bool] = False
    # The built-in tag that `Object.prototype.toString` shows.
    class_name: ClassVar[str] = "Object"
    is_wasm: ClassVar[bool] = False  # It is one of WebAssembly's objects, or a function it exports.

    annex: Annex  # Mostly unset: see `annex_of`.
    elements: Elements
    # A NameDictionary in dictionary mode; else the list of overflow fields, if there are any.
    properties: Any

    if TYPE_CHECKING:
        f0: Value
        f1: Value

    def intercepts(self, name: Name) -> bool:
        """Whether the map fails to tell what `name` is, so that it must never be cached."""
        return self.exotic

    def get_prototype_of(self) -> JSObject | None:
        return self.map.prototype

    def set_prototype_of(self, prototype: JSObject | None) -> bool:
        if prototype is self.map.prototype:
            return True
        if not self.map.extensible:
            return False
        # A proxy's map has no prototype, which ends the search as the specification asks.
        ancestor = prototype
        while ancestor is not None:
            if ancestor is self:
                return False
            ancestor = ancestor.map.prototype
        change_prototype(self, prototype)
        return True

    def is_extensible(self) -> bool:
        return self.map.extensible

    def prevent_extensions(self) -> bool:
        self.close(NONE)
        return True

    def close(self, added: int) -> None:
        """Prevent extensions and add attributes to every property, for any non-exotic object."""
        if self.map.extensible or not (is_closed(self, added) and elements_are_closed(self, added)):
            close_elements(self, added)
            close_named(self, added)

    def find_own(self, key: Key) -> Property | None:
        """What is stored for a key, without running any script code."""
        return find_element(self, key) if isinstance(key, int) else find_named(self, key)

    def get_own_property(self, key: Key) -> PropertyDescriptor | None:
        found = self.find_own(key)
        if found is None:
            return None
        value, attributes = found.value, found.attributes
        if not isinstance(value, AccessorPair):
            return PropertyDescriptor.data(found.read(self, self), attributes)
        return PropertyDescriptor(
            enumerable=not attributes & DONT_ENUM,
            configurable=not attributes & DONT_DELETE,
            get=value.getter or undefined,
            set=value.setter or undefined,
        )

    def has_own_property(self, key: Key) -> bool:
        return (self.get_own_property(key) if self.exotic else self.find_own(key)) is not None

    def define_own_property(self, key: Key, descriptor: PropertyDescriptor) -> bool:
        found = self.find_own(key)
        if found is None:
            attributes = descriptor.attributes_over(CONSTANT)
            return self.add_property(key, _merge(descriptor, undefined), attributes)
        if found.attributes & DONT_DELETE:
            current = JSObject.get_own_property(self, key)
            assert current is not None
            if not descriptor.is_compatible_with(current):
                return False
            if current.is_accessor or not current.writable:
                return True
        attributes = found.attributes
        old = found.value
        if descriptor.is_data and isinstance(old, AccessorPair):
            attributes |= READ_ONLY
        if isinstance(old, AccessorInfo) and old.set is not None and not descriptor.is_accessor:
            if descriptor.value is not None:
                old.set(self, descriptor.value)
            new: Stored = old
        else:
            new = _merge(descriptor, old)
        self.replace_property(key, new, descriptor.attributes_over(attributes))
        return True

    def add_property(
        self, key: Key, value: Stored, attributes: int = NONE, keyed: bool = False
    ) -> bool:
        """Add a property that is known not to be there; False if the object takes no more."""
        if not self.map.extensible:
            return False
        if isinstance(key, int):
            return self.add_element(key, value, attributes)
        add_named(self, key, value, attributes, keyed)
        return True

    def add_element(self, index: int, value: Stored, attributes: int) -> bool:
        put_element(self, index, value, attributes)
        return True

    def replace_property(self, key: Key, value: Stored, attributes: int) -> None:
        if isinstance(key, int):
            self.add_element(key, value, attributes)
        else:
            replace_named(self, key, value, attributes)

    def create_data_property(self, key: Key, value: Value, keyed: bool = False) -> bool:
        """https://tc39.es/ecma262/#sec-createdataproperty"""
        if not self.exotic and self.find_own(key) is None:
            return self.add_property(key, value, NONE, keyed)
        return self.define_own_property(key, PropertyDescriptor.data(value))

    def has_property(self, key: Key) -> bool:
        holder: JSObject | None = self
        while holder is not None:
            if holder.exotic and holder is not self:
                return holder.has_property(key)
            map = holder.map
            if type(key) is not str or holder.exotic:
                if holder.find_own(key) is not None:
                    return True
            elif key in holder.properties if map.is_dictionary else map.find(key):
                return True
            holder = map.prototype
        return False

    def get(self, key: Key, receiver: Value | None = None) -> Value:
        """[[Get]]. The receiver is this object unless another is given."""
        holder = self
        while True:
            map = holder.map
            found = None
            if isinstance(key, int):
                elements = holder.elements
                if type(elements) is list and key < len(elements):
                    element = elements[key]
                    if element is not None:
                        return element
                found = holder.find_own(key)
            elif map.is_dictionary:
                found = holder.properties.get(key)
            else:
                descriptor = map.descriptors.get(key)
                if descriptor is not None and descriptor.number < map.count:
                    if (field := descriptor.field) is not None:
                        return field.read(holder) if field.slot else holder.properties[field.index]
                    found = find_named(holder, key)
            if found is not None:
                if type(found.value) not in ACCESSOR_TYPES:
                    return found.value  # type: ignore[return-value]
                return found.read(holder, self if receiver is None else receiver)
            if map.prototype is None:
                return undefined
            holder = map.prototype
            if holder.exotic:
                return holder.get(key, self if receiver is None else receiver)

    def set(self, key: Key, value: Value, receiver: Value | None = None) -> bool:
        """[[Set]]. The receiver is this object unless another is given."""
        if receiver is None:
            receiver = self
        holder: JSObject | None = self
        while holder is not None:
            if holder.exotic and holder is not self:
                return holder.set(key, value, receiver)
            found = holder.find_own(key)
            if found is not None:
                old = found.value
                if isinstance(old, AccessorPair):
                    if old.setter is not None:
                        old.setter.call(old.setter, receiver, value)
                    return old.setter is not None
                if found.attributes & READ_ONLY:
                    return False
                if holder is not receiver:
                    break
                if isinstance(old, AccessorInfo) and old.set is not None:
                    return old.set(holder, value)
                holder.replace_property(key, value, found.attributes)
                return True
            holder = holder.map.prototype
        if receiver is self:
            return self.add_property(key, value, NONE, True)
        return isinstance(receiver, JSObject) and _set_on_receiver(receiver, key, value)

    def delete(self, key: Key) -> bool:
        found = self.find_own(key)
        if found is None:
            return True
        if found.attributes & DONT_DELETE:
            return False
        if isinstance(key, int):
            remove_element(self, key)
        else:
            remove_named(self, key)
        return True

    def own_indices(self) -> list[int]:
        return element_indices(self)

    def own_keys(self) -> list[Key]:
        """[[OwnPropertyKeys]]: indices ascending, then strings, then symbols."""
        map = self.map
        if map.is_dictionary:
            names = self.properties.copy_keys()
        else:
            names = [each.key for each in map.own_descriptors()]
        return [
            *self.own_indices(),
            *[name for name in names if type(name) is str],
            *[name for name in names if type(name) is Symbol],
        ]


def _merge(descriptor: PropertyDescriptor, old: Stored) -> Stored:
    """What a property holds once the descriptor is applied to it."""
    if descriptor.is_accessor:
        pair = old if isinstance(old, AccessorPair) else AccessorPair(None, None)
        getter: Any = pair.getter if descriptor.get is None else descriptor.get or None
        setter: Any = pair.setter if descriptor.set is None else descriptor.set or None
        return AccessorPair(getter, setter)
    if descriptor.value is not None:
        return descriptor.value
    return undefined if descriptor.is_data and isinstance(old, AccessorPair) else old


def _set_on_receiver(receiver: JSObject, key: Key, value: Value) -> bool:
    existing = receiver.get_own_property(key)
    if existing is None:
        return receiver.create_data_property(key, value, keyed=True)
    return bool(existing.writable) and receiver.define_own_property(key, PropertyDescriptor(value))


def instance_class(instance_type: type[T], prototype: JSObject, in_object: int = 0) -> type[T]:
    """The class to call for a new instance, whose `elements` must then be set."""
    root = prototype_info_of(prototype).root_map(instance_type, in_object)
    return root.instance_class()  # type: ignore[return-value]


def allocate(instance_type: type[T], prototype: JSObject, in_object: int = 0) -> T:
    """A new object. The caller fills its internal slots."""
    instance = instance_class(instance_type, prototype, in_object)()
    instance.elements = ()
    return instance
