"""Python objects of which a script sees the members that are listed, and nothing else."""

from __future__ import annotations

from collections.abc import Iterable
from functools import lru_cache
from typing import TYPE_CHECKING, Any

from shapeling.objects.object import JSObject, allocate
from shapeling.objects.properties import NONE, READ_ONLY, AccessorInfo
from shapeling.objects.values import Value
from shapeling.unicode.utf16 import to_utf16

from .arguments import type_name
from .callbacks import call_python, create_callback

if TYPE_CHECKING:
    from .bridge import Bridge

__stops__ = "anywhere"


class Exposed:
    """What `expose` gives. It belongs to no context."""

    __slots__ = ("_members", "_target")

    def __init__(self, target: object, members: dict[str, bool]) -> None:
        self._target = target
        self._members = members  # Whether each is writable.

    def __repr__(self) -> str:
        return f"<exposed {type_name(self._target)}: {', '.join(self._members)}>"


def expose(target: object, /, *members: str, writable: Iterable[str] = ()) -> Exposed:
    """Make a Python object fit to pass to JavaScript, which sees only the members named here.

    Scripts read the current values of `members` and call those that are methods. They may also
    assign to those in `writable`. Passed back to Python, the object is itself again.
    """
    from inspect import getattr_static

    if isinstance(writable, str):
        raise TypeError("writable must be a list of names, not a str")
    listed = {}
    for names, is_writable in ((members, False), (writable, True)):
        for name in names:
            if not isinstance(name, str):
                raise TypeError(f"a member's name must be a str, not {type_name(name)}")
            if not name.isidentifier():
                raise ValueError(f"{name!r} is not the name of a member")
            try:
                getattr_static(target, name)  # This leaves a property unevaluated.
            except AttributeError:
                getattr(target, name)
            listed[str(name)] = is_writable
    return Exposed(target, listed)


class JSExposed(JSObject):
    __slots__ = ("bridge", "exposed", "methods", "target")

    bridge: Bridge
    exposed: Exposed  # Its twin has to hold it.
    methods: dict[str, tuple[object, Value]]
    target: object

    def read_member(self, name: str) -> Value:
        return call_python(self.bridge, lambda: self._convert(name, getattr(self.target, name)))

    def write_member(self, name: str, value: Value) -> bool:
        converted = self.bridge.to_python(value)
        call_python(self.bridge, lambda: setattr(self.target, name, converted))
        return True

    def _convert(self, name: str, member: Any) -> Value:
        if member is self.target or not callable(member):
            return self._convert_result(member, f"member {name!r}")
        if name not in self.methods or self.methods[name][0] != member:
            self.methods[name] = member, create_callback(self.bridge, member, self._convert_result)
        return self.methods[name][1]

    def _convert_result(self, result: object, subject: str) -> Value:
        """A method may return `self`."""
        return self if result is self.target else self.bridge.from_python(result, subject)


def create_exposed(bridge: Bridge, exposed: Exposed) -> JSExposed:
    created = allocate(JSExposed, bridge.realm.intrinsics["Object.prototype"])
    created.bridge = bridge
    created.exposed = exposed
    created.target = exposed._target
    created.methods = {}
    for name, is_writable in exposed._members.items():
        attributes = NONE if is_writable else READ_ONLY
        created.add_property(to_utf16(name), _accessor(name, is_writable), attributes)
    return created


@lru_cache(maxsize=1024)
def _accessor(name: str, is_writable: bool) -> AccessorInfo:
    """One for each name, so that objects that expose the same members share a map."""
    write = (lambda holder, value: holder.write_member(name, value)) if is_writable else None
    return AccessorInfo(lambda holder: holder.read_member(name), write)
