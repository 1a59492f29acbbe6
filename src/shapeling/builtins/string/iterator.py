"""https://tc39.es/ecma262/#sec-string-iterator-objects"""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import Final

from shapeling.objects import symbols
from shapeling.objects.object import allocate
from shapeling.objects.values import Value
from shapeling.runtime.errors.messages import incompatible_receiver
from shapeling.runtime.functions.function_objects import Builtin
from shapeling.runtime.intrinsics import Intrinsic
from shapeling.runtime.operations.iteration import NativeIterator, native_next

from .constructor import string_prototype, this_string

__stops__ = "anywhere"

_CODE_POINT: Final = "(?s)[\ud800-\udbff][\udc00-\udfff]|."

iterator_prototype = Intrinsic("StringIteratorPrototype", "Iterator.prototype")
iterator_prototype.protect("string_iterator", "next", "return")
string_prototype.protect("string_iterator", symbols.iterator)


class JSStringIterator(NativeIterator):
    __slots__ = ("characters",)
    next_name = "StringIteratorPrototype.next"

    characters: Iterator[str]

    def step(self) -> Value | None:
        return next(self.characters, None)


@string_prototype.method(symbols.iterator, length=0)
def iterate(callee: Builtin, this: Value, *_: Value) -> Value:
    """https://tc39.es/ecma262/#sec-string.prototype-%symbol.iterator%"""
    text = this_string(callee, this)
    iterator = allocate(JSStringIterator, callee.realm.intrinsics[iterator_prototype.name])
    if text.isascii():
        iterator.characters = iter(text)
    else:
        iterator.characters = map(re.Match.group, re.finditer(_CODE_POINT, text))
    return iterator


@iterator_prototype.method("next", length=0)
def next_(callee: Builtin, this: Value, *_: Value) -> Value:
    """https://tc39.es/ecma262/#sec-%stringiteratorprototype%.next"""
    if not isinstance(this, JSStringIterator):
        raise incompatible_receiver("String Iterator.prototype.next", this)
    return native_next(callee, this)


iterator_prototype.to_string_tag("String Iterator")
