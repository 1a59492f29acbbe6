"""https://tc39.es/ecma262/#sec-uint8array: to and from base64 and hexadecimal text."""

from __future__ import annotations

import re
from binascii import a2b_base64, b2a_base64
from typing import Final, NamedTuple

from shapeling.limits.quota import reserve
from shapeling.objects.object import JSObject
from shapeling.objects.values import MAX_SAFE_INTEGER, ConsString, Value, undefined
from shapeling.runtime.errors.exceptions import syntax_error, type_error
from shapeling.runtime.errors.messages import describe, incompatible_receiver
from shapeling.runtime.exotics.element_types import UINT8
from shapeling.runtime.exotics.typed_arrays import JSTypedArray, create_typed_array
from shapeling.runtime.functions.function_objects import Builtin
from shapeling.runtime.operations.conversions import to_boolean, to_string
from shapeling.runtime.operations.long_strings import require_string_length

from .constructors import DECLARATIONS

__stops__ = "anywhere"

_WHITESPACE: Final = "\t\n\f\r "
_DROP_WHITESPACE: Final = str.maketrans("", "", _WHITESPACE)
_FROM_URL: Final = str.maketrans("-_", "+/")
_TO_URL: Final = str.maketrans("+/", "-_")
_LAST_DIGITS: Final = {"base64": "+/", "base64url": r"\-_"}

_BAD_CHARACTER: Final = "Found a character that cannot be part of a valid base64 string."
_SINGLE_CHARACTER: Final = (
    "The base64 input terminates with a single character, excluding padding (=)."
)
_BAD_PADDING: Final = "The base64 input terminates without its padding (=)."
_EXTRA_BITS: Final = "The base64 input terminates with non-zero padding bits."
_BAD_HEX: Final = "Input string must contain hex characters in even length"

uint8_constructor, uint8_prototype = DECLARATIONS[UINT8]


class Decoded(NamedTuple):
    """What was decoded before the end, a full target, or an error."""

    read: int
    data: bytes
    error: str | None = None


def _span(characters: str, text: str) -> int:
    """The length of the longest prefix within a character class."""
    found = re.match(f"[{characters}]*", text)
    assert found is not None
    return found.end()


