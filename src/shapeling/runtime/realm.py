"""https://tc39.es/ecma262/#sec-code-realms"""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from functools import cache, partial
from typing import TYPE_CHECKING, Any, Final, Protocol

from shapeling.limits.lazy import lazy_attribute
from shapeling.objects.dictionary import NameDictionary
from shapeling.objects.function import CallBehavior
from shapeling.objects.layouts import MAX_IN_OBJECT_PROPERTIES, classless_layout
from shapeling.objects.maps import Map
from shapeling.objects.modes import USES_BEFORE_CLASS, normalize_properties, report
from shapeling.objects.named import add_named, lazy_property, prototype_info_of
from shapeling.objects.object import JSObject, instance_class
from shapeling.objects.observer import Rule
from shapeling.objects.properties import CONSTANT, DONT_ENUM, NONE, LazyValue
from shapeling.objects.prototypes import TRANSITIONS, PrototypeInfo
from shapeling.objects.values import (
    INFINITY,
    NAN,
    BigInt,
    ConsString,
    Name,
    Primitive,
    Symbol,
    Value,
    undefined,
)

from .agent import Agent
from .environments.global_environment import GlobalEnvironment
from .exotics.arrays import JSArray
from .functions.function_objects import Builtin
from .intrinsics import Intrinsics

if TYPE_CHECKING:
    from .errors.call_sites import SourceMapper
    from .functions.closures import Compiler

__stops__ = "anywhere"

EMPTY_OBJECT_SLOTS: Final = 4
MAX_FAST_LITERAL_PROPERTIES: Final = 127

_CLASSLESS: Final = classless_layout(JSObject, EMPTY_OBJECT_SLOTS)
_WRAPPER_PROTOTYPES: Final[dict[type, str]] = {
    str: "String.prototype",
    ConsString: "String.prototype",
    int: "Number.prototype",
    float: "Number.prototype",
    bool: "Boolean.prototype",
    Symbol: "Symbol.prototype",
    BigInt: "BigInt.prototype",
}


class Library(Hashable, Protocol):
    """The built-ins that a realm is handed."""

    @property
    def GLOBALS(self) -> Mapping[str, str]:
        """The intrinsic that each property of the global object holds."""

    def declare(self, name: str) -> None:
        """Declare the intrinsic with this name, or the one that it is a member of."""

    def regexp_literal(self, realm: Realm, pattern: str, flags: str) -> Callable[[], JSObject]:
        """A function that makes a new object for each evaluation of a literal."""


class LazyGlobals:
    """Globals that each realm makes when they are first read. All realms share the description."""

    def __init__(self, names: Iterable[str], make: Callable[[Realm, str], Value]) -> None:
        self._make = make
        self._entries = {name: LazyValue(partial(self._materialize, name)) for name in names}

    def define(self, global_object: JSObject) -> None:
        """Before any code has run. They replace those of the same names."""
        put = global_object.properties.put
        for name, entry in self._entries.items():
            put(name, entry, DONT_ENUM)

    def _materialize(self, name: str, global_object: JSObject) -> Value:
        entry = global_object.properties[name]
        entry.value = value = self._make(prototype_info_of(global_object).heap.realm, name)
        return value


@cache
def _standard_globals(library: Library) -> LazyGlobals:
    return LazyGlobals(library.GLOBALS, lambda realm, name: realm.intrinsics[library.GLOBALS[name]])


