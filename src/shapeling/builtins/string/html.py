"""The methods of Annex B that wrap a string in an HTML element."""

from __future__ import annotations

from typing import Final

from shapeling.objects.values import Value, undefined
from shapeling.runtime.functions.function_objects import Builtin
from shapeling.runtime.operations.conversions import to_string
from shapeling.runtime.operations.long_strings import convert_in_chunks
from shapeling.runtime.operations.operators import join_strings

from .constructor import string_prototype, this_string

__stops__ = "anywhere"

# The tag, and the attribute that takes the argument.
_ELEMENTS: Final = {
    "anchor": ("a", "name"),
    "big": ("big", ""),
    "blink": ("blink", ""),
    "bold": ("b", ""),
    "fixed": ("tt", ""),
    "fontcolor": ("font", "color"),
    "fontsize": ("font", "size"),
    "italics": ("i", ""),
    "link": ("a", "href"),
    "small": ("small", ""),
    "strike": ("strike", ""),
    "sub": ("sub", ""),
    "sup": ("sup", ""),
}


def create_html(callee: Builtin, this: Value, value: Value = undefined, *_: Value) -> Value:
    """https://tc39.es/ecma262/#sec-createhtml"""
    tag, attribute = _ELEMENTS[callee.name]
    text = this_string(callee, this)
    if attribute:
        quoted = convert_in_chunks(lambda part: part.replace('"', "&quot;"), to_string(value))
        attribute = f' {attribute}="{quoted}"'
    return join_strings([f"<{tag}", attribute, ">", text, f"</{tag}>"])


for _name, (_, _attribute) in _ELEMENTS.items():
    string_prototype.method(_name, length=1 if _attribute else 0)(create_html)
