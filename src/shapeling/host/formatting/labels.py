"""What an object is called, and the text that heads a function or an error."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from shapeling.objects import symbols
from shapeling.objects.function import JSCallable
from shapeling.objects.object import JSObject
from shapeling.objects.properties import DONT_ENUM
from shapeling.objects.values import ConsString, Key, Oddball, Value, undefined
from shapeling.runtime.errors.error_objects import error_header
from shapeling.runtime.errors.messages import describe, get_data_property
from shapeling.runtime.exotics.proxies import JSProxy
from shapeling.runtime.exotics.typed_arrays import JSTypedArray
from shapeling.runtime.functions.function_objects import JSClassConstructor

__stops__ = "anywhere"


class Label(NamedTuple):
    constructor: str | None  # None for an object without a prototype.
    tag: str

    @classmethod
    def of(cls, holder: JSObject) -> Label:
        return cls(_constructor_name(holder), _tag(holder))

    def text(self, fallback: str, size: int | None = None) -> str:
        """Such as `Map(2)`, `Point [tag]` or `[Object: null prototype]`."""
        name = self.constructor or fallback
        text = name if size is None else f"{name}({size})"
        if self.constructor is None:
            text = f"[{text}: null prototype]"
        return text if self.tag in ("", name) else f"{text} [{self.tag}]"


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


def string_property(holder: JSObject, key: Key) -> str:
    value = get_data_property(holder, key)
    return describe(value) if isinstance(value, str | ConsString) else ""


def _constructor_name(holder: JSObject) -> str | None:
    chain = list(prototypes_of(holder))
    for each in (holder, *chain):
        found = each.find_own("constructor") and get_data_property(each, "constructor")
        constructor = without_proxies(found) if isinstance(found, JSObject) else None
        if isinstance(constructor, JSCallable):
            name = string_property(constructor, "name")
            if name and get_data_property(constructor, "prototype") in chain:
                return name
    if not chain:
        return None
    return "Object <" * len(chain) + "[Object: null prototype] {}" + ">" * len(chain)


def _tag(holder: JSObject) -> str:
    if isinstance(holder, JSTypedArray):
        return holder.kind.name
    own = holder.find_own(symbols.to_string_tag)
    if own is not None and not own.attributes & DONT_ENUM:
        return ""  # It is listed among the properties.
    return string_property(holder, symbols.to_string_tag)


def function_heading(function: JSCallable, label: Label) -> str:
    constructor, tag = label
    name = string_property(function, "name")
    tag_text = "" if tag in ("", constructor) else f" [{tag}]"
    if isinstance(function, JSClassConstructor):
        parent = function.map.prototype
        base = "[null prototype]" if parent is None else string_property(parent, "name")
        kind = "" if constructor in ("Function", None) else f" [{constructor}]"
        return f"[class {name or '(anonymous)'}{kind}{tag_text}{base and ' extends ' + base}]"
    kind = tag if tag.endswith("Function") else "Function"
    origin = " (null prototype)" if constructor is None else ""
    heading = f"[{kind}{origin}{f': {name}' if name else ' (anonymous)'}]"
    return heading + ("" if constructor in (kind, None) else f" {constructor}") + tag_text


def error_heading(error: JSObject, label: Label) -> str:
    """The stack, made to start with the name of the error's own class."""
    stack = string_property(error, "stack") or error_header(error)
    given_name = getattr(error, "name", None) or get_data_property(error, "name")  # DOMException
    name = (
        (label.constructor or "Error") if isinstance(given_name, Oddball) else describe(given_name)
    )
    leads = stack.startswith(name) and stack[len(name) : len(name) + 1] in ":\n"
    if leads and (name.endswith("Error") or label.constructor is None):
        shown = label.text("Error")
        stack = (shown if name in shown else f"{shown} [{name}]") + stack[len(name) :]
    message = string_property(error, "message")
    frames = stack.partition(message)[2] if message and message in stack else stack
    return stack if "\n    at" in frames else f"[{stack}]"