def from_base64(text: str, alphabet: str, last_chunk: str, limit: int) -> Decoded:
    """https://tc39.es/ecma262/#sec-frombase64"""
    end = _span(f"A-Za-z0-9{_LAST_DIGITS[alphabet]}{_WHITESPACE}", text)
    reserve(2 * end)
    digits = text[:end].translate(_DROP_WHITESPACE | _FROM_URL)
    whole = min(len(digits) // 4, limit // 3) * 4
    data, partial = a2b_base64(digits[:whole]), digits[whole:]
    read = whole if len(digits) == end else _end_of_digits(text, whole)
    room = limit - len(data)
    if not room or len(partial) > room + 1:
        return Decoded(read, data)
    rest = text[end:].translate(_DROP_WHITESPACE)
    if not partial and not rest:
        return Decoded(len(text), data)
    padding = "=" * (4 - len(partial))
    if rest and (len(partial) < 2 or not padding.startswith(rest)):
        return Decoded(read, data, _BAD_CHARACTER)
    if rest != padding:
        if last_chunk == "stop-before-partial":
            return Decoded(read, data)
        if len(partial) == 1:
            return Decoded(read, data, _SINGLE_CHARACTER)
        if rest or last_chunk == "strict":
            return Decoded(read, data, _BAD_PADDING)
    last = a2b_base64(partial + padding)
    if last_chunk == "strict" and _to_base64(last) != partial + padding:
        return Decoded(read, data, _EXTRA_BITS)
    return Decoded(len(text), data + last)


def _end_of_digits(text: str, count: int) -> int:
    """The length of the shortest prefix that has `count` characters besides whitespace."""
    end = 0
    while count:
        piece = text[end : end + count]
        end += count
        count -= len(piece.translate(_DROP_WHITESPACE))
    return end


def _to_base64(data: bytes | memoryview) -> str:
    return b2a_base64(data, newline=False).decode("ascii")


def from_hex(text: str, limit: int) -> Decoded:
    """https://tc39.es/ecma262/#sec-fromhex"""
    if len(text) % 2:
        return Decoded(0, b"", _BAD_HEX)
    wanted = text[: 2 * limit]
    read = _span("0-9A-Fa-f", wanted) & ~1
    return Decoded(read, bytes.fromhex(wanted[:read]), _BAD_HEX if read < len(wanted) else None)


def _require_string(value: Value) -> str:
    if not isinstance(value, str | ConsString):
        raise type_error("input argument must be a string")
    return to_string(value)


def _option(options: Value, name: str) -> Value:
    if isinstance(options, JSObject):
        return options.get(name)
    if options is not undefined:
        raise type_error("options argument must be an object")
    return undefined


def _choice(options: Value, name: str, *choices: str) -> str:
    """The first choice is the default."""
    value = _option(options, name)
    if value is undefined:
        return choices[0]
    if value not in choices:
        raise type_error(f"invalid option {describe(value)}")
    return to_string(value)


def _decoding_options(options: Value) -> tuple[str, str]:
    return (
        _choice(options, "alphabet", *_LAST_DIGITS),
        _choice(options, "lastChunkHandling", "loose", "strict", "stop-before-partial"),
    )


def _this_uint8_array(callee: Builtin, this: Value) -> JSTypedArray:
    if isinstance(this, JSTypedArray) and this.kind is UINT8:
        return this
    raise incompatible_receiver(f"Uint8Array.prototype.{callee.name}", this)


def _length_of(callee: Builtin, array: JSTypedArray) -> int:
    return array.validate(f"Uint8Array.prototype.{callee.name}")


def _create(callee: Builtin, decoded: Decoded) -> Value:
    if decoded.error is not None:
        raise syntax_error(decoded.error)
    return create_typed_array(callee.realm, UINT8, decoded.data)


def _write(callee: Builtin, array: JSTypedArray, decoded: Decoded) -> Value:
    written = len(decoded.data)
    array.items[:written] = decoded.data
    if decoded.error is not None:
        raise syntax_error(decoded.error)
    return callee.realm.create_literal(("read", "written"), (decoded.read, written))


@uint8_constructor.method("fromBase64", length=1)
def create_from_base64(
    callee: Builtin, this: Value, string: Value = undefined, options: Value = undefined, *_: Value
) -> Value:
    """https://tc39.es/ecma262/#sec-uint8array.frombase64"""
    text = _require_string(string)
    return _create(callee, from_base64(text, *_decoding_options(options), MAX_SAFE_INTEGER))


@uint8_constructor.method("fromHex", length=1)
def create_from_hex(callee: Builtin, this: Value, string: Value = undefined, *_: Value) -> Value:
    """https://tc39.es/ecma262/#sec-uint8array.fromhex"""
    text = _require_string(string)
    return _create(callee, from_hex(text, len(text)))


@uint8_prototype.method("toBase64", length=0)
def to_base64(callee: Builtin, this: Value, options: Value = undefined, *_: Value) -> Value:
    """https://tc39.es/ecma262/#sec-uint8array.prototype.tobase64"""
    array = _this_uint8_array(callee, this)
    alphabet = _choice(options, "alphabet", *_LAST_DIGITS)
    omit_padding = to_boolean(_option(options, "omitPadding"))
    require_string_length(-(-_length_of(callee, array) // 3) * 4)
    text = _to_base64(array.items)
    if alphabet == "base64url":
        text = text.translate(_TO_URL)
    return text.rstrip("=") if omit_padding else text


@uint8_prototype.method("setFromBase64", length=1)
def set_from_base64(
    callee: Builtin, this: Value, string: Value = undefined, options: Value = undefined, *_: Value
) -> Value:
    """https://tc39.es/ecma262/#sec-uint8array.prototype.setfrombase64"""
    array = _this_uint8_array(callee, this)
    text = _require_string(string)
    alphabet, last_chunk = _decoding_options(options)
    return _write(callee, array, from_base64(text, alphabet, last_chunk, _length_of(callee, array)))


@uint8_prototype.method("toHex", length=0)
def to_hex(callee: Builtin, this: Value, *_: Value) -> Value:
    """https://tc39.es/ecma262/#sec-uint8array.prototype.tohex"""
    array = _this_uint8_array(callee, this)
    require_string_length(2 * _length_of(callee, array))
    return array.items.hex()


@uint8_prototype.method("setFromHex", length=1)
def set_from_hex(callee: Builtin, this: Value, string: Value = undefined, *_: Value) -> Value:
    """https://tc39.es/ecma262/#sec-uint8array.prototype.setfromhex"""
    array = _this_uint8_array(callee, this)
    text = _require_string(string)
    return _write(callee, array, from_hex(text, _length_of(callee, array)))
