"""V8's runtime functions, which `--allow-natives-syntax` lets a script call as `%Name(...)`."""

from __future__ import annotations

import gc
from collections.abc import Callable
from functools import partial
from typing import Final

from shapeling.host import CONSOLE_SINK
from shapeling.objects.kinds import SMI, ElementsKind, representation_of
from shapeling.objects.modes import info_if_prototype, migrate_slow_to_fast
from shapeling.objects.object import JSObject
from shapeling.objects.properties import CONSTANT, Property
from shapeling.objects.values import Value, undefined
from shapeling.runtime.errors.exceptions import type_error
from shapeling.runtime.functions.function_objects import Builtin
from shapeling.runtime.realm import Realm

from .views import elements_kind, summarize, view_object

__stops__ = "anywhere"

Kind = ElementsKind

_ELEMENTS_QUERIES: Final[dict[str, Callable[[ElementsKind], bool]]] = {
    "HasSmiElements": lambda kind: kind in (Kind.PACKED_SMI_ELEMENTS, Kind.HOLEY_SMI_ELEMENTS),
    "HasDoubleElements": lambda kind: "DOUBLE" in kind.name,
    "HasObjectElements": lambda kind: kind in (Kind.PACKED_ELEMENTS, Kind.HOLEY_ELEMENTS),
    "HasSmiOrObjectElements": lambda kind: kind.is_fast and "DOUBLE" not in kind.name,
    "HasFastElements": lambda kind: kind.is_fast,
    "HasPackedElements": lambda kind: kind.is_fast and not kind.is_holey,
    "HasFastPackedElements": lambda kind: kind.is_fast and not kind.is_holey,
    "HasHoleyElements": lambda kind: kind.is_fast and kind.is_holey,
    "HasDictionaryElements": lambda kind: kind is Kind.DICTIONARY_ELEMENTS,
    "HasSloppyArgumentsElements": lambda kind: kind is Kind.SLOPPY_ARGUMENTS_ELEMENTS,
}
_PROTECTORS: Final = {
    "ArrayIteratorProtector": "array_iterator",
    "ArraySpeciesProtector": "array_species",
    "IsConcatSpreadableProtector": "concat_spreadable",
    "MapIteratorProtector": "map_iterator",
    "NoElementsProtector": "no_elements",
    "PromiseSpeciesProtector": "promise_species",
    "SetIteratorProtector": "set_iterator",
    "StringIteratorProtector": "string_iterator",
    "StringWrapperToPrimitiveProtector": "string_wrapper_to_primitive",
    "TypedArraySpeciesProtector": "typed_array_species",
}
# Scripts written for V8 call these. Under inspection a function records from its first call and
# is never optimised, so there is nothing for them to do.
_TIERING_HINTS: Final = (
    "EnsureFeedbackVectorForFunction",
    "NeverOptimizeFunction",
    "OptimizeFunctionOnNextCall",
    "PrepareFunctionForOptimization",
)


def _require_object(callee: Builtin, value: Value) -> JSObject:
    if not isinstance(value, JSObject):
        raise type_error(f"{callee.name} needs an object, not {summarize(value)}")
    return value


def _has_fast_properties(callee: Builtin, this: Value, value: Value = undefined, *_: Value) -> bool:
    holder = _require_object(callee, value)
    return not holder.map.is_dictionary or holder is callee.realm.global_object


def _have_same_map(
    callee: Builtin, this: Value, a: Value = undefined, b: Value = undefined, *_: Value
) -> bool:
    return _require_object(callee, a).map is _require_object(callee, b).map


def _to_fast_properties(callee: Builtin, this: Value, value: Value = undefined, *_: Value) -> Value:
    if isinstance(value, JSObject):
        migrate_slow_to_fast(value, in_object=info_if_prototype(value) is not None)
    return value


def _debug_print(callee: Builtin, this: Value, value: Value = undefined, *_: Value) -> Value:
    is_object = isinstance(value, JSObject)
    text = str(view_object(value)) if is_object else f"DebugPrint: {summarize(value)}"  # type: ignore[arg-type]
    if (sink := callee.realm.data.get(CONSOLE_SINK)) is not None:
        sink("log", text)
    return value


def _is_smi(callee: Builtin, this: Value, value: Value = undefined, *_: Value) -> bool:
    return representation_of(value) is SMI


def _collect_garbage(*_: Value) -> Value:
    gc.collect()
    return undefined


def _query_elements(
    test: Callable[[ElementsKind], bool],
    callee: Builtin,
    this: Value,
    value: Value = undefined,
    *_: Value,
) -> bool:
    return test(elements_kind(_require_object(callee, value)))


def _query_protector(name: str, callee: Builtin, *_: Value) -> bool:
    return getattr(callee.realm.protectors, name)  # type: ignore[no-any-return]


NATIVES: Final[dict[str, Callable[..., Value]]] = {
    "CollectGarbage": _collect_garbage,
    "DebugPrint": _debug_print,
    "HasFastProperties": _has_fast_properties,
    "HaveSameMap": _have_same_map,
    "IsSmi": _is_smi,
    "ToFastProperties": _to_fast_properties,
    **{name: partial(_query_elements, test) for name, test in _ELEMENTS_QUERIES.items()},
    **{name: partial(_query_protector, flag) for name, flag in _PROTECTORS.items()},
    **dict.fromkeys(_TIERING_HINTS, lambda *_: undefined),
}


def install_natives(realm: Realm) -> None:
    """They are constants of the global scope, and so no properties of the global object."""
    for name, behavior in NATIVES.items():
        function = realm.create_function(behavior, f"%{name}")
        realm.global_environment.lexicals[f"%{name}"] = Property(function, CONSTANT)
