"""What there is to show of each kind of object, read from its storage."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import TYPE_CHECKING, Final

from shapeling.builtins.classes import temporal_slots
from shapeling.builtins.data_view import JSDataView
from shapeling.builtins.date import INVALID_DATE, JSDate, iso_string
from shapeling.builtins.map import JSMap
from shapeling.builtins.ordered_table import TableIterator
from shapeling.builtins.regexp import JSRegExp, escape_pattern
from shapeling.builtins.set import JSSet
from shapeling.builtins.weak_collections import JSWeakMap, JSWeakSet
from shapeling.limits.quota import reserve
from shapeling.objects.function import JSCallable
from shapeling.objects.named import own_named
from shapeling.objects.object import JSObject
from shapeling.objects.properties import DONT_ENUM
from shapeling.objects.values import Key, PrivateName, Symbol, Value
from shapeling.runtime.coroutines.promises import JSPromise
from shapeling.runtime.errors.messages import type_of
from shapeling.runtime.exotics.arguments import JSArguments
from shapeling.runtime.exotics.array_buffers import JSArrayBuffer
from shapeling.runtime.exotics.arrays import JSArray
from shapeling.runtime.exotics.typed_arrays import JSTypedArray
from shapeling.runtime.exotics.wrappers import JSPrimitiveWrapper, JSStringWrapper
from shapeling.runtime.modules import JSModuleNamespace

from ..web.interfaces import PlatformObject
from .iterators import item_for, iterator_prefix, remaining_keys
from .labels import Label, class_name, function_heading
from .layout import plural
from .primitives import format_primitive
from .stacks import error_heading, error_keys, is_error

if TYPE_CHECKING:
    from .inspector import Inspector

__stops__ = "anywhere"

_WITH_INTERNAL_SLOTS: Final = (
    JSPromise,
    JSArrayBuffer,
    JSDataView,
    JSWeakMap,
    JSWeakSet,
)


@dataclass
class Outline:
    """How an object looks, before its contents are formatted."""

    keys: list[Key]
    prefix: str = ""  # Such as `Map(2)`, which is always followed by brackets.
    heading: str = ""  # Such as a date, which stands alone unless there are properties.
    style: str = ""  # Of the heading.
    is_list: bool = False
    is_empty: bool = True
    # What it holds apart from properties. These are lazy, so that depth can cut them off.
    items: Iterable[str] = ()
    inherited: Sequence[tuple[JSObject, Key]] = ()  # Properties of its prototypes to list too.


class Outliner:
    def __init__(self, inspector: Inspector) -> None:
        self._inspector = inspector
        self._options = inspector.options
        self._format = inspector.format_nested

    def outline(self, holder: JSObject, label: Label) -> Outline:
        keys = self._keys(holder)
        if isinstance(holder, JSArray):
            prefix = "" if label == ("Array", "") else label.text("Array", holder.length)
            items = self._array_items(holder)
            return Outline(keys, prefix, is_list=True, is_empty=not holder.length, items=items)
        if isinstance(holder, JSTypedArray):
            size = holder.current_length()
            is_empty = not (size or self._options.show_hidden)
            prefix, items = label.text(label.tag, size), self._typed_array_items(holder)
            return Outline(keys, prefix, is_list=True, is_empty=is_empty, items=items)
        if isinstance(holder, JSMap):
            size = len(holder.table)
            items = self._limited(map(self._format_entry, holder.entries()), size)
            return Outline(keys, label.text("Map", size), is_empty=not size, items=items)
        if isinstance(holder, JSSet):
            size = len(holder.table)
            items = self._limited(map(self._format, holder.values()), size)
            return Outline(keys, label.text("Set", size), is_empty=not size, items=items)
        if isinstance(holder, TableIterator):
            rest = remaining_keys(holder)
            items = self._limited((self._format(item_for(holder, key)) for key in rest), len(rest))
            return Outline(keys, iterator_prefix(holder, label.tag), is_empty=False, items=items)
        if isinstance(holder, _WITH_INTERNAL_SLOTS):
            prefix = label.text(_class_name(holder))
            return Outline(keys, prefix, is_empty=False, items=self._internal_slots(holder))
        if isinstance(holder, PlatformObject):
            name, contents = holder.shown()
            items = (self._format_content(holder, content) for content in contents)
            prefix = label.constructor or "" if name is None else name
            return Outline(keys, prefix, is_empty=not contents, items=items)
        if is_error(holder):
            heading = error_heading(holder, label, self._options)
            keys = error_keys(holder, keys, heading, self._options)
            return Outline(keys, heading=self._inspector.indented(heading))
        if styled := self._heading(holder, label):
            return Outline(keys, heading=styled[0], style=styled[1])
        if isinstance(holder, JSArguments):
            return Outline(keys, "[Arguments]")
        if isinstance(holder, JSModuleNamespace):
            return Outline(keys, label.text("Module"), is_empty=False)
        return Outline(keys, "" if label == ("Object", "") else label.text(class_name(holder)))

    def _keys(self, holder: JSObject) -> list[Key]:
        """Those of the properties to list, which leaves out what is shown as items."""
        keys: list[Key] = []
        if not isinstance(holder, JSArray | JSTypedArray | JSStringWrapper):
            keys += holder.own_indices()
        names = [name for name in own_named(holder) if not isinstance(name, PrivateName)]
        keys += sorted(names, key=lambda name: isinstance(name, Symbol))
        return [key for key in keys if self._options.show_hidden or is_listed(holder, key)]

    def _heading(self, holder: JSObject, label: Label) -> tuple[str, str] | None:
        """The text and its style."""
        if isinstance(holder, JSCallable):
            return function_heading(holder, label, self._options), "special"
        if isinstance(holder, JSPrimitiveWrapper):
            style = type_of(holder.value)
            kind = style.capitalize().replace("Bigint", "BigInt")
            origin = (
                "" if label.constructor == kind else f" ({label.constructor or 'null prototype'})"
            )
            tag = "" if label.tag in ("", label.constructor) else f" [{label.tag}]"
            text = format_primitive(holder.value, self._options.but(stylizer=None))
            return f"[{kind}{origin}: {text}]{tag}", style
        if slots := temporal_slots(holder):
            from shapeling.builtins.temporal.printing import to_iso_string

            return f"{slots.constructor} {to_iso_string(slots)}", "date"
        if isinstance(holder, JSDate):
            kind, text = "Date", INVALID_DATE if holder.time is None else iso_string(holder.time)
        elif isinstance(holder, JSRegExp):
            source, flags = escape_pattern(holder.program.source), sorted(holder.program.flags)
            kind, text = "RegExp", f"/{source}/{''.join(flags)}"
        else:
            return None
        return text if label.text(kind) == kind else f"{label.text(kind)} {text}", kind.lower()

    def _array_items(self, array: JSArray) -> Iterator[str]:
        elements = array.elements
        indices: Iterable[int]
        if type(elements) is list:
            indices = (index for index, element in enumerate(elements) if element is not None)
        else:
            indices = array.own_indices()
        limit = self._shown_of(array.length)
        position = count = 0
        for index in [*islice(indices, limit), array.length]:
            if index > position and count < limit:
                holes = f"<{plural(index - position, 'empty item')}>"
                yield self._options.stylize(holes, "undefined")
                position, count = index, count + 1
            if index < array.length and count < limit:
                yield self._inspector.format_at(array, index, array)
                position, count = index + 1, count + 1
        if position < array.length:
            yield _more_items(array.length - position)

    def _typed_array_items(self, array: JSTypedArray) -> Iterator[str]:
        size = array.current_length()
        yield from self._limited((self._format(array.get(i)) for i in range(size)), size)
        if self._options.show_hidden:
            byte_length = array.items.nbytes
            yield from self._slots(
                "[{}]",
                BYTES_PER_ELEMENT=array.kind.size,
                length=size,
                byteLength=byte_length,
                byteOffset=array.byte_offset,
            )
            buffer = array.get_buffer()
            name = Label.of(buffer, self._options).text("ArrayBuffer")
            yield f"[buffer]: {name} {{ {next(self._slots(byteLength=len(buffer.store.bytes)))} }}"

    def _internal_slots(self, holder: JSObject) -> Iterator[str]:
        stylize = self._options.stylize
        if isinstance(holder, JSPromise):
            if holder.state == "pending":
                yield stylize("<pending>", "special")
            elif holder.state == "rejected":
                yield f"{stylize('<rejected>', 'special')} {self._format(holder.result)}"
            else:
                yield self._format(holder.result)
        elif isinstance(holder, JSArrayBuffer):
            yield self._format_memory(holder)
            yield from self._slots(byteLength=len(holder.store.bytes))
        elif isinstance(holder, JSDataView):
            size, offset = len(holder.items), holder.byte_offset
            yield from self._slots(byteLength=size, byteOffset=offset, buffer=holder.buffer)
        elif self._options.show_hidden:
            entries = _weak_entries(holder)
            yield from self._limited(sorted(map(self._format_entry, entries)), len(entries))
        else:
            yield stylize("<items unknown>", "special")

    def _slots(self, label: str = "{}", **values: Value) -> Iterator[str]:
        for name, value in values.items():
            yield f"{label.format(name)}: {self._format(value)}"

    def _format_memory(self, buffer: JSArrayBuffer) -> str:
        if buffer.store.detached:
            return self._options.stylize("(detached)", "special")
        memory = buffer.store.bytes
        count = self._shown_of(len(memory))
        reserve(3 * count)
        more = f" ... {plural(len(memory) - count, 'more byte')}" if count < len(memory) else ""
        name = self._options.stylize("[Uint8Contents]", "special")
        return f"{name}: <{memory[:count].hex(' ')}{more}>"

    def _format_entry(self, entry: Iterable[Value]) -> str:
        return " => ".join(map(self._format, entry))

    def _format_content(self, holder: PlatformObject, content: str | tuple[Value, ...]) -> str:
        if isinstance(content, str):
            return f"{content}: {self._format(holder.read(content))}"
        return self._format_entry(content)

    def _shown_of(self, size: int) -> int:
        return int(min(size, self._options.max_array_length))

    def _limited(self, items: Iterable[str], size: int) -> Iterator[str]:
        count = self._shown_of(size)
        yield from islice(items, count)
        if count < size:
            yield _more_items(size - count)


def _class_name(holder: JSObject) -> str:
    is_shared = isinstance(holder, JSArrayBuffer) and holder.store.shared
    return "Shared" * is_shared + holder.map.instance_type.__name__.removeprefix("JS")


def _weak_entries(holder: JSObject) -> list[tuple[Value, ...]]:
    if isinstance(holder, JSWeakSet):
        return [(member,) for each in list(holder.members) if (member := each()) is not None]
    assert isinstance(holder, JSWeakMap)
    keys = [key for each in list(holder.table) if (key := each()) is not None]
    return [(key, value) for key in keys if (value := holder.lookup(key)) is not None]


def is_listed(holder: JSObject, key: Key) -> bool:
    """Whether a property is enumerable. Its value, which may not be there yet, is not read."""
    found = holder.find_own(key)
    return found is not None and not found.attributes & DONT_ENUM


def _more_items(count: int) -> str:
    return f"... {plural(count, 'more item')}"
