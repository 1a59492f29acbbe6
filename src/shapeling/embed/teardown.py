"""Takes a dead realm's heap apart without recursion.

CPython 3.13 frees a chain of objects by recursing up to 10,000 deep, which overruns a small stack.
"""

from __future__ import annotations

import gc
from collections import deque
from collections.abc import Iterable
from functools import partial
from types import CellType, FunctionType, GeneratorType, MemberDescriptorType, MethodType
from typing import Any, Final

from shapeling.limits.declarations import holding, is_the_engines
from shapeling.objects.object import JSObject
from shapeling.objects.values import ConsString
from shapeling.runtime.realm import Realm

from .handles import Handle

__stops__ = "never"

_HOLDERS: Final = (list, tuple, dict, set, deque, partial, CellType, GeneratorType, MethodType)


def take_apart(realm: Realm) -> None:
    """Every long chain passes through objects or ropes. All are held until each has let go."""
    slots: dict[type, list[Any]] = {}
    for link in _links(realm):
        if type(link) not in slots:
            members = (each for cls in type(link).__mro__ for each in vars(cls).values())
            slots[type(link)] = [each for each in members if type(each) is MemberDescriptorType]
        for slot in slots[type(link)]:
            slot.__set__(link, None)


def _links(realm: Realm) -> list[object]:
    links: list[object] = []
    seen: dict[int, object] = {}
    pending: list[object] = [realm]
    while pending:
        each = pending.pop()
        if id(each) in seen or (held := _held_by(each)) is None:
            continue
        if type(each) is Realm and each is not realm:
            continue
        seen[id(each)] = each
        if issubclass(type(each), JSObject | ConsString):
            links.append(each)
        pending += held
    return [each for each in links if _heap_of(each) in (None, realm.heap)]


def _heap_of(link: object) -> object:
    return getattr(getattr(link, "map", None), "heap", None)


def _held_by(holder: Any) -> Iterable[object] | None:
    """None for what is the host's, or leads to another realm."""
    kind = type(holder)
    if kind is FunctionType:
        names = holder.__globals__
        if "__shared__" in names:
            return (names,)
        return (holder.__closure__ or ()) if is_the_engines(names) else None
    if kind is type:
        return vars(holder).values() if "map" in vars(holder) else None
    is_ours = holding(kind.__module__) != "nothing" and not issubclass(kind, Handle)
    return gc.get_referents(holder) if is_ours or kind in _HOLDERS else None
