"""https://nodejs.org/api/util.html#utilinspectobject-options"""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Final

from shapeling.objects.function import JSCallable
from shapeling.objects.keys import enumerable_own_keys
from shapeling.objects.object import JSObject
from shapeling.objects.values import INFINITY, Key, Oddball, Value, null, string_key, undefined
from shapeling.runtime.errors.exceptions import PendingError, Throw
from shapeling.runtime.errors.messages import describe, get_data_property
from shapeling.runtime.operations.conversions import to_boolean, to_number, to_string
from shapeling.runtime.operations.objects import call

from ..registry import library_module

if TYPE_CHECKING:
    from shapeling.runtime.realm import Realm

__stops__ = "anywhere"


def _to_limit(value: Value) -> float:
    """Null is no limit."""
    return INFINITY if isinstance(value, Oddball) else to_number(value)


def _to_count(value: Value) -> float:
    count = _to_limit(value)
    return count if count == INFINITY else int(count) if count > 0 else 0


def _to_compact(value: Value) -> float:
    return value if isinstance(value, int | float) else 0


def _to_sorted(value: Value) -> bool | JSCallable:
    return value if isinstance(value, JSCallable) else to_boolean(value)


def _to_getters(value: Value) -> bool | str:
    return describe(value) if describe(value) in ("get", "set") else to_boolean(value)


# By its name for scripts, each option's attribute and how a value is taken.
_OPTIONS: Final[dict[str, tuple[str, Callable[[Value], object]]]] = {
    "showHidden": ("show_hidden", to_boolean),
    "depth": ("depth", _to_limit),
    "colors": ("colors", to_boolean),
    "customInspect": ("custom_inspect", to_boolean),
    "showProxy": ("show_proxy", to_boolean),
    "maxArrayLength": ("max_array_length", _to_count),
    "maxStringLength": ("max_string_length", _to_count),
    "breakLength": ("break_length", _to_limit),
    "compact": ("compact", _to_compact),
    "sorted": ("sorted", _to_sorted),
    "getters": ("getters", _to_getters),
    "numericSeparator": ("numeric_separator", to_boolean),
}


class Options:
    show_hidden = False
    depth: float = 2
    colors = False
    custom_inspect = True
    show_proxy = False
    max_array_length: float = 100
    max_string_length: float = 10_000
    break_length: float = 80
    compact: float = 3  # True is a layout of its own.
    sorted: bool | JSCallable = False
    getters: bool | str = False
    numeric_separator = False
    runs_scripts = True  # Whether a getter may give a name, a tag or a stack.
    stylizer: JSCallable | None = None
    given: JSObject | None = None  # A script's, which may have more for its own methods.

    @classmethod
    def of(cls, realm: Realm, given: Value = undefined, /, **fallbacks: object) -> Options:
        """`inspect.defaultOptions`, under `fallbacks`, under a script's object."""
        options = cls()
        if defaults := realm.data.get(cls):
            options._take(defaults)
        vars(options).update(fallbacks)
        if isinstance(given, JSObject):
            options.given = given
            options._take(given)
        if options.colors:
            options.stylizer = library_module(realm, "support/inspect").get("inColor")  # type: ignore[assignment]
        return options

    @classmethod
    def defaults_of(cls, realm: Realm) -> JSObject:
        """`inspect.defaultOptions`, which need not be read until a script has asked for it."""
        if cls not in realm.data:
            values = [getattr(cls, attribute) for attribute, _ in _OPTIONS.values()]
            realm.data[cls] = realm.create_literal(tuple(_OPTIONS), values)
        return realm.data[cls]  # type: ignore[no-any-return]

    def _take(self, given: JSObject) -> None:
        for name in enumerable_own_keys(given):
            if name in _OPTIONS:
                attribute, convert = _OPTIONS[name]
                setattr(self, attribute, convert(given.get(name)))
            elif name == "stylize" and isinstance(stylizer := given.get(name), JSCallable):
                self.stylizer = stylizer

    def but(self, **changes: object) -> Options:
        changed = Options()
        vars(changed).update(vars(self), **changes)
        return changed

    def for_script(self, realm: Realm) -> JSObject:
        """What a custom inspection function gets."""
        stylize = self.stylizer or library_module(realm, "support/inspect").get("inPlain")
        created = realm.create_literal(("stylize",), (stylize,))
        for name, (attribute, _) in _OPTIONS.items():
            value = getattr(self, attribute)
            created.create_data_property(
                name, null if (name, value) == ("depth", INFINITY) else value
            )
        if self.given is not None:
            for name in enumerable_own_keys(self.given):
                if created.find_own(key := string_key(name)) is None:
                    created.create_data_property(key, self.given.get(key))
        return created

    def stylize(self, text: str, style: str) -> str:
        """`style` is a key of `inspect.styles`."""
        if self.stylizer is None:
            return text
        return to_string(call(self.stylizer, undefined, text, style))

    def read(self, holder: JSObject, key: Key) -> Value:
        """A property that tells what an object is. If its getter throws, it is undefined."""
        if not self.runs_scripts:
            return get_data_property(holder, key)
        try:
            return holder.get(key)
        except (Throw, PendingError):
            return undefined
