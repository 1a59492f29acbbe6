"""https://tc39.es/ecma262/#sec-operations-on-objects"""

from __future__ import annotations

from collections.abc import Collection, Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, Final, TypeVar

from shapeling.objects import symbols
from shapeling.objects.function import JSCallable, is_constructor
from shapeling.objects.keys import for_in_keys, is_enumerable, plain_entries
from shapeling.objects.kinds import HOLEY_ELEMENTS
from shapeling.objects.modes import migrate_instance, normalize_properties, set_map
from shapeling.objects.named import add_all_named, find_named
from shapeling.objects.object import JSObject, allocate
from shapeling.objects.observer import Rule
from shapeling.objects.properties import PropertyDescriptor
from shapeling.objects.values import (
    ConsString,
    Key,
    Name,
    Oddball,
    Value,
    index_key,
    null,
    undefined,
)

from ..errors.exceptions import range_error, type_error
from ..errors.messages import (
    cannot_define,
    cannot_delete,
    cannot_read,
    describe,
    not_a_constructor,
    not_a_function,
    store_refused,
)
from ..exotics.arrays import JSArray
from ..functions.function_objects import JSFunctionWithPrototype
from .conversions import to_length, to_object

if TYPE_CHECKING:
    from ..realm import Realm

__stops__ = "anywhere"

T = TypeVar("T", bound=JSObject)

MAX_ARGUMENTS: Final = 2**22


def get_v(realm: Realm, base: Value, key: Key) -> Value:
    """A property of any value. No wrapper is made for a primitive."""
    if isinstance(base, JSObject):
        return base.get(key)
    if isinstance(base, Oddball):
        raise cannot_read(base, key)
    if isinstance(base, str | ConsString):
        if key == "length":
            return len(base)
        if isinstance(key, int) and key < len(base):
            return base[key] if isinstance(base, str) else base.read(key, key + 1)
    return realm.prototype_of_primitive(base).get(key, base)


def get_if_present(receiver: JSObject, key: Key) -> Value | None:
    """HasProperty and then Get. None if there is no such property."""
    holder: JSObject | None = receiver
    while holder is not None:
        if holder.exotic:
            return receiver.get(key) if holder.has_property(key) else None
        found = holder.find_own(key)
        if found is not None:
            return found.read(holder, receiver)
        holder = holder.map.prototype
    return None


def to_prototype(value: Value) -> JSObject | None:
    if isinstance(value, JSObject):
        return value
    if value is not null:
        raise type_error(f"Object prototype may only be an Object or null: {describe(value)}")
    return None


def get_method(realm: Realm, base: Value, key: Key) -> JSCallable | None:
    method = get_v(realm, base, key)
    return None if isinstance(method, Oddball) else require_callable(method)


def require_callable(value: Value) -> JSCallable:
    if isinstance(value, JSCallable):
        return value
    raise not_a_function(value)


def require_constructor(value: Value) -> JSCallable:
    if is_constructor(value):
        return value
    raise not_a_constructor(value)


def call(function: Value, this: Value, *arguments: Value) -> Value:
    return call_with(require_callable(function), this, arguments)


def call_with(function: JSCallable, this: Value, arguments: Sequence[Value]) -> Value:
    # A starred call goes through C, which is slower and uses up the C stack.
    behavior = function.call
    count = len(arguments)
    if count == 0:
        return behavior(function, this)
    if count == 1:
        return behavior(function, this, arguments[0])
    if count == 2:
        return behavior(function, this, arguments[0], arguments[1])
    if count == 3:
        return behavior(function, this, arguments[0], arguments[1], arguments[2])
    return behavior(function, this, *arguments)


def construct(constructor: Value, *arguments: Value) -> JSObject:
    function = require_constructor(constructor)
    return function.construct(function, function, *arguments)


def invoke(realm: Realm, base: Value, key: Key, *arguments: Value) -> Value:
    return call_with(require_callable(get_v(realm, base, key)), base, arguments)


def set_or_throw(target: JSObject, key: Key, value: Value) -> None:
    if not target.set(key, value):
        raise store_refused(target, key, target)


def create_data_property_or_throw(target: JSObject, key: Key, value: Value) -> None:
    if not target.create_data_property(key, value):
        raise cannot_define(target, key)


