"""https://tc39.es/ecma262/#sec-string-iterator-objects"""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import Final

from shapeling.objects import symbols
from shapeling.objects.object import allocate
from shapeling.objects.values import String, Value
from shapeling.runtime.errors.messages import incompatible_receiver
from shapeling.runtime.functions.function_objects import Builtin
from shapeling.runtime.intrinsics import Intrinsic
from shapeling.runtime.operations.conversions import to_string
from shapeling.runtime.operations.iteration import NativeIterator, native_next
from shapeling.runtime.operations.long_strings import substring
from shapeling.unicode.utf16 import splits_pair

from .constructor import string_prototype, this_lazy_string

__stops__ = "anywhere"

_HEAD_LENGTH: Final = 64
_CODE_POINT: Final = "(?s)[\ud800-\udbff][\udc00-\udfff]|."

iterator_prototype = Intrinsic("StringIteratorPrototype", "Iterator.prototype")
iterator_prototype.protect("string_iterator", "next", "return")
string_prototype.protect("string_iterator", symbols.iterator)


class JSStringIterator(NativeIterator):
    __slots__ = ("characters", "rest")
    next_name = "StringIteratorPrototype.next"

    characters: Iterator[str]
    rest: String  # Of a very long rope or slice, which is copied only if much of it is wanted.

    def step(self) -> Value | None:
        character = next(self.characters, None)
        if character is None and self.rest:
            self.characters, self.rest = _code_points(to_string(self.rest)), ""
            return next(self.characters)
        return character


def _code_points(text: str) -> Iterator[str]:
    return iter(text) if text.isascii() else map(re.Match.group, re.finditer(_CODE_POINT, text))


@string_prototype.method(symbols.iterator, length=0)
def iterate(callee: Builtin, this: Value, *_: Value) -> Value:
    """https://tc39.es/ecma262/#sec-string.prototype-%symbol.iterator%"""
    text = this if type(this) is str else this_lazy_string(callee, this)
    rest: String = ""
    if not isinstance(text, str):
        head = text.read(0, _HEAD_LENGTH + 1)
        end = _HEAD_LENGTH + splits_pair(head, _HEAD_LENGTH)
        text, rest = head[:end], substring(text, end, len(text))
    iterator = allocate(JSStringIterator, callee.realm.intrinsics[iterator_prototype.name])
    iterator.characters = _code_points(text)
    iterator.rest = rest
    return iterator


@iterator_prototype.method("next", length=0)
def next_(callee: Builtin, this: Value, *_: Value) -> Value:
    """https://tc39.es/ecma262/#sec-%stringiteratorprototype%.next"""
    if not isinstance(this, JSStringIterator):
        raise incompatible_receiver("String Iterator.prototype.next", this)
    return native_next(callee, this)


iterator_prototype.to_string_tag("String Iterator")
