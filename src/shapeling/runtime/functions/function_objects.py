"""The instance types of function objects."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, TypeVar

from shapeling.objects.function import JSCallable
from shapeling.objects.layouts import MAX_IN_OBJECT_PROPERTIES
from shapeling.objects.maps import Map
from shapeling.objects.modes import prototype_info_of
from shapeling.objects.object import JSObject, allocate
from shapeling.objects.properties import (
    CONSTANT,
    DONT_DELETE,
    DONT_ENUM,
    READ_ONLY,
    AccessorInfo,
    PropertyDescriptor,
)
from shapeling.objects.updater import SLACK, count_construction, start_slack_tracking
from shapeling.objects.values import ConsString, Key, PrivateName, Symbol, Value, null

if TYPE_CHECKING:
    from ..realm import Realm
    from ..scripts import Context
    from .closures import SharedFunctionInfo

__stops__ = "anywhere"

T = TypeVar("T", bound=JSObject)


class Builtin(JSCallable):
    """A function written in Python. Its behaviour gets it as `callee`, and from it the realm."""

    __slots__ = ("length", "name", "object_prototype", "realm")
    initial_properties = (
        ("length", READ_ONLY | DONT_ENUM, AccessorInfo(lambda f: f.length, slot="length")),
        ("name", READ_ONLY | DONT_ENUM, AccessorInfo(lambda f: f.name, slot="name")),
    )

    length: int
    name: str
    realm: Realm

    def function_realm(self) -> Realm:
        return self.realm

    def cache_instance_prototype(self) -> JSObject | None:
        """Keep `prototype` in a slot for `instanceof`, if it is an object and cannot change."""
        found = self.find_own("prototype")
        if found is None or found.attributes != CONSTANT:
            return None
        prototype = found.read(self, self)
        if not isinstance(prototype, JSObject):
            return None
        self.object_prototype = prototype
        return prototype


class JSFunction(JSCallable):
    """A closure: compiled code and the context that it was made in."""

    __slots__ = ("context", "home_object", "shared")
    initial_properties = (
        ("length", READ_ONLY | DONT_ENUM, AccessorInfo(lambda f: f.shared.length)),
        ("name", READ_ONLY | DONT_ENUM, AccessorInfo(lambda f: f.shared.name)),
    )

    context: Context
    home_object: JSObject  # Set on methods that use `super`.
    shared: SharedFunctionInfo

    @property
    def realm(self) -> Realm:
        return self.shared.realm

    def function_realm(self) -> Realm:
        return self.shared.realm


class JSFunctionWithPrototype(JSFunction):
    """A closure that can be a constructor or a generator. Its `prototype` is made on first use."""

    __slots__ = ("initial_map", "instance_class", "object_prototype", "prototype")

    prototype: Value  # Unset until first used.
    # The root map of its instances, and once slack tracking is over the class to allocate.
    initial_map: Map
    instance_class: type[JSObject]

    def get_prototype_property(self) -> Value:
        if not hasattr(self, "prototype"):
            self.prototype = self.shared.create_prototype(self)
        return self.prototype

    @property
    def expected_fields(self) -> int:
        """How many fields this constructor and its base classes are seen to add."""
        count = 0
        constructor: JSObject | None = self
        while isinstance(constructor, JSFunction):
            count += constructor.shared.expected_fields or 2
            constructor = constructor.map.prototype
        return count

    def allocate_instance(self, instance_type: type[T], prototype: JSObject) -> T:
        """An object for this function as `new.target`, from the map that it keeps for them."""
        if self.get_prototype_property() is not prototype:
            return allocate(instance_type, prototype, SLACK)
        initial_map = getattr(self, "initial_map", None)
        if initial_map is None:
            size = min(self.expected_fields + SLACK, MAX_IN_OBJECT_PROPERTIES)
            # A base class's prototype was set up with the class, and stays as it is.
            is_base = not isinstance(self.map.prototype, JSFunction)
            info = (is_base and prototype.map.own_info) or prototype_info_of(prototype)
            initial_map = info.new_root_map(instance_type, size)
            initial_map.constructor_name = debug_name(self)
            start_slack_tracking(initial_map)
            self.initial_map = initial_map
        elif initial_map.instance_type is not instance_type:
            return allocate(instance_type, prototype, SLACK)
        if initial_map.construction_counter:
            count_construction(initial_map)
        cls: Any = initial_map.instance_class()
        if instance_type is JSObject and not initial_map.construction_counter:
            self.instance_class = cls
        instance: T = cls()
        instance.elements = ()
        return instance

    def cache_instance_prototype(self) -> JSObject | None:
        """Keep `prototype` in a slot for `instanceof`, for as long as it is an object."""
        prototype = self.get_prototype_property()
        if not isinstance(prototype, JSObject):
            return None
        self.object_prototype = prototype
        return prototype

    def set_prototype_property(self, value: Value) -> bool:
        if isinstance(value, JSObject):
            prototype_info_of(value)
        for slot in ("instance_class", "initial_map", "object_prototype"):
            if hasattr(self, slot):
                delattr(self, slot)
        self.prototype = value
        return True

    prototype_accessor = AccessorInfo(get_prototype_property, set_prototype_property, "prototype")
    initial_properties = (  # type: ignore[assignment]
        *JSFunction.initial_properties,
        ("prototype", DONT_ENUM | DONT_DELETE, prototype_accessor),
    )


def _caller(function: Any) -> Value:
    from ..errors.stack_traces import caller_of

    return caller_of(function)


class JSSloppyFunction(JSFunctionWithPrototype):
    """Its `caller` follows the stack only while configurable: after that it may not change."""

    __slots__ = ()
    initial_properties = (  # type: ignore[assignment]
        *JSFunction.initial_properties,
        ("arguments", CONSTANT, AccessorInfo(lambda _: null)),
        ("caller", READ_ONLY | DONT_ENUM, AccessorInfo(_caller)),
        JSFunctionWithPrototype.initial_properties[-1],
    )

    def define_own_property(self, key: Key, descriptor: PropertyDescriptor) -> bool:
        if key == "caller" and descriptor.configurable is False:
            self._pin_caller()
        return super().define_own_property(key, descriptor)

    def close(self, added: int) -> None:
        if added & DONT_DELETE:
            self._pin_caller()
        super().close(added)

    def _pin_caller(self) -> None:
        found = self.find_own("caller")
        if found and isinstance(found.value, AccessorInfo):
            self.replace_property("caller", found.read(self, self), found.attributes)


class JSClassConstructor(JSFunctionWithPrototype):
    __slots__ = ("brand", "initializer")
    initial_properties = (
        *JSFunction.initial_properties,
        ("prototype", CONSTANT, JSFunctionWithPrototype.prototype_accessor),
    )

    brand: PrivateName | None  # Marks instances, if there are private methods.
    initializer: JSFunction | None  # Defines an instance's fields.


class JSBoundFunction(JSCallable):
    """https://tc39.es/ecma262/#sec-bound-function-exotic-objects"""

    __slots__ = ("bound_arguments", "bound_this", "length", "name", "target")
    initial_properties = Builtin.initial_properties

    bound_arguments: tuple[Value, ...]
    bound_this: Value
    length: int | float
    name: str
    target: JSCallable

    def function_realm(self) -> Realm:
        return self.target.function_realm()  # type: ignore[no-any-return]


def function_name(key: Key, prefix: str = "") -> str:
    """https://tc39.es/ecma262/#sec-setfunctionname"""
    if isinstance(key, Symbol):
        name = key.description
        if type(key) is Symbol:
            name = "" if name is None else f"[{name}]"
    else:
        name = str(key)
    return f"{prefix} {name}" if prefix else str(name)


def debug_name(function: Value) -> str:
    """What a stack trace calls a function: its `name` if that is a string, or else a guess."""
    if not isinstance(function, JSFunction | Builtin):
        return ""
    found = function.find_own("name")
    if found is not None and isinstance(name := found.value, str | ConsString):
        return name if isinstance(name, str) else name.flatten()
    return function.name if isinstance(function, Builtin) else function.shared.debug_name


def function_text(function: JSCallable) -> str:
    """https://tc39.es/ecma262/#sec-function.prototype.tostring"""
    if isinstance(function, JSFunction):
        return function.shared.source_text()
    name = function.name if isinstance(function, Builtin) else ""
    bare = name.removeprefix("get ").removeprefix("set ")
    if not bare.startswith("[") and not bare.replace("$", "_").isidentifier():
        name = ""  # The text must parse, which it would not with a name such as "get $&".
    return f"function {name}() {{ [native code] }}"
