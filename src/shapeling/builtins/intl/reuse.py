"""Keeps `toLocaleString` and its kin from making a service object at every call.

A realm keeps the latest ones. One is used again only if making another would run no script code,
and so could not be told from it.
"""

from collections.abc import Callable, Hashable
from typing import Any, Final, TypeVar

from shapeling.objects.object import JSObject
from shapeling.objects.values import Oddball, Value, undefined
from shapeling.runtime.exotics.arrays import JSArray
from shapeling.runtime.realm import Realm

from ..object.prototype import object_prototype

__stops__ = "anywhere"

T = TypeVar("T")

_MAX_KEPT: Final = 32
_PLAIN_TYPES: Final = frozenset({str, int, float, bool, Oddball})


def reuse(
    realm: Realm, make: Callable[..., T], locales: Value, options: Value, *rest: Hashable
) -> T:
    """`make(realm, locales, options, *rest)`, or what that gave before."""
    settings = () if options is undefined else _settings(realm, options)
    tags = locales if locales is undefined or type(locales) is str else _tags(locales)
    if settings is None or tags is None:
        return make(realm, locales, options, *rest)
    kept: dict[Hashable, Any] = realm.data.setdefault(reuse, {})
    key = make, tags, settings, rest
    service: T | None = kept.get(key)
    if service is None:
        if len(kept) >= _MAX_KEPT:
            kept.clear()
        service = kept[key] = make(realm, locales, options, *rest)
    return service


def _tags(locales: Value) -> Hashable | None:
    """What an array holds, if that is only strings."""
    if not isinstance(locales, JSArray) or type(locales.elements) is not list:
        return None
    return tuple(locales.elements) if {*map(type, locales.elements)} <= {str} else None


def _settings(realm: Realm, options: Value) -> Hashable | None:
    """What an object holds, if that is only primitive data and it inherits no option."""
    if not isinstance(options, JSObject) or options.map.instance_type is not JSObject:
        return None
    prototype = options.map.prototype
    if prototype is not None:
        if prototype is not realm.intrinsics["Object.prototype"]:
            return None
        if not object_prototype.members.keys() >= {*prototype.own_keys()}:
            return None
    settings: list[Any] = []
    for key in options.own_keys():
        found = options.find_own(key)
        if found is None or type(found.value) not in _PLAIN_TYPES:
            return None
        settings.append((key, type(found.value), found.value))  # To Python, True is 1.
    return tuple(settings)
