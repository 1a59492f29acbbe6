"""Slots that make strings and arrays, and note what V8 would have made."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from shapeling.objects.annex import AllocationSite, annex_of
from shapeling.objects.modes import change_elements_kind
from shapeling.objects.object import JSObject
from shapeling.objects.values import String, Value
from shapeling.runtime.operations.operators import add, concat_all

from .strings import StringMaps

if TYPE_CHECKING:
    from shapeling.runtime.functions.closures import SharedFunctionInfo

__stops__ = "anywhere"


def allocate_at(site: AllocationSite, array: JSObject) -> JSObject:
    """Start a new array at the kind that earlier ones came to, and pass on how it widens."""
    kind = array.map.elements_kind
    if kind.is_fast:
        site.kind = site.kind.generalized(kind)
        change_elements_kind(array, site.kind)
        annex_of(array).allocation_site = site
    return array


class ArrayLiteralSlot:
    def __init__(self, shared: SharedFunctionInfo, *_: object) -> None:
        self.realm = shared.realm
        self.site = AllocationSite()

    def run(self, items: list[Any]) -> JSObject:
        return allocate_at(self.site, self.realm.create_array_literal(items))


class AddSlot:
    def __init__(self, shared: SharedFunctionInfo, *_: object) -> None:
        self.strings = StringMaps.of(shared.realm)

    def run(self, a: Value, b: Value) -> Value:
        result = add(a, b)
        if not isinstance(result, String):
            return result
        parts = [each for each in (a, b) if isinstance(each, String)]
        return _sum_of(self.strings, parts, result)


class TemplateSlot(AddSlot):
    def run(self, pieces: Sequence[String]) -> String:  # type: ignore[override]
        return _sum_of(self.strings, pieces, concat_all(pieces))


def _sum_of(strings: StringMaps, parts: Sequence[String], result: String) -> String:
    """Adding nothing to a string gives that very string."""
    for part in parts:
        if len(part) == len(result):
            return part
    strings.note_sum(result, parts)
    return result
