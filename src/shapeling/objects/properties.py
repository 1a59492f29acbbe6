"""What a property is made of: attributes, accessors, entries and descriptors."""

from __future__ import annotations

from collections.abc import Callable
from operator import attrgetter
from typing import TYPE_CHECKING, Any, Final, TypeAlias

from .values import Value, undefined

if TYPE_CHECKING:
    from .function import JSCallable

__stops__ = "anywhere"

# V8's PropertyAttributes. An accessor is never READ_ONLY.
NONE: Final = 0
READ_ONLY: Final = 1
DONT_ENUM: Final = 2
DONT_DELETE: Final = 4
SEALED: Final = DONT_DELETE
FROZEN: Final = READ_ONLY | DONT_DELETE
CONSTANT: Final = READ_ONLY | DONT_ENUM | DONT_DELETE


class AccessorPair:
    """A script's getter and setter."""

    __slots__ = ("getter", "setter")

    def __init__(self, getter: JSCallable | None, setter: JSCallable | None) -> None:
        self.getter = getter
        self.setter = setter

    def __eq__(self, other: object) -> bool:
        return (
            type(other) is AccessorPair
            and self.getter is other.getter
            and self.setter is other.setter
        )

    __hash__ = None  # type: ignore[assignment]

    def completes(self, old: AccessorPair) -> bool:
        """Whether it only adds a half that `old` lacks."""
        return old.getter in (None, self.getter) and old.setter in (None, self.setter)


class AccessorInfo:
    """A native accessor that scripts see as a data property, such as an array's `length`.

    `get` and `set` take the holder. Without `set`, a new value makes it an ordinary property.
    If `get` only reads a slot, once that is set, naming it as `slot` lets inline caches do so.
    """

    __slots__ = ("get", "set", "slot")

    def __init__(
        self,
        get: Callable[[Any], Value],
        set: Callable[[Any, Value], bool] | None = None,
        slot: str | None = None,
    ) -> None:
        self.get = get
        self.set = set
        self.slot = slot


class SlotAccessor(AccessorInfo):
    """A data property that lives in a named slot of its holder, such as `lastIndex`."""

    __slots__ = ()

    def __init__(self, slot: str) -> None:
        def store(holder: object, value: Value) -> bool:
            setattr(holder, slot, value)
            return True

        super().__init__(attrgetter(slot), store, slot)


class LazyValue(AccessorInfo):
    """A value that is made when it is first read. Only a dictionary can hold one."""

    __slots__ = ()


Accessor: TypeAlias = AccessorPair | AccessorInfo
Stored: TypeAlias = "Value | Accessor"
ACCESSOR_TYPES: Final = frozenset((AccessorPair, AccessorInfo, SlotAccessor, LazyValue))


class Property:
    """A dictionary's entry, and a copy of what a fast object holds for a key.

    Its details are `attributes`, the kind (by the type of `value`) and, for a name in a
    dictionary, `enumeration_index`.
    """

    __slots__ = ("attributes", "enumeration_index", "value")
    enumeration_index: int

    def __init__(self, value: Stored, attributes: int) -> None:
        self.value = value
        self.attributes = attributes

    def read(self, holder: Value, receiver: Value) -> Value:
        value = self.value
        if isinstance(value, AccessorPair):
            getter = value.getter
            return undefined if getter is None else getter.call(getter, receiver)
        return value.get(holder) if isinstance(value, AccessorInfo) else value


class PropertyDescriptor:
    """https://tc39.es/ecma262/#sec-property-descriptor-specification-type

    None marks an absent field.
    """

    __slots__ = ("configurable", "enumerable", "get", "set", "value", "writable")

    def __init__(
        self,
        value: Value | None = None,
        writable: bool | None = None,
        enumerable: bool | None = None,
        configurable: bool | None = None,
        get: Value | None = None,
        set: Value | None = None,
    ) -> None:
        self.value = value
        self.writable = writable
        self.enumerable = enumerable
        self.configurable = configurable
        self.get = get
        self.set = set

    @classmethod
    def data(cls, value: Value, attributes: int = NONE) -> PropertyDescriptor:
        return cls(
            value,
            not attributes & READ_ONLY,
            not attributes & DONT_ENUM,
            not attributes & DONT_DELETE,
        )

    @property
    def is_accessor(self) -> bool:
        return self.get is not None or self.set is not None

    @property
    def is_data(self) -> bool:
        return self.value is not None or self.writable is not None

    def attributes_over(self, attributes: int) -> int:
        """The given attributes, overridden by those that are present here."""
        for allowed, bit in (
            (True if self.is_accessor else self.writable, READ_ONLY),
            (self.enumerable, DONT_ENUM),
            (self.configurable, DONT_DELETE),
        ):
            if allowed is not None:
                attributes = attributes & ~bit if allowed else attributes | bit
        return attributes

    def is_compatible_with(self, current: PropertyDescriptor) -> bool:
        """https://tc39.es/ecma262/#sec-iscompatiblepropertydescriptor"""
        if current.configurable:
            return True
        if self.configurable or self.enumerable not in (None, current.enumerable):
            return False
        if current.is_accessor:
            return not self.is_data and (
                (self.get is None or self.get is current.get)
                and (self.set is None or self.set is current.set)
            )
        if self.is_accessor:
            return False
        return bool(current.writable) or (
            not self.writable and (self.value is None or same_value(self.value, current.value))
        )


def same_value(a: object, b: object) -> bool:
    """https://tc39.es/ecma262/#sec-samevalue"""
    if a != b:
        return a != a and b != b
    if type(a) is bool or type(b) is bool:
        return a is b
    return a != 0 or str(a).startswith("-") == str(b).startswith("-")
