"""Built-in objects declared as data, and made by each realm on first use."""

from __future__ import annotations

import sys
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Any, Final, TypeVar

from shapeling.objects import symbols
from shapeling.objects.function import CallBehavior, ConstructBehavior
from shapeling.objects.modes import migrate_slow_to_fast, normalize_properties, prototype_info_of
from shapeling.objects.named import lazy_property
from shapeling.objects.object import JSObject, allocate
from shapeling.objects.properties import CONSTANT, DONT_ENUM, READ_ONLY, AccessorPair, Stored
from shapeling.objects.values import Name, Value, undefined

from .errors.messages import requires_new
from .functions.function_objects import Builtin, function_name

if TYPE_CHECKING:
    from .realm import Realm

__stops__ = "anywhere"
__explained__ = False

B = TypeVar("B", bound=CallBehavior)
Setup = Callable[["Realm", Any], None]

_declarations: Final[dict[str, Intrinsic]] = {}
# The globals of the module that declared each intrinsic, and each member of one.
_declarers: Final[dict[tuple[Name, ...], dict[str, Any]]] = {}


def _claim(*name: Name) -> None:
    """Refuse a second declaration of a name, which would silently replace the first."""
    frame = sys._getframe(1)
    while frame.f_code.co_name != "<module>" and frame.f_back is not None:
        frame = frame.f_back
    declarer, first = frame.f_globals, _declarers.get(name)
    # An import that Ctrl-C has cut short runs again, with new globals.
    if first is not None and (first is declarer or first["__name__"] != declarer["__name__"]):
        spelling = ".".join(map(function_name, name))
        raise ValueError(
            f"The intrinsic {spelling} is declared twice, first in {first['__name__']}"
        )
    _declarers[name] = declarer


class Intrinsic:
    """The description of one built-in object. Its decorators return the function unchanged."""

    def __init__(
        self,
        name: str,
        prototype: str | None = "Object.prototype",
        instance_type: type[JSObject] = JSObject,
    ) -> None:
        _claim(name)
        _declarations[name] = self
        self.name = name
        self.prototype = prototype
        self.instance_type = instance_type
        self.members: dict[Name, tuple[Callable[[Realm], Stored], int]] = {}
        self._accessors: dict[Name, dict[str, CallBehavior]] = {}
        self._references: dict[Name, str] = {}
        self._protected: list[tuple[str, object]] = []
        self._setups: list[Setup] = []

    def method(self, key: Name, length: int, attributes: int = DONT_ENUM) -> Callable[[B], B]:
        """The function is also the intrinsic "<this one's name>.<its own name>"."""
        name = function_name(key)

        def record(behavior: B) -> B:
            def make(realm: Realm) -> Stored:
                function = realm.create_function(behavior, name, length)
                return realm.intrinsics.setdefault(f"{self.name}.{name}", function)

            self.member(key, make, attributes)
            return behavior

        return record

    def getter(self, key: Name, attributes: int = DONT_ENUM) -> Callable[[B], B]:
        return partial(self._accessor, key, "get", attributes)

    def setter(self, key: Name, attributes: int = DONT_ENUM) -> Callable[[B], B]:
        return partial(self._accessor, key, "set", attributes)

    def _accessor(self, key: Name, kind: str, attributes: int, behavior: B) -> B:
        _claim(self.name, key, kind)
        if key not in self._accessors:
            _claim(self.name, key)
        halves = self._accessors.setdefault(key, {})
        halves[kind] = behavior

        def make(realm: Realm) -> Stored:
            getter, setter = (
                realm.create_function(halves[half], function_name(key, half), length)
                if half in halves
                else None
                for length, half in enumerate(("get", "set"))
            )
            return AccessorPair(getter, setter)

        self.members[key] = (make, attributes)
        return behavior

    def value(self, key: Name, value: Value, attributes: int = CONSTANT) -> None:
        self.member(key, lambda _: value, attributes)

    def reference(self, key: Name, intrinsic: str, attributes: int = DONT_ENUM) -> None:
        """A property whose value is another intrinsic, which is not made until it is read."""

        def make(realm: Realm) -> Stored:
            return lazy_property(key, lambda: realm.intrinsics[intrinsic])

        self._references[key] = intrinsic
        self.member(key, make, attributes)

    def member(self, key: Name, make: Callable[[Realm], Stored], attributes: int) -> None:
        """A property whose value each realm makes with `make`."""
        _claim(self.name, key)
        self.members[key] = (make, attributes)

    def original(self, realm: Realm, key: Name) -> Stored | None:
        """The method or accessor that it was made with. What is enumerable is meant to change."""
        make, attributes = self.members.get(key, (None, 0))
        if make is None or not attributes & DONT_ENUM:
            return None
        stored = realm.intrinsics[self._references[key]] if key in self._references else make(realm)
        return stored if isinstance(stored, JSObject | AccessorPair) else None

    def to_string_tag(self, tag: str) -> None:
        self.value(symbols.to_string_tag, tag, READ_ONLY | DONT_ENUM)

    def protect(self, protector: str, *keys: object) -> None:
        """Any change to one of these keys, or to the object's prototype, ends the protector."""
        self._protected += [(protector, key) for key in keys]

    def setup(self, function: Setup) -> Setup:
        """Run `function(realm, object)` on the new object, to fill its internal slots."""
        self._setups.append(function)
        return function

    def _allocate(self, realm: Realm, in_object: int) -> JSObject:
        if self.prototype is None:
            created = realm.null_prototype_info.root_map(self.instance_type, 0).instance_class()()
            created.elements = ()
            return created
        return allocate(self.instance_type, realm.intrinsics[self.prototype], in_object)

    def _stays_slow(self, realm: Realm) -> bool:
        """Going to fast mode makes the value of every member."""
        return self.name.endswith(("prototype", "Prototype")) or bool(self._protected)

    def create(self, realm: Realm) -> JSObject:
        stays_slow = self._stays_slow(realm)
        intrinsics, name = realm.intrinsics, self.name
        created = self._allocate(realm, 0 if stays_slow else len(self.members))
        if name in intrinsics:  # Making its prototype needed it.
            return intrinsics[name]
        created = intrinsics.unfinished.pop(name, created)
        try:
            intrinsics[name] = created  # Its members may need it.
            intrinsics.names[created] = name
            self._populate(realm, created)
        except BaseException:
            intrinsics.unfinished[name] = created
            del intrinsics[name]
            raise
        if realm.heap.is_tracking and stays_slow:
            finish_prototype(created)
        elif not stays_slow:
            migrate_slow_to_fast(created)
        return created

    def _populate(self, realm: Realm, created: JSObject) -> None:
        dictionary = normalize_properties(created)
        for setup in self._setups:
            setup(realm, created)
        for key, (make, attributes) in self.members.items():
            dictionary.put(key, make(realm), attributes)
        for protector, watched in self._protected:
            ended = partial(realm.protectors.invalidate, protector)
            prototype_info_of(created).watch(watched, ended)


