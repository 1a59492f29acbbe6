"""Script names and maps in words. Whatever a script wrote comes out short and printable."""

from __future__ import annotations

import json
from collections.abc import Sequence
from typing import Final

from shapeling.objects.function import JSCallable
from shapeling.objects.maps import Map
from shapeling.objects.properties import DONT_DELETE, DONT_ENUM, READ_ONLY
from shapeling.objects.values import Key, Name, PrivateName, Symbol
from shapeling.runtime.errors.messages import constructor_name, get_data_property
from shapeling.unicode.utf16 import from_utf16

from ..v8_model.inline_caches import Shape
from .model import SiteFinding

__stops__ = "anywhere"

MAX_NAME: Final = 40
MAX_LABEL_KEYS: Final = 7
STATES: Final = {
    "monomorphic": "A monomorphic site has one map in its cache, so an access is one comparison.",
    "polymorphic": "A polymorphic site tests each of its maps in turn.",
    "megamorphic": "A megamorphic site has given up its cache, and searches on every access.",
}
_ACTIONS: Final = {"in": "test", "iterable": "iteration", "iterator result": "iterator results"}


def action_of(site: SiteFinding) -> str:
    """What a site does, as its source reads. To V8, `o.#x` is keyed."""
    if site.operation == "private name":
        return site.kind.removeprefix("keyed ")
    return _ACTIONS.get(site.operation, site.kind)


def printable(units: str) -> str:
    """With control characters and lone surrogates spelt out, so that a terminal obeys none."""
    text = from_utf16(units)
    if text.isprintable():
        return text
    return "".join(each if each.isprintable() else ascii(each)[1:-1] for each in text)


def shorten(text: str, limit: int) -> str:
    return text if len(text) <= limit else text[: limit - 1] + "…"


def quote(text: str) -> str:
    return printable(json.dumps(text, ensure_ascii=False))


def key_text(key: Key) -> str:
    """As an object literal would have it."""
    if isinstance(key, Symbol):
        name = printable(shorten(key.description or "", MAX_NAME))
        return name if isinstance(key, PrivateName) else f"[{name or 'Symbol()'}]"
    if isinstance(key, int):
        return str(key)
    short = shorten(key, MAX_NAME)
    return printable(short) if key.replace("$", "_").isidentifier() else quote(short)


def member_text(key: Name) -> str:
    """`.name` or `["a b"]`"""
    text = key_text(key)
    return text if text[0] == "[" else f"[{text}]" if text[0] == '"' else f".{text}"


def listing(items: Sequence[str], limit: int = 5) -> str:
    if len(items) > limit:
        return f"{', '.join(items[:limit])} and {len(items) - limit} more"
    return " and ".join(filter(None, (", ".join(items[:-1]), *items[-1:])))


def a(noun: str) -> str:
    return f"{'an' if noun[:1] in 'AEIOaeio' else 'a'} {noun}"


def plural(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 'es' if noun.endswith('s') else 's'}"


def attribute_letters(attributes: int) -> str:
    """V8's way: writable, enumerable, configurable."""
    bits = zip("WEC", (READ_ONLY, DONT_ENUM, DONT_DELETE), strict=True)
    return "".join("_" if attributes & bit else letter for letter, bit in bits)


def class_name(map: Map) -> str:
    if map.prototype is None:
        return "Proxy" if "Proxy" in map.instance_type.__name__ else "null-prototype object"
    constructor = get_data_property(map.prototype, "constructor")
    if isinstance(constructor, JSCallable) and get_data_property(constructor, "name") == "":
        parent = map.prototype.map.prototype
        if parent is None or parent.map.prototype is None:
            return "anonymous class"
        return f"anonymous subclass of {printable(shorten(constructor_name(parent), MAX_NAME))}"
    return printable(shorten(constructor_name(map.prototype), MAX_NAME))


def added_keys(map: Map) -> list[Name]:
    """Those that the script is responsible for."""
    born_with = len(map.instance_type.initial_properties)
    return [descriptor.key for descriptor in map.own_descriptors()[born_with:]]


def is_array_kind_shown(map: Map) -> bool:
    return (
        map.instance_type.class_name == "Array" or map.elements_kind.name == "DICTIONARY_ELEMENTS"
    )


def shape_label(shape: Shape) -> str:
    if isinstance(shape, str):
        return a(shape)
    keys = [key_text(key) for key in added_keys(shape)]
    if len(keys) > MAX_LABEL_KEYS:
        keys = [*keys[:2], f"… {len(keys) - 5} more", *keys[-3:]]
    name = class_name(shape)
    words = [] if name == "Object" else [name]
    if shape.is_dictionary:
        words.append("<dictionary>")
    elif keys or not (is_array_kind_shown(shape) or issubclass(shape.instance_type, JSCallable)):
        words.append(f"{{{', '.join(keys)}}}")
    if is_array_kind_shown(shape):
        words.append(shape.elements_kind.name)
    return " ".join(words)