class Realm:
    def __init__(
        self,
        library: Library,
        compiler: Compiler,
        agent: Agent | None = None,
        global_type: type[JSObject] = JSObject,
    ) -> None:
        self.library = library
        self.compiler = compiler
        self.agent = agent or Agent()
        self.null_prototype_info = PrototypeInfo(None)
        self.heap = self.null_prototype_info.heap
        self.heap.realm = self
        self.protectors = self.heap.protectors
        self.intrinsics = Intrinsics(self, library.declare)
        # What a built-in or the host keeps per realm, under a key of its own.
        self.data: dict[object, Any] = {}
        self.can_compile_strings = True  # For `eval` and `Function`.
        self.can_compile_wasm = True
        # The host's way from a Response, or a promise of one, to a promise of a module's bytes.
        self.read_wasm_response: Callable[[Realm, Value], Value] | None = None
        self.source_maps: SourceMapper | None = None  # If stack traces are to follow them.
        self.activations = 0  # How many calls the interpreter is in.
        self.creator: Realm | None = None  # Its `Error.prepareStackTrace` serves here too.
        self._literal_maps: dict[tuple[tuple[Name, ...], int], Map] = {}
        self.global_environment = GlobalEnvironment(self, global_type)
        self.global_object = self.global_environment.object
        self.define_standard_globals(self.global_object)

    def define_standard_globals(self, holder: JSObject) -> None:
        for name, value in (("undefined", undefined), ("NaN", NAN), ("Infinity", INFINITY)):
            add_named(holder, name, value, CONSTANT)
        add_named(holder, "globalThis", self.global_object, DONT_ENUM)
        _standard_globals(self.library).define(holder)

    def define_lazy_global(self, name: str, make: Callable[[], Value]) -> None:
        add_named(self.global_object, name, lazy_property(name, make), DONT_ENUM)

    @lazy_attribute
    def object_class(self) -> type[JSObject]:
        return instance_class(JSObject, self.intrinsics["Object.prototype"], EMPTY_OBJECT_SLOTS)

    @lazy_attribute
    def array_class(self) -> type[JSArray]:
        """An array of this class has the original prototype and no named property but `length`."""
        return instance_class(JSArray, self.intrinsics["Array.prototype"])

    @lazy_attribute
    def builtin_class(self) -> type[Builtin]:
        return instance_class(Builtin, self.intrinsics["Function.prototype"])

    @lazy_attribute
    def iterator_result_class(self) -> type[JSObject]:
        return self.literal_map(("value", "done")).instance_class()

    def prototype_of_primitive(self, value: Primitive) -> JSObject:
        return self.intrinsics[_WRAPPER_PROTOTYPES[type(value)]]

    def create_object(self) -> JSObject:
        """`{}`"""
        created = self.object_class()
        created.elements = ()
        return created

    def create_table(self) -> JSObject:
        """`{}`, for keys that may be many and new. The maps on its way need no class."""
        created = _CLASSLESS()
        created.map = self.object_class.map  # type: ignore[misc]
        created.elements = ()
        return created

    def object_create(self, prototype: JSObject | None) -> JSObject:
        """`Object.create(prototype)`. With no prototype, an object is born a dictionary."""
        if prototype is None:
            created = self.null_prototype_info.dictionary_map(JSObject, True).instance_class()()
            created.elements = ()
            created.properties = NameDictionary()
            report(created, Rule.NULL_PROTOTYPE)
            return created
        map = prototype_info_of(prototype).root_map(JSObject, EMPTY_OBJECT_SLOTS)
        map.uses += 1
        if map.uses < USES_BEFORE_CLASS and not self.heap.is_tracking:
            # Many prototypes, such as those of a chain of scopes, have only a child or two.
            created = _CLASSLESS()
            created.map = map  # type: ignore[misc]
        else:
            created = map.class_for(_CLASSLESS)()
        created.elements = ()
        return created

    def create_prototype(self, parent: JSObject | None) -> JSObject:
        """The `prototype` of a function or class, which starts as a dictionary."""
        info = self.null_prototype_info if parent is None else prototype_info_of(parent)
        created = info.dictionary_map(JSObject, True).class_for(_CLASSLESS)()
        created.elements = ()
        created.properties = NameDictionary()
        prototype_info_of(created)
        return created

    def literal_root(self, size: int) -> Map:
        """Where the maps of literals with this many properties start."""
        info = self.object_class.map.prototype_info
        return info.root_map(JSObject, min(size, MAX_IN_OBJECT_PROPERTIES) or EMPTY_OBJECT_SLOTS)

    def literal_map(self, names: tuple[Name, ...], spare_slots: int = 0) -> Map:
        """The map of an object literal. The names are distinct, and none is an array index."""
        found = self._literal_maps.get((names, spare_slots))
        if found is None:
            root = self.literal_root(len(names) + spare_slots)
            found = root.replay((name, NONE, None) for name in names)
            if not self._literal_maps:
                root.prototype_info.watch(TRANSITIONS, self._literal_maps.clear)
            self._literal_maps[names, spare_slots] = found
        return found

    def create_literal(
        self, names: tuple[Name, ...], values: Sequence[Value], spare_slots: int = 0
    ) -> JSObject:
        """An object with these properties, as `literal_map` takes them."""
        if len(names) <= MAX_FAST_LITERAL_PROPERTIES:
            return self.literal_map(names, spare_slots).instantiate(values)
        created = self.create_object()
        normalize_properties(created, Rule.BORN_LARGE)
        for name, value in zip(names, values, strict=True):
            add_named(created, name, value, NONE)
        return created

    def create_array(self, items: list[Any]) -> JSArray:
        """An array that takes over the list, in which None is a hole."""
        array = self.array_class()
        array.elements = items
        array.length = len(items)
        return array

    # For a literal, whose kind of elements follows its values when kinds are tracked.
    create_array_literal = create_array

    def create_function(self, behavior: CallBehavior, name: str = "", length: int = 0) -> Builtin:
        """https://tc39.es/ecma262/#sec-createbuiltinfunction"""
        function = self.builtin_class()
        function.elements = ()
        function.call = behavior
        function.realm = self
        function.name = name
        function.length = length
        return function