def finish_prototype(prototype: JSObject) -> None:
    """V8's built-in prototypes start out fast. That makes all their values, so only for show."""
    prototype_info_of(prototype).should_be_fast = True
    migrate_slow_to_fast(prototype)


class Namespace(Intrinsic):
    """An object such as `Intl`, whose members are intrinsics that are made when first read."""

    def has_members(self, names: str) -> None:
        for name in names.split():
            self.reference(name, f"{self.name}.{name}")

    def _stays_slow(self, realm: Realm) -> bool:
        return not realm.heap.is_tracking


class Constructor(Intrinsic):
    """A constructor, linked both ways with the intrinsic that is its `prototype` property.

    One in a namespace has its whole path for a name here, such as "Intl.Collator".
    The link back is left as it is if that intrinsic has declared its own `constructor`.
    """

    def __init__(
        self,
        name: str,
        length: int,
        instances: Intrinsic | None,
        prototype: str = "Function.prototype",
    ) -> None:
        super().__init__(name, prototype, Builtin)
        self.length = length
        self._call: CallBehavior = _refuse_call
        self._construct: ConstructBehavior | None = None
        self.setup(self._fill_slots)
        if instances is not None:
            self.reference("prototype", instances.name, CONSTANT)
            if "constructor" not in instances.members:
                instances.reference("constructor", name)

    def call(self, behavior: B) -> B:
        """`behavior(callee, this, *arguments)`. Without one, a call without `new` is an error."""
        self._call = behavior
        return behavior

    def construct(self, behavior: B) -> B:
        """`behavior(callee, new_target, *arguments)`"""
        self._construct = behavior  # type: ignore[assignment]
        return behavior

    def species(self) -> None:
        self.getter(symbols.species)(_return_this)

    def _fill_slots(self, realm: Realm, function: Builtin) -> None:
        assert self._construct is not None, f"{self.name} has no [[Construct]]"
        function.realm = realm
        function.name = self.name.rpartition(".")[2]
        function.length = self.length
        function.call = self._call
        function.construct = self._construct


def reads_slot(slot: str) -> Callable[[B], B]:
    """Marks a getter that only returns an internal slot, so that inline caches can skip it."""

    def mark(getter: B) -> B:
        getter.slot = slot  # type: ignore[attr-defined]
        return getter

    return mark


def _refuse_call(callee: Builtin, *_: Value) -> Value:
    raise requires_new(callee.realm.intrinsics.names[callee])


def _return_this(callee: Builtin, this: Value = undefined, *_: Value) -> Value:
    return this


class Intrinsics(dict[str, JSObject]):
    """A realm's intrinsics by name, such as "Map", "Map.prototype" or "Map.prototype.get"."""

    def __init__(self, realm: Realm, declare: Callable[[str], None]) -> None:
        self._realm = realm
        self._declare = declare
        self.names: dict[JSObject, str] = {}  # Of those that have members.
        self.unfinished: dict[str, JSObject] = {}  # Left by a stop or a stack overflow.

    def original(self, holder: JSObject, key: Name) -> Stored | None:
        """`Intrinsic.original`, if the object is an intrinsic."""
        name = self.names.get(holder)
        return None if name is None else _declarations[name].original(self._realm, key)

    def __missing__(self, name: str) -> JSObject:
        self._declare(name)  # Even if it is known: a thread may be part way.
        if name in _declarations:
            return _declarations[name].create(self._realm)
        owner = name[: name.index(".[")] if name.endswith("]") else name.rpartition(".")[0]
        if owner and owner not in self:
            self.__missing__(owner)
        if name not in self:
            raise KeyError(name)
        return self[name]
