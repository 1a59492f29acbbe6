"""The inline cache of `instanceof`, which compiled code tries as one membership test:

    constructor.instance_prototype in value.ancestors

Both are attributes of maps' classes, there only for as long as they tell the truth.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, Final

from shapeling.objects import feedback as seen
from shapeling.objects import symbols
from shapeling.objects.feedback import Site
from shapeling.objects.modes import has_own_class
from shapeling.objects.named import find_named
from shapeling.objects.object import JSObject
from shapeling.objects.prototypes import PrototypeInfo
from shapeling.objects.values import Symbol, Value

from ..functions.function_objects import Builtin, JSFunctionWithPrototype
from ..operations.operators import instance_of

if TYPE_CHECKING:
    from ..functions.closures import SharedFunctionInfo

__stops__ = "anywhere"

# No object has this key, so what depends on it is dropped only when a chain is rearranged.
_CHAIN: Final = Symbol("prototype chain")
MAX_CACHED_ANCESTORS: Final = 32


class InstanceOfSite(Site):
    """One use of `instanceof`."""

    __slots__ = ("realm",)

    def __init__(self, shared: SharedFunctionInfo) -> None:
        super().__init__(shared.feedback)
        self.realm = shared.realm

    def test(self, value: Any, target: Any) -> bool:
        prototype = getattr(target, "instance_prototype", None) or self._cache_target(target)
        if prototype is not None and not isinstance(value, JSObject):
            self.record(seen.OTHER)
            return False
        ancestors = prototype and (getattr(value, "ancestors", None) or _cache_ancestors(value))
        self.record(seen.OBJECT if ancestors else seen.UNCACHEABLE)
        return prototype in ancestors if ancestors else instance_of(self.realm, value, target)

    def _cache_target(self, target: Value) -> JSObject | None:
        if not isinstance(target, JSFunctionWithPrototype | Builtin):
            return None
        original = self.realm.intrinsics["Function.prototype.[Symbol.hasInstance]"]
        if find_named(target, symbols.has_instance) is not None:
            return None
        visited = []
        for info in _chain(target) or ():
            visited.append(info)
            assert info.prototype is not None
            found = find_named(info.prototype, symbols.has_instance)
            if found is not None:
                break
        else:
            return None
        if found.value is not original:
            return None
        prototype = target.cache_instance_prototype()
        cls = type(target)
        if prototype is not None and "instance_prototype" not in cls.__dict__:
            slot = getattr(cls, "object_prototype")  # noqa: B009 (the slot's descriptor)
            handler = property(_unless_shadowed) if target.map.is_dictionary else slot
            setattr(cls, "instance_prototype", handler)  # noqa: B010
            for info in visited:
                info.add_dependent(symbols.has_instance, cls, "instance_prototype")
        return prototype


def _unless_shadowed(target: Any) -> Any:
    if symbols.has_instance in target.properties:
        raise AttributeError
    return target.object_prototype


def _chain(start: JSObject) -> list[PrototypeInfo] | None:
    """None if the maps do not tell it, or it is too long to be worth keeping."""
    chain: list[PrototypeInfo] = []
    current = start
    while current.map.prototype is not None and len(chain) < MAX_CACHED_ANCESTORS:
        chain.append(current.map.prototype_info)
        current = current.map.prototype
    # A proxy's map has no prototype, so only the last can be one.
    return None if current.exotic or current.map.prototype is not None else chain


def _cache_ancestors(value: JSObject) -> frozenset[object] | None:
    chain = _chain(value)
    if chain is None:
        return None
    ancestors = frozenset([None, *(info.prototype for info in chain)])  # Never empty.
    if not has_own_class(value):
        return ancestors
    setattr(type(value), "ancestors", ancestors)  # noqa: B010
    for info in chain:
        info.add_dependent(_CHAIN, type(value), "ancestors")
    return ancestors
