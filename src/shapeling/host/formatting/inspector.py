"""Shows objects as Node's `util.inspect` does."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from functools import cmp_to_key
from itertools import islice
from typing import Final

from shapeling.objects.function import JSCallable
from shapeling.objects.object import JSObject
from shapeling.objects.properties import AccessorPair
from shapeling.objects.values import MAX_STRING_LENGTH, BigInt, ConsString, Key, Value, undefined
from shapeling.runtime.errors.error_objects import thrown_value
from shapeling.runtime.errors.exceptions import PendingError, Throw
from shapeling.runtime.errors.messages import get_data_property
from shapeling.runtime.exotics.proxies import JSProxy
from shapeling.runtime.functions.function_objects import Builtin
from shapeling.runtime.operations.conversions import to_number, to_string
from shapeling.runtime.operations.objects import call

from .custom import custom_view
from .labels import Label, class_name, own_constructor, prototypes_of, without_proxies
from .layout import display_width, enclose, group_in_rows
from .options import Options
from .outlines import Outline, Outliner, is_listed
from .primitives import format_key, format_primitive

__stops__ = "anywhere"

_MIN_ITEMS_TO_GROUP: Final = 7
_MAX_PROTOTYPES: Final = 3  # Whose properties `showHidden` lists.
_TOO_DEEP: Final = "Inspection interrupted prematurely. Maximum call stack size exceeded."


class Inspector:
    def __init__(self, options: Options) -> None:
        self.options = options
        self._max_depth = options.depth
        self._ancestors: list[JSObject] = []
        self._references: dict[JSObject, int] = {}  # The targets of cycles.
        self._latest_depth = 0
        self._indentation = 0
        self._lengths: Counter[int] = Counter()  # Of all that is formatted, by its indentation.

    def format(self, value: Value) -> str:
        options = self.options
        if isinstance(value, JSProxy) and options.show_proxy:
            return self._format_proxy(value)
        target = without_proxies(value)
        if target is None:
            return options.stylize("<Revoked Proxy>", "special")
        if not isinstance(target, JSObject):
            return format_primitive(target, options, self._indentation)
        if options.custom_inspect:
            view = custom_view(value, target, self._max_depth - len(self._ancestors), options)
            if isinstance(view, str | ConsString):
                return self.indented(to_string(view))
            if view is not value:
                return self.format(view)
        if target in self._ancestors:
            number = self._references.setdefault(target, len(self._references) + 1)
            return options.stylize(f"[Circular *{number}]", "special")
        return self._format_object(target)

    def format_nested(self, value: Value, step: int = 2) -> str:
        self._indentation += step
        try:
            return self.format(value)
        finally:
            self._indentation -= step

    def indented(self, text: str) -> str:
        return text.replace("\n", "\n" + " " * self._indentation)

    def _format_proxy(self, proxy: JSProxy) -> str:
        if proxy.target is None or proxy.handler is None:
            return self.options.stylize("<Revoked Proxy>", "special")
        if len(self._ancestors) > self._max_depth:
            return self.options.stylize("Proxy [Array]", "special")
        self._ancestors.append(proxy)
        entries = [self.format_nested(proxy.target), self.format_nested(proxy.handler)]
        self._ancestors.pop()
        return self._enclose("", ("Proxy [", "]"), entries)

    def _format_object(self, holder: JSObject) -> str:
        stylize = self.options.stylize
        label = Label.of(holder, self.options)
        outline = Outliner(self).outline(holder, label)
        depth = len(self._ancestors)
        is_too_deep = depth > self._max_depth
        if self.options.show_hidden and not is_too_deep:
            outline.inherited = list(_inherited_properties(holder))
        opening, closing = "[]" if outline.is_list else "{}"
        opening = f"{outline.prefix} {opening}".lstrip()
        heading = outline.heading
        is_bare = outline.is_empty and not outline.keys and not outline.inherited
        if outline.style == "regexp" or (is_bare and outline.style):
            heading = stylize(heading, outline.style)
        if is_bare or (is_too_deep and outline.style == "regexp"):
            return heading or opening + closing
        name = label.text(class_name(holder))
        if is_too_deep:
            return stylize(name if label.constructor is None else f"[{name}]", "special")
        self._latest_depth = depth
        try:
            self._ancestors.append(holder)
            entries = self._entries(holder, outline)
        except RecursionError:
            return stylize(f"[{name}: {_TOO_DEEP}]", "special")
        finally:
            del self._ancestors[depth:]
        if holder in self._references:
            reference = stylize(f"<ref *{self._references[holder]}>", "special")
            if self.options.compact is True:
                opening = f"{reference} {opening}"
            else:
                heading = f"{reference} {heading}".rstrip()
        return self._enclose(
            heading, (opening, closing), entries, holder if outline.is_list else None
        )

    def _entries(self, holder: JSObject, outline: Outline) -> list[str]:
        items = list(outline.items)
        step = 3 if self.options.compact is True and not outline.is_list else 2
        properties = [self._format_property(holder, key, holder, step) for key in outline.keys]
        for prototype, key in outline.inherited:
            text = self._format_property(prototype, key, holder, step)
            properties.append(f"\x1b[2m{text}\x1b[22m" if self.options.colors else text)
        return (
            items + self._sorted(properties)
            if outline.is_list
            else self._sorted(items + properties)
        )

    def _sorted(self, entries: list[str]) -> list[str]:
        order = self.options.sorted
        if not isinstance(order, JSCallable):
            return sorted(entries) if order else entries

        def compare(one: str, other: str) -> int:
            difference = to_number(call(order, undefined, one, other))
            return (difference > 0) - (difference < 0)

        return sorted(entries, key=cmp_to_key(compare))

    def _enclose(
        self,
        heading: str,
        brackets: tuple[str, str],
        entries: list[str],
        array: JSObject | None = None,
    ) -> str:
        options, rows = self.options, entries
        is_leveled = options.compact is not True and options.compact >= 1
        if is_leveled and array is not None and len(entries) >= _MIN_ITEMS_TO_GROUP:
            numeric = all(_holds_number(array, index) for index in range(len(entries)))
            rows = group_in_rows(entries, self._indentation, numeric, options)
        # Only the innermost levels may share a line.
        levels_below = self._latest_depth - len(self._ancestors)
        may_join = is_leveled and len(rows) == len(entries) and levels_below < options.compact
        text = enclose(heading, brackets, rows, self._indentation, may_join, options)
        self._lengths[self._indentation] += len(text)
        if self._lengths[self._indentation] > MAX_STRING_LENGTH // 4:
            self._max_depth = -1  # So that the whole may yet fit in a string.
        return text

    def _format_property(self, holder: JSObject, key: Key, receiver: JSObject, step: int) -> str:
        name = format_key(key, is_listed(holder, key), self.options)
        text = self.format_at(holder, key, receiver, step)
        if step == 3 and display_width(text) > self.options.break_length:
            return f"{name}:\n{' ' * (self._indentation + step)}{text}"
        return f"{name}: {text}"

    def format_at(self, holder: JSObject, key: Key, receiver: JSObject, step: int = 2) -> str:
        found = holder.find_own(key)
        if found is not None and isinstance(found.value, AccessorPair):
            return self._format_accessor(found.value, receiver)
        try:
            value = get_data_property(holder, key)
        except PendingError:  # A module's export, before its declaration has run.
            return self.options.stylize("<uninitialized>", "special")
        return self.format_nested(value, step)

    def _format_accessor(self, pair: AccessorPair, receiver: JSObject) -> str:
        stylize, getter = self.options.stylize, pair.getter
        kind = "/".join(["Getter"] * bool(getter) + ["Setter"] * bool(pair.setter))
        if not kind:
            return stylize("undefined", "undefined")
        is_wanted = self.options.getters in (True, "set" if pair.setter else "get")
        if not is_wanted or not isinstance(getter, JSCallable):
            return stylize(f"[{kind}]", "special")
        try:
            value = call(getter, receiver)
        except (Throw, PendingError) as error:
            thrown = thrown_value(getter.function_realm(), error)
            text = f"<Inspection threw ({self.format_nested(thrown)})>"
        else:
            text = self.format_nested(value)
            if isinstance(value, JSObject):
                return f"{stylize(f'[{kind}]', 'special')} {text}"
        return f"{stylize(f'[{kind}:', 'special')} {text}{stylize(']', 'special')}"


def _inherited_properties(holder: JSObject) -> Iterator[tuple[JSObject, Key]]:
    """What a script's own prototypes have, other than methods."""
    seen: set[Key] = {"constructor"}
    for prototype in islice(prototypes_of(holder), _MAX_PROTOTYPES):
        if isinstance(own_constructor(prototype), Builtin):
            return
        for key in prototype.own_keys():
            is_method = isinstance(get_data_property(prototype, key), JSCallable)
            if key not in seen and not is_method and holder.find_own(key) is None:
                yield prototype, key
            seen.add(key)


def _holds_number(holder: JSObject, index: int) -> bool:
    return type(get_data_property(holder, index)) in (int, float, BigInt)
