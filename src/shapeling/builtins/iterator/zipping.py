"""https://tc39.es/proposal-joint-iteration/"""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager

from shapeling.objects.keys import is_enumerable
from shapeling.objects.object import JSObject
from shapeling.objects.values import Key, Value, undefined
from shapeling.runtime.errors.exceptions import ABRUPT, type_error
from shapeling.runtime.errors.messages import quote
from shapeling.runtime.functions.function_objects import Builtin
from shapeling.runtime.operations.conversions import to_string
from shapeling.runtime.operations.iteration import IteratorRecord, get_iterator

from .constructor import iterator_constructor
from .helper import close_all, create_helper, get_iterator_flattenable, require_object

__stops__ = "anywhere"


def _read_options(options: Value) -> tuple[str, JSObject | None]:
    """The mode, and the padding if the mode has a use for it."""
    if options is undefined:
        return "shortest", None
    if not isinstance(options, JSObject):
        raise type_error(f"Options must be an object, not {quote(options)}")
    mode = options.get("mode")
    if mode is undefined:
        return "shortest", None
    if mode not in ("shortest", "longest", "strict"):
        raise type_error(f'Mode must be "shortest", "longest" or "strict", not {quote(mode)}')
    padding = options.get("padding") if mode == "longest" else undefined
    if padding is undefined:
        return to_string(mode), None
    if not isinstance(padding, JSObject):
        raise type_error(f"Padding must be an object, not {quote(padding)}")
    return "longest", padding


@contextmanager
def _closing_on_throw(records: list[IteratorRecord]) -> Iterator[None]:
    try:
        yield
    except ABRUPT as error:
        close_all(records, error)
        raise


def _rows(records: list[IteratorRecord], mode: str, padding: list[Value]) -> Iterator[list[Value]]:
    """IteratorZip. If `padding` is too short, `undefined` makes up the rest."""
    while records:
        row = []
        for index, record in enumerate(records):
            value = record.step()
            if value is not None:
                row.append(value)
            elif mode == "longest" and not all(each.done for each in records):
                row.append(padding[index] if index < len(padding) else undefined)
            elif mode == "strict" and (
                index or any(each.step(want_value=False) is not None for each in records)
            ):
                raise type_error("Iterators have different lengths in strict mode")
            else:
                close_all(records)
                return
        yield row


@iterator_constructor.method("zip", length=1)
def zip_(
    callee: Builtin,
    this: Value,
    iterables: Value = undefined,
    options: Value = undefined,
    *_: Value,
) -> Value:
    """https://tc39.es/proposal-joint-iteration/#sec-iterator.zip"""
    realm = callee.realm
    require_object(iterables, "Iterator.zip")
    mode, padding_option = _read_options(options)
    records: list[IteratorRecord] = []
    padding: list[Value] = []
    with get_iterator(realm, iterables) as inputs, _closing_on_throw(records):
        while (iterable := inputs.step()) is not None:
            records.append(get_iterator_flattenable(realm, iterable, "Iterator.zip"))
        if padding_option is not None:
            fillers = get_iterator(realm, padding_option)
            while len(padding) < len(records) and (filler := fillers.step()) is not None:
                padding.append(filler)
            fillers.close()
    return create_helper(realm, map(realm.create_array, _rows(records, mode, padding)), records)


@iterator_constructor.method("zipKeyed", length=1)
def zip_keyed(
    callee: Builtin,
    this: Value,
    iterables: Value = undefined,
    options: Value = undefined,
    *_: Value,
) -> Value:
    """https://tc39.es/proposal-joint-iteration/#sec-iterator.zipkeyed"""
    realm = callee.realm
    source = require_object(iterables, "Iterator.zipKeyed")
    mode, padding_option = _read_options(options)
    keys: list[Key] = []
    records: list[IteratorRecord] = []
    with _closing_on_throw(records):
        for key in source.own_keys():
            if is_enumerable(source, key) and (iterable := source.get(key)) is not undefined:
                keys.append(key)
                records.append(get_iterator_flattenable(realm, iterable, "Iterator.zipKeyed"))
        padding = [] if padding_option is None else [padding_option.get(key) for key in keys]

    def label(row: list[Value]) -> JSObject:
        result = realm.object_create(None)
        for key, value in zip(keys, row, strict=True):
            result.create_data_property(key, value)
        return result

    return create_helper(realm, map(label, _rows(records, mode, padding)), records)
