"""What the web's interfaces have in common. https://webidl.spec.whatwg.org/#js-interfaces"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any, ClassVar, Generic, TypeVar

from shapeling.objects.function import JSCallable
from shapeling.objects.object import JSObject, allocate
from shapeling.objects.properties import DONT_ENUM
from shapeling.objects.values import Value, undefined
from shapeling.runtime.functions.function_objects import Builtin
from shapeling.runtime.intrinsics import Constructor, Intrinsic
from shapeling.runtime.operations.objects import call, ordinary_create_from_constructor

from ..errors import coded_error, invalid_this
from ..registry import library_module

if TYPE_CHECKING:
    from shapeling.runtime.realm import Realm

__stops__ = "anywhere"

T = TypeVar("T", bound=JSObject)

_readers: dict[tuple[type, str], Callable[[Any], Value]] = {}


class PlatformObject(JSObject):
    """An instance of an interface, whose state is in internal slots."""

    __slots__ = ()
    has_stringifier: ClassVar[bool] = False

    def shown(self) -> tuple[str | None, Sequence[str | tuple[Value, ...]]]:
        """The console's name for it (None for its constructor's), and what goes between the braces.

        That is names of attributes, lone values as (value,) and entries as (key, value).
        """
        raise NotImplementedError

    def read(self, attribute: str) -> Value:
        """An attribute's value, whatever a script has put in place of its getter."""
        return _readers[self.map.instance_type, attribute](self)


class Interface(Intrinsic, Generic[T]):
    """The prototype of an interface, whose members are enumerable, and its constructor."""

    def __init__(
        self, name: str, length: int, instances: type[T], prototype: str = "Object.prototype"
    ) -> None:
        super().__init__(f"{name}.prototype", prototype)
        self.instances = instances
        self.constructor = Constructor(name, length, self)
        self.constructor.construct(refuse_construction)
        self.to_string_tag(name)

    def create(self, realm: Realm) -> JSObject:
        for key, (make, attributes) in self.members.items():
            if isinstance(key, str) and key != "constructor":
                self.members[key] = (make, attributes & ~DONT_ENUM)
        return super().create(realm)

    def new(self, origin: Realm | JSCallable) -> T:
        """An instance for a realm, or for a `new.target`. The caller fills its slots."""
        if isinstance(origin, JSCallable):
            return ordinary_create_from_constructor(self.instances, origin, self.name)
        return allocate(self.instances, origin.intrinsics[self.name])

    def receiver(self, callee: Builtin, this: Value) -> T:
        if not isinstance(this, self.instances):
            raise invalid_this(callee.realm, self.constructor.name)
        return this

    def attribute(self, name: str, read: Callable[[T], Any]) -> None:
        def get(callee: Builtin, this: Value = undefined, *_: Value) -> Any:
            return read(self.receiver(callee, this))

        _readers[self.instances, name] = read
        self.getter(name)(get)


def forward_to_library(home: str, name: str) -> Callable[..., Value]:
    """The behavior of a member that is written in JavaScript, which is loaded when it is called."""

    def behavior(callee: Builtin, this: Value = undefined, *arguments: Value) -> Value:
        return call(library_module(callee.realm, home).get(name), this, *arguments)

    return behavior


def refuse_construction(callee: Builtin, *_: Value) -> Value:
    raise coded_error(callee.realm, "TypeError", "ERR_ILLEGAL_CONSTRUCTOR", "Illegal constructor")
