"""What an object is called, and the text that heads a function."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from shapeling.objects import symbols
from shapeling.objects.annex import Annex
from shapeling.objects.function import JSCallable
from shapeling.objects.object import JSObject
from shapeling.objects.properties import DONT_ENUM
from shapeling.objects.values import ConsString, Key, Value, undefined
from shapeling.runtime.errors.messages import describe, get_data_property
from shapeling.runtime.exotics.proxies import JSProxy
from shapeling.runtime.exotics.typed_arrays import JSTypedArray
from shapeling.runtime.functions.function_objects import JSClassConstructor, JSFunction

from .options import Options

__stops__ = "anywhere"


class Label(NamedTuple):
    constructor: str | None  # None for an object without a prototype.
    tag: str

    @classmethod
    def of(cls, holder: JSObject, options: Options) -> Label:
        return cls(_constructor_name(holder), _tag(holder, options))

    def text(self, fallback: str, size: int | None = None) -> str:
        """Such as `Map(2)`, `Point [tag]` or `[Object: null prototype]`."""
        name = self.constructor or fallback
        text = name if size is None else f"{name}({size})"
        if self.constructor is None:
            text = f"[{text}: null prototype]"
        return text if self._says_tag(name) else f"{text} [{self.tag}]"

    def _says_tag(self, name: str) -> bool:
        """Whether the tag is a whole word of the name, as `Map` is of `SortedMap`."""
        _, found, rest = name.partition(self.tag or name)
        return bool(found) and not rest[:1].islower()


def without_proxies(value: Value) -> Value | None:
    """None if a proxy on the way has been revoked."""
    found: Value | None = value
    while isinstance(found, JSProxy):
        found = found.target
    return found


def prototypes_of(holder: JSObject) -> Iterator[JSObject]:
    seen = {holder}  # A proxy can close a chain into a loop.
    while True:
        prototype = without_proxies(holder.map.prototype or undefined)
        if not isinstance(prototype, JSObject) or prototype in seen:
            return
        seen.add(prototype)
        yield prototype
        holder = prototype


def string_property(holder: JSObject, key: Key, options: Options) -> str:
    value = options.read(holder, key)
    return describe(value) if isinstance(value, str | ConsString) else ""


def own_constructor(holder: JSObject) -> JSCallable | None:
    found = holder.find_own("constructor") and get_data_property(holder, "constructor")
    constructor = without_proxies(found) if isinstance(found, JSObject) else None
    return constructor if isinstance(constructor, JSCallable) else None


def _constructor_name(holder: JSObject) -> str | None:
    chain = list(prototypes_of(holder))
    for constructor in filter(None, map(own_constructor, (holder, *chain))):
        name = get_data_property(constructor, "name")
        if name not in ("", undefined) and get_data_property(constructor, "prototype") in chain:
            return describe(name)
    if not chain:
        return None
    return "Object <" * len(chain) + "[Object: null prototype] {}" + ">" * len(chain)


def class_name(holder: JSObject) -> str:
    """What to call it if it has no prototype."""
    annex: Annex | None = getattr(holder, "annex", None)
    constructor = annex and annex.former_prototype and own_constructor(annex.former_prototype)
    return describe(get_data_property(constructor, "name")) if constructor else holder.class_name


def _tag(holder: JSObject, options: Options) -> str:
    if isinstance(holder, JSTypedArray):
        return holder.kind.name
    own = holder.find_own(symbols.to_string_tag)
    if own is not None and (options.show_hidden or not own.attributes & DONT_ENUM):
        return ""  # It is listed among the properties.
    return string_property(holder, symbols.to_string_tag, options)


def function_kind(function: JSCallable) -> str:
    """Such as "Function" or "AsyncGeneratorFunction"."""
    if not isinstance(function, JSFunction):
        return "Function"
    literal = function.shared.literal
    return "Async" * literal.is_async + "Generator" * literal.is_generator + "Function"


def function_heading(function: JSCallable, label: Label, options: Options) -> str:
    constructor, tag = label
    given_name = options.read(function, "name")
    name = "" if given_name is undefined else describe(given_name)
    tag_text = "" if tag in ("", constructor) else f" [{tag}]"
    if isinstance(function, JSClassConstructor):
        parent = function.map.prototype
        base = "[null prototype]" if parent is None else string_property(parent, "name", options)
        name = name if function.find_own("name") else ""
        kind = "" if constructor in ("Function", None) else f" [{constructor}]"
        return f"[class {name or '(anonymous)'}{kind}{tag_text}{base and ' extends ' + base}]"
    kind = function_kind(function)
    origin = " (null prototype)" if constructor is None else ""
    heading = f"[{kind}{origin}{f': {name}' if name else ' (anonymous)'}]"
    return heading + ("" if constructor in (kind, None) else f" {constructor}") + tag_text
