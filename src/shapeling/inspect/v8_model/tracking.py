"""A realm whose maps follow elements kinds and field representations, as V8's always do.

The array methods work on an array's list directly, for speed. Here each is wrapped in the rule by
which V8 finds the kind and capacity of what it changes or makes.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, Final

from shapeling.objects.annex import annex_of
from shapeling.objects.elements import elements_capacity, grown_capacity, note_length
from shapeling.objects.function import CallBehavior
from shapeling.objects.kinds import (
    HOLEY_ELEMENTS,
    HOLEY_SMI_ELEMENTS,
    PACKED_DOUBLE_ELEMENTS,
    PACKED_ELEMENTS,
    PACKED_SMI_ELEMENTS,
    ElementsKind,
    kind_for,
    representation_of,
)
from shapeling.objects.modes import change_elements_kind
from shapeling.objects.object import JSObject
from shapeling.objects.properties import NONE
from shapeling.objects.updater import variant
from shapeling.objects.values import Name, Value, undefined
from shapeling.runtime.exotics.arrays import JSArray
from shapeling.runtime.functions.function_objects import Builtin
from shapeling.runtime.intrinsics import finish_prototype
from shapeling.runtime.realm import MAX_FAST_LITERAL_PROPERTIES, Realm

from .string_methods import follow_strings
from .wrapping import wrap_builtin

__stops__ = "anywhere"

PREALLOCATED_ELEMENTS: Final = 4

# From the receiver, the arguments and the new array's elements, to the new array's kind.
KindRule = Callable[[Any, Sequence[Value], list[Any]], ElementsKind]


class TrackingRealm(Realm):
    def create_literal(
        self, names: tuple[Name, ...], values: Sequence[Value], spare_slots: int = 0
    ) -> JSObject:
        if len(names) > MAX_FAST_LITERAL_PROPERTIES:
            return super().create_literal(names, values, spare_slots)
        map = self.literal_root(len(names) + spare_slots)
        for name, value in zip(names, values, strict=True):
            map = map.with_property(name, NONE, None, representation_of(value))
        return map.instantiate(values)

    def create_array(self, items: list[Any]) -> JSArray:
        return self._create_array(items, HOLEY_ELEMENTS if None in items else PACKED_ELEMENTS)

    def create_array_literal(self, items: list[Any]) -> JSArray:
        return self._create_array(items, kind_for(items))

    def _create_array(self, items: list[Any], kind: ElementsKind) -> JSArray:
        array: Any = variant(self.array_class.map, kind=kind).instance_class()()
        array.elements = items
        array.length = annex_of(array).capacity = len(items)
        return array  # type: ignore[no-any-return]


def start_tracking(realm: Realm) -> None:
    """Have a new realm's maps follow elements kinds and field representations.

    No script may have run in the realm, and its compiler must not speculate.
    """
    realm.__class__ = TrackingRealm
    realm.heap.is_tracking = True
    follow_strings(realm)
    for name, intrinsic in list(realm.intrinsics.items()):
        if name.endswith(("prototype", "Prototype")):
            finish_prototype(intrinsic)
    for name in ("push", "pop", "shift", "unshift", "splice", "fill"):
        wrap_builtin(realm, f"Array.prototype.{name}", partial(_mutator, name))
    for name, rule in _RESULT_KINDS.items():
        wrap_builtin(realm, name, partial(_maker, rule))
    constructor: Any = realm.intrinsics["Array"]
    constructor.call = _constructor(constructor.call)
    constructor.construct = _constructor(constructor.construct)


def _fast_list(value: object) -> list[Any] | None:
    """The elements of an array that has one of the six ordinary kinds."""
    if isinstance(value, JSArray) and type(value.elements) is list:
        return value.elements if value.map.elements_kind.is_fast else None
    return None


def _mutator(name: str, behavior: CallBehavior) -> CallBehavior:
    def mutate(callee: Builtin, this: Any = undefined, *arguments: Value) -> Value:
        elements = _fast_list(this)
        if elements is None:
            return behavior(callee, this, *arguments)
        old, capacity = len(elements), elements_capacity(this)
        result = behavior(callee, this, *arguments)
        if _fast_list(this) is not elements:
            return result
        kind, new = this.map.elements_kind, len(elements)
        if name == "fill":
            kind = _kind_after_fill(kind, elements, arguments)
        elif name in ("push", "unshift", "splice"):
            kind = kind.generalized(kind_for(arguments[2:] if name == "splice" else arguments))
        change_elements_kind(this, kind)
        if new > capacity:
            this.annex.capacity = grown_capacity(new)
        elif new < old:
            note_length(this, old, new)
        return result

    return mutate


def _kind_after_fill(
    kind: ElementsKind, elements: list[Any], arguments: Sequence[Value]
) -> ElementsKind:
    """Filling the whole array lets it start afresh."""
    actual = kind_for(elements)
    start, end = [*arguments[1:], undefined, undefined][:2]
    is_whole = start in (undefined, 0) and end in (undefined, len(elements))
    return actual if is_whole and elements else kind.generalized(actual)


def _maker(rule: KindRule, behavior: CallBehavior) -> CallBehavior:
    def make(callee: Builtin, this: Value = undefined, *arguments: Value) -> Value:
        result: Any = behavior(callee, this, *arguments)
        elements = _fast_list(result)
        if elements is not None:
            wanted = rule(this, arguments, elements).generalized(kind_for(elements))
            # What a species constructor returns may be an array that the script has had for long.
            is_new = result.map.prototype is callee.realm.array_class.map.prototype
            kind = result.map.elements_kind
            change_elements_kind(result, wanted if is_new else kind.generalized(wanted))
        return result  # type: ignore[no-any-return]

    return make


def _constructor(behavior: CallBehavior) -> Any:
    def construct(callee: Builtin, target: Value = undefined, *arguments: Value) -> Value:
        array: Any = behavior(callee, target, *arguments)
        elements = _fast_list(array)
        if elements is not None:
            is_sized = len(arguments) == 1 and type(arguments[0]) in (int, float)
            change_elements_kind(array, HOLEY_SMI_ELEMENTS if is_sized else kind_for(elements))
            annex_of(array).capacity = len(elements) or PREALLOCATED_ELEMENTS
        return array  # type: ignore[no-any-return]

    return construct


def _kind_of(value: object) -> ElementsKind:
    return PACKED_ELEMENTS if _fast_list(value) is None else value.map.elements_kind  # type: ignore[attr-defined]


def _by_values(this: Value, arguments: Sequence[Value], elements: list[Any]) -> ElementsKind:
    return PACKED_SMI_ELEMENTS


def _holey(this: Value, arguments: Sequence[Value], elements: list[Any]) -> ElementsKind:
    return HOLEY_SMI_ELEMENTS


def _like_receiver(this: Value, arguments: Sequence[Value], elements: list[Any]) -> ElementsKind:
    return _kind_of(this)


def _like_packed(this: Value, arguments: Sequence[Value], elements: list[Any]) -> ElementsKind:
    kind = _kind_of(this)
    return PACKED_SMI_ELEMENTS if kind.is_holey else kind


def _reversed(this: Value, arguments: Sequence[Value], elements: list[Any]) -> ElementsKind:
    kind = _kind_of(this)
    return PACKED_ELEMENTS if kind.is_holey else kind


def _concatenated(this: Value, arguments: Sequence[Value], elements: list[Any]) -> ElementsKind:
    kind = PACKED_SMI_ELEMENTS
    for part in (this, *arguments):
        kind = kind.generalized(kind_for([part]) if _fast_list(part) is None else _kind_of(part))
    if all(_fast_list(part) is not None for part in (this, *arguments)):
        return kind
    is_double = kind.value & ~1 == PACKED_DOUBLE_ELEMENTS.value
    return PACKED_DOUBLE_ELEMENTS if is_double else HOLEY_ELEMENTS


def _converted(this: Value, arguments: Sequence[Value], elements: list[Any]) -> ElementsKind:
    source, mapper = [*arguments, undefined, undefined][:2]
    if mapper is not undefined or (
        isinstance(source, JSObject) and source.map.instance_type is JSObject
    ):
        return PACKED_SMI_ELEMENTS
    original = _fast_list(source)
    return PACKED_ELEMENTS if original is None or None in original else _kind_of(source)


_RESULT_KINDS: Final[dict[str, KindRule]] = {
    "Array.from": _converted,
    "Array.of": _by_values,
    "Array.prototype.concat": _concatenated,
    "Array.prototype.filter": _like_receiver,
    "Array.prototype.flat": _holey,
    "Array.prototype.flatMap": _holey,
    "Array.prototype.map": _by_values,
    "Array.prototype.slice": _like_receiver,
    "Array.prototype.splice": _like_receiver,
    "Array.prototype.toReversed": _reversed,
    "Array.prototype.toSorted": _by_values,
    "Array.prototype.toSpliced": _like_packed,
    "Array.prototype.with": _like_packed,
}
