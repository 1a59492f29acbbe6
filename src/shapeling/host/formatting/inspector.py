"""Shows objects as Node's `util.inspect` does, by reading their storage."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import islice
from typing import Final

from shapeling.builtins.data_view import JSDataView
from shapeling.builtins.date import INVALID_DATE, JSDate, iso_string
from shapeling.builtins.map import JSMap
from shapeling.builtins.ordered_table import TableIterator
from shapeling.builtins.regexp import JSRegExp, escape_pattern
from shapeling.builtins.set import JSSet
from shapeling.builtins.weak_collections import JSWeakMap, JSWeakSet
from shapeling.objects.function import JSCallable
from shapeling.objects.named import own_named
from shapeling.objects.object import JSObject
from shapeling.objects.properties import DONT_ENUM, AccessorPair
from shapeling.objects.values import BigInt, Key, PrivateName, Symbol, Value
from shapeling.runtime.coroutines.promises import JSPromise
from shapeling.runtime.errors.error_objects import JSErrorObject
from shapeling.runtime.errors.exceptions import PendingError
from shapeling.runtime.errors.messages import get_data_property, type_of
from shapeling.runtime.exotics.arguments import JSArguments
from shapeling.runtime.exotics.array_buffers import JSArrayBuffer
from shapeling.runtime.exotics.arrays import JSArray
from shapeling.runtime.exotics.typed_arrays import JSTypedArray
from shapeling.runtime.exotics.wrappers import JSPrimitiveWrapper, JSStringWrapper
from shapeling.runtime.functions.function_objects import Builtin
from shapeling.runtime.modules import JSModuleNamespace
from shapeling.runtime.operations.conversions import to_string

from ..web.interfaces import PlatformObject
from .custom import custom_view
from .iterators import gives_entries, item_for, remaining_keys
from .labels import (
    Label,
    error_heading,
    function_heading,
    prototypes_of,
    string_property,
    without_proxies,
)
from .layout import enclose, group_in_rows, plural
from .primitives import format_key, format_primitive

__stops__ = "anywhere"

MAX_ITEMS: Final = 100
_MAX_INLINE_LEVELS: Final = 3  # Only the innermost levels may share a line.
_MIN_ITEMS_TO_GROUP: Final = 7


@dataclass
class Outline:
    """How an object looks, before its contents are formatted."""

    keys: list[Key]
    prefix: str = ""  # Such as `Map(2)`, which is always followed by brackets.
    heading: str = ""  # Such as a date, which stands alone unless there are properties.
    is_list: bool = False
    is_empty: bool = True
    # What it holds apart from properties. These are lazy, so that depth can cut them off.
    items: Iterable[str] = ()


class Inspector:
    def __init__(self, depth: float, show_hidden: bool, custom: bool) -> None:
        self._custom = custom
        self._max_depth = depth
        self._show_hidden = show_hidden
        self._ancestors: list[JSObject] = []
        self._references: dict[JSObject, int] = {}  # The targets of cycles.
        self._latest_depth = 0

    def format(self, value: Value) -> str:
        target = without_proxies(value)
        if target is None:
            return "<Revoked Proxy>"
        if not isinstance(target, JSObject):
            return format_primitive(target, self._indentation)
        if self._custom:
            view = custom_view(value, target, self._max_depth - len(self._ancestors))
            if isinstance(view, JSObject) and view is not value:
                return self.format(view)
            if view is not value:
                return to_string(view).replace("\n", "\n" + " " * self._indentation)
        if target in self._ancestors:
            return f"[Circular *{self._references.setdefault(target, len(self._references) + 1)}]"
        return self._format_object(target)

    @property
    def _indentation(self) -> int:
        return 2 * len(self._ancestors)

    def _format_object(self, holder: JSObject) -> str:
        label = Label.of(holder)
        outline = self._outline(holder, label)
        opening, closing = "[]" if outline.is_list else "{}"
        opening = f"{outline.prefix} {opening}".lstrip()
        if outline.is_empty and not outline.keys:
            return outline.heading or opening + closing
        depth = len(self._ancestors)
        if depth > self._max_depth:
            name = label.text(holder.class_name)
            return name if label.constructor is None else f"[{name}]"
        self._ancestors.append(holder)
        self._latest_depth = depth
        entries = list(outline.items)
        for key in outline.keys:
            entries.append(self._format_property(holder, key))
        self._ancestors.pop()
        heading = outline.heading
        if holder in self._references:
            heading = f"<ref *{self._references[holder]}> {heading}".rstrip()
        rows = entries
        if outline.is_list and len(entries) >= _MIN_ITEMS_TO_GROUP:
            numeric = all(_holds_number(holder, index) for index in range(len(entries)))
            rows = group_in_rows(entries, len(entries) > MAX_ITEMS, self._indentation, numeric)
        may_join = len(rows) == len(entries) and self._latest_depth - depth < _MAX_INLINE_LEVELS
        return enclose(heading, opening, rows, closing, self._indentation, may_join)

    def _outline(self, holder: JSObject, label: Label) -> Outline:
        keys = self._keys(holder)
        if isinstance(holder, JSArray):
            prefix = "" if label == ("Array", "") else label.text("Array", holder.length)
            items = self._array_items(holder)
            return Outline(keys, prefix, is_list=True, is_empty=not holder.length, items=items)
        if isinstance(holder, JSTypedArray):
            size = holder.current_length()
            items = _limited((format_primitive(holder.get(i)) for i in range(size)), size)
            prefix = label.text(label.tag, size)
            return Outline(keys, prefix, is_list=True, is_empty=not size, items=items)
        if isinstance(holder, JSMap):
            size = len(holder.table)
            items = (f"{self.format(k)} => {self.format(v)}" for k, v in holder.entries())
            prefix = label.text("Map", size)
            return Outline(keys, prefix, is_empty=not size, items=_limited(items, size))
        if isinstance(holder, JSSet):
            size = len(holder.table)
            items = _limited((self.format(value) for value in holder.values()), size)
            return Outline(keys, label.text("Set", size), is_empty=not size, items=items)
        if isinstance(holder, TableIterator):
            rest = remaining_keys(holder)
            items = _limited((self.format(item_for(holder, key)) for key in rest), len(rest))
            tag = label.tag.replace("Iterator", "Entries") if gives_entries(holder) else label.tag
            return Outline(keys, f"[{tag}]", is_empty=False, items=items)
        if isinstance(holder, _WITH_INTERNAL_SLOTS):
            prefix = label.text("Object")
            return Outline(keys, prefix, is_empty=False, items=self._internal_slots(holder))
        if isinstance(holder, PlatformObject):
            name, contents = holder.shown()
            items = (self._format_content(holder, content) for content in contents)
            prefix = label.constructor or "" if name is None else name
            return Outline(keys, prefix, is_empty=not contents, items=items)
        if _is_error(holder):
            return self._error_outline(holder, label, keys)
        if heading := _heading(holder, label):
            return Outline(keys, heading=heading)
        if isinstance(holder, JSArguments):
            return Outline(keys, "[Arguments]")
        if isinstance(holder, JSModuleNamespace):
            return Outline(keys, label.text("Module"), is_empty=False)
        return Outline(keys, "" if label == ("Object", "") else label.text("Object"))

    def _keys(self, holder: JSObject) -> list[Key]:
        """Those of the properties to list, which leaves out what is shown as items."""
        keys: list[Key] = []
        if not isinstance(holder, JSArray | JSTypedArray | JSStringWrapper):
            keys += holder.own_indices()
        names = [name for name in own_named(holder) if not isinstance(name, PrivateName)]
        keys += sorted(names, key=lambda name: isinstance(name, Symbol))
        return [key for key in keys if self._show_hidden or _is_enumerable(holder, key)]

    def _format_property(self, holder: JSObject, key: Key) -> str:
        return f"{format_key(key, _is_enumerable(holder, key))}: {self._format_at(holder, key)}"

    def _format_at(self, holder: JSObject, key: Key) -> str:
        found = holder.find_own(key)
        if found is not None and isinstance(pair := found.value, AccessorPair):
            halves = ["Getter"] * bool(pair.getter) + ["Setter"] * bool(pair.setter)
            return f"[{'/'.join(halves)}]" if halves else "undefined"
        try:
            value = get_data_property(holder, key)
        except PendingError:  # A module's export, before its declaration has run.
            return "<uninitialized>"
        return self.format(value)

    def _array_items(self, array: JSArray) -> Iterator[str]:
        elements = array.elements
        indices: Iterable[int]
        if type(elements) is list:
            indices = (index for index, element in enumerate(elements) if element is not None)
        else:
            indices = array.own_indices()
        position = count = 0
        for index in [*islice(indices, MAX_ITEMS), array.length]:
            if index > position and count < MAX_ITEMS:
                yield f"<{plural(index - position, 'empty item')}>"
                position, count = index, count + 1
            if index < array.length and count < MAX_ITEMS:
                yield self._format_at(array, index)
                position, count = index + 1, count + 1
        if position < array.length:
            yield _more_items(array.length - position)

    def _internal_slots(self, holder: JSObject) -> Iterator[str]:
        if isinstance(holder, JSPromise):
            if holder.state == "pending":
                yield "<pending>"
            else:
                yield "<rejected> " * (holder.state == "rejected") + self.format(holder.result)
        elif isinstance(holder, JSArrayBuffer):
            memory = holder.store.bytes
            excess = len(memory) - MAX_ITEMS
            more = f" ... {plural(excess, 'more byte')}" if excess > 0 else ""
            contents = f"[Uint8Contents]: <{memory[:MAX_ITEMS].hex(' ')}{more}>"
            yield "(detached)" if holder.store.detached else contents
            yield f"byteLength: {len(memory)}"
        elif isinstance(holder, JSDataView):
            yield f"byteLength: {len(holder.items)}"
            yield f"byteOffset: {holder.byte_offset}"
            yield f"buffer: {self.format(holder.buffer)}"
        else:
            yield "<items unknown>"

    def _format_content(self, holder: PlatformObject, content: str | tuple[Value, ...]) -> str:
        if isinstance(content, str):
            return f"{content}: {self.format(holder.read(content))}"
        return " => ".join(map(self.format, content))

    def _error_outline(self, error: JSObject, label: Label, keys: list[Key]) -> Outline:
        heading = error_heading(error, label)
        if not self._show_hidden:
            repeats = [k for k in ("name", "message", "stack") if _is_said_in(heading, error, k)]
            keys = [key for key in keys if key not in repeats]
        if "cause" not in keys and error.find_own("cause") is not None:
            keys.append("cause")
        if "errors" not in keys and isinstance(get_data_property(error, "errors"), JSArray):
            keys.append("errors")
        return Outline(keys, heading=heading.replace("\n", "\n" + " " * self._indentation))


_WITH_INTERNAL_SLOTS: Final = (
    JSPromise,
    JSArrayBuffer,
    JSDataView,
    JSWeakMap,
    JSWeakSet,
)


def _heading(holder: JSObject, label: Label) -> str:
    if isinstance(holder, JSCallable):
        return function_heading(holder, label)
    if isinstance(holder, JSPrimitiveWrapper):
        kind = type_of(holder.value).capitalize().replace("Bigint", "BigInt")
        origin = "" if label.constructor == kind else f" ({label.constructor or 'null prototype'})"
        tag = "" if label.tag in ("", label.constructor) else f" [{label.tag}]"
        return f"[{kind}{origin}: {format_primitive(holder.value)}]{tag}"
    if isinstance(holder, JSDate):
        kind, text = "Date", INVALID_DATE if holder.time is None else iso_string(holder.time)
    elif isinstance(holder, JSRegExp):
        source, flags = escape_pattern(holder.program.source), sorted(holder.program.flags)
        kind, text = "RegExp", f"/{source}/{''.join(flags)}"
    else:
        return ""
    return text if label.text(kind) == kind else f"{label.text(kind)} {text}"


def _is_error(holder: JSObject) -> bool:
    """Old-style subclasses of Error make ordinary objects."""
    return isinstance(holder, JSErrorObject) or any(
        isinstance(constructor := get_data_property(prototype, "constructor"), Builtin)
        and constructor.name == "Error"
        for prototype in prototypes_of(holder)
    )


def _is_said_in(text: str, error: JSObject, key: str) -> bool:
    return (
        type_of(get_data_property(error, key)) == "string" and string_property(error, key) in text
    )


def _is_enumerable(holder: JSObject, key: Key) -> bool:
    found = holder.find_own(key)
    return found is not None and not found.attributes & DONT_ENUM


def _holds_number(holder: JSObject, index: int) -> bool:
    return type(get_data_property(holder, index)) in (int, float, BigInt)


def _limited(items: Iterable[str], size: int) -> Iterator[str]:
    yield from islice(items, MAX_ITEMS)
    if size > MAX_ITEMS:
        yield _more_items(size - MAX_ITEMS)


def _more_items(count: int) -> str:
    return f"... {plural(count, 'more item')}"