def define_property_or_throw(target: JSObject, key: Key, descriptor: PropertyDescriptor) -> None:
    if not target.define_own_property(key, descriptor):
        raise cannot_define(target, key)


def delete_property_or_throw(target: JSObject, key: Key) -> None:
    if not target.delete(key):
        raise cannot_delete(target, key)


def length_of_array_like(target: JSObject) -> int:
    return target.length if isinstance(target, JSArray) else to_length(target.get("length"))


def create_list_from_array_like(value: Value) -> list[Value]:
    if not isinstance(value, JSObject):
        raise type_error("CreateListFromArrayLike called on non-object")
    length = length_of_array_like(value)
    if length > MAX_ARGUMENTS:
        raise range_error("Maximum call stack size exceeded")
    elements = value.elements
    if type(elements) is list and len(elements) == length and None not in elements:
        return elements[:]  # type: ignore[return-value]
    return [value.get(index_key(index)) for index in range(length)]


def copy_data_properties(
    realm: Realm, target: JSObject, source: Value, excluded: Collection[Key] = ()
) -> JSObject:
    """The target is a literal or a rest that is still being made, so no getter can see it."""
    if isinstance(source, Oddball):
        return target
    origin = to_object(realm, source)
    entries: Iterable[tuple[Key, Value]]
    if (plain := plain_entries(origin)) is not None:
        entries = [each for each in plain.items() if each[0] not in excluded]
    else:
        keys = (key for key in origin.own_keys() if key not in excluded)
        entries = ((key, origin.get(key)) for key in keys if is_enumerable(origin, key))
    added: dict[Name, Value] = {}
    for key, value in entries:
        if isinstance(key, int) or find_named(target, key) is not None:
            target.create_data_property(key, value)
        else:
            added[key] = value
    add_all_named(target, added)
    return target


def clone_object(realm: Realm, source: Value) -> JSObject:
    """`{...source}`, which shares the map of a plain source."""
    if isinstance(source, JSObject) and source.map.is_plain and source.map.count:
        migrate_instance(source)
        map = source.map
        if map.prototype is realm.object_class.map.prototype and map.own_info is None:
            entries = plain_entries(source)
            if entries is not None and map.extensible and map.elements_kind is HOLEY_ELEMENTS:
                return map.instantiate(list(entries.values()))
    return copy_data_properties(realm, realm.create_object(), source)


def set_literal_prototype(target: JSObject, prototype: Value) -> None:
    """`__proto__: prototype` in an object literal."""
    if isinstance(prototype, JSObject):
        target.set_prototype_of(prototype)
    elif prototype is null:
        normalize_properties(target, Rule.NULL_PROTOTYPE)
        null_info = target.map.prototype_info.null_info
        set_map(target, null_info.dictionary_map(JSObject, True, target.map.elements_kind))


def enumerate_keys(realm: Realm, subject: Value) -> Iterator[str]:
    return iter(()) if isinstance(subject, Oddball) else for_in_keys(to_object(realm, subject))


def species_constructor(instance: JSObject, default: JSObject) -> JSCallable:
    constructor = instance.get("constructor")
    if constructor is undefined:
        return require_constructor(default)
    if not isinstance(constructor, JSObject):
        raise type_error("The .constructor property is not an object")
    species = constructor.get(symbols.species)
    if isinstance(species, Oddball):
        return require_constructor(default)
    if not is_constructor(species):
        raise type_error("object.constructor[Symbol.species] is not a constructor")
    return species


def get_prototype_from_constructor(constructor: JSCallable, default: str) -> JSObject:
    prototype = constructor.get("prototype")
    if isinstance(prototype, JSObject):
        return prototype
    realm: Realm = constructor.function_realm()
    return realm.intrinsics[default]


def ordinary_create_from_constructor(
    instance_type: type[T], constructor: JSCallable, default: str
) -> T:
    """`default` names the intrinsic prototype. The caller fills the internal slots."""
    prototype = get_prototype_from_constructor(constructor, default)
    if isinstance(constructor, JSFunctionWithPrototype):
        return constructor.allocate_instance(instance_type, prototype)
    return allocate(instance_type, prototype)
