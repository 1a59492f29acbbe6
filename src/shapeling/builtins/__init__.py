"""The standard library. A module is imported when a script first needs something in it."""

from collections.abc import Callable
from typing import Final

from shapeling.limits.lazy import import_whole
from shapeling.objects.object import JSObject
from shapeling.runtime.realm import Realm

__stops__ = "anywhere"
__holds__ = "values"

_TYPED_ARRAYS: Final = (
    "Int8Array Uint8Array Uint8ClampedArray Int16Array Uint16Array Int32Array Uint32Array "
    "Float16Array Float32Array Float64Array BigInt64Array BigUint64Array"
)
_ERRORS: Final = (
    "Error AggregateError EvalError RangeError ReferenceError SuppressedError SyntaxError "
    "TypeError URIError"
)

# Each module, with the globals and then the hidden intrinsics that it declares.
_MODULES: Final = {
    "object": ("Object", ""),
    "function": ("Function", "ThrowTypeError"),
    "array": ("Array", "ArrayIteratorPrototype"),
    "number": ("Number", ""),
    "boolean": ("Boolean", ""),
    "string": ("String", "StringIteratorPrototype"),
    "symbol": ("Symbol", ""),
    "bigint": ("BigInt", ""),
    "date": ("Date", ""),
    "promise": ("Promise", ""),
    "regexp": ("RegExp", "RegExpStringIteratorPrototype"),
    "error": (_ERRORS, "CallSite CallSitePrototype"),
    "json": ("JSON", ""),
    "math": ("Math", ""),
    "array_buffer": ("ArrayBuffer SharedArrayBuffer", ""),
    "typed_array": (_TYPED_ARRAYS, "TypedArray"),
    "data_view": ("DataView", ""),
    "atomics": ("Atomics", ""),
    "map": ("Map", "MapIteratorPrototype"),
    "set": ("Set", "SetIteratorPrototype"),
    "weak_collections": ("WeakMap WeakSet", ""),
    "weak_ref": ("WeakRef FinalizationRegistry", ""),
    "proxy": ("Proxy", ""),
    "reflect": ("Reflect", ""),
    "iterator": ("Iterator", "IteratorHelperPrototype WrapForValidIteratorPrototype"),
    "disposable_stack": ("DisposableStack AsyncDisposableStack", ""),
    "intl": ("Intl", ""),
    "temporal": ("Temporal", ""),
    "webassembly": ("WebAssembly", ""),
    "intl.collator": ("", "Intl.Collator"),
    "intl.date_time_format": ("", "Intl.DateTimeFormat"),
    "intl.display_names": ("", "Intl.DisplayNames"),
    "intl.duration_format": ("", "Intl.DurationFormat"),
    "intl.list_format": ("", "Intl.ListFormat"),
    "intl.locale": ("", "Intl.Locale"),
    "intl.number_format": ("", "Intl.NumberFormat"),
    "intl.plural_rules": ("", "Intl.PluralRules"),
    "intl.relative_time_format": ("", "Intl.RelativeTimeFormat"),
    "intl.segmenter": ("", "Intl.Segmenter SegmentsPrototype SegmentIteratorPrototype"),
    "temporal.duration": ("", "Temporal.Duration"),
    "temporal.instant": ("", "Temporal.Instant"),
    "temporal.now": ("", "Temporal.Now"),
    "temporal.plain_date": ("", "Temporal.PlainDate"),
    "temporal.plain_date_time": ("", "Temporal.PlainDateTime"),
    "temporal.plain_month_day": ("", "Temporal.PlainMonthDay"),
    "temporal.plain_time": ("", "Temporal.PlainTime"),
    "temporal.plain_year_month": ("", "Temporal.PlainYearMonth"),
    "temporal.zoned_date_time": ("", "Temporal.ZonedDateTime"),
    "webassembly.errors": (
        "",
        "WebAssembly.CompileError WebAssembly.LinkError WebAssembly.RuntimeError",
    ),
    "webassembly.exception": ("", "WebAssembly.Exception"),
    "webassembly.globals": ("", "WebAssembly.Global"),
    "webassembly.instance": ("", "WebAssembly.Instance"),
    "webassembly.memory": ("", "WebAssembly.Memory"),
    "webassembly.module": ("", "WebAssembly.Module"),
    "webassembly.table": ("", "WebAssembly.Table"),
    "webassembly.tags": ("", "WebAssembly.Tag WebAssembly.JSTag"),
    "generator": ("", "GeneratorFunction GeneratorPrototype"),
    "async_function": ("", "AsyncFunction"),
    "async_generator": (
        "",
        "AsyncGeneratorFunction AsyncGeneratorPrototype AsyncIteratorPrototype",
    ),
    "eval": ("", "Eval"),
    "global_functions": ("", "GlobalFunctions"),
}
_GLOBAL_FUNCTIONS: Final = (
    "parseFloat parseInt isFinite isNaN decodeURI decodeURIComponent encodeURI "
    "encodeURIComponent escape unescape"
)

GLOBALS: Final = {
    **{name: name for names, _ in _MODULES.values() for name in names.split()},
    **{name: f"GlobalFunctions.{name}" for name in _GLOBAL_FUNCTIONS.split()},
    "eval": "Eval.eval",
}
_HOMES: Final = {
    name: module for module, groups in _MODULES.items() for name in " ".join(groups).split()
}


def declare(name: str) -> None:
    first, *rest = name.split(".", 2)
    if home := _HOMES.get(".".join([first, *rest[:1]])) or _HOMES.get(first):
        import_whole(f"{__name__}.{home}")


def regexp_literal(realm: Realm, pattern: str, flags: str) -> Callable[[], JSObject]:
    from .regexp import regexp_state

    return regexp_state(realm).literal(pattern, flags)
