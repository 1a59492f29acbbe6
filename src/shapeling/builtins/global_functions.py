"""https://tc39.es/ecma262/#sec-function-properties-of-the-global-object, but for `eval`."""

import math
import re
from functools import cache

from shapeling.numeric import parsing
from shapeling.objects.values import ConsString, Value, undefined
from shapeling.regexp.re_patterns import any_number_of
from shapeling.runtime.errors.exceptions import uri_error
from shapeling.runtime.functions.function_objects import Builtin
from shapeling.runtime.intrinsics import Intrinsic
from shapeling.runtime.operations.conversions import to_int32, to_number, to_string
from shapeling.runtime.operations.long_strings import convert_in_chunks
from shapeling.unicode.utf16 import from_utf16, to_utf16

__stops__ = "anywhere"

_URI_MARKS = "-_.!~*'()"
_URI_RESERVED = ";/?:@&=+$,#"
_MALFORMED = "URI malformed"
# Compiled on first use: most scripts come here for `parseInt`.
_ESCAPE_RUN = "%(?:[0-9A-Fa-f]{2}" + any_number_of("%[0-9A-Fa-f]{2}") + ")?"
_RESERVED_ESCAPE = "(%(?:2[346BCFbcf]|3[ABDFabdf]|40))"

_NUMBER_CHARACTERS = "+-.0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz"

global_functions = Intrinsic("GlobalFunctions")


def _text_of_number(value: Value) -> str:
    """Of a rope or a slice, only the beginning, if any number has ended there."""
    if type(value) is ConsString:
        head = value.read(0, ConsString.MIN_LENGTH)
        if head.lstrip(parsing.WHITESPACE).lstrip(_NUMBER_CHARACTERS):
            return head
    return to_string(value)


@global_functions.method("parseFloat", length=1)
def parse_float(callee: Builtin, this: Value, string: Value = undefined, *_: Value) -> Value:
    """https://tc39.es/ecma262/#sec-parsefloat-string"""
    return parsing.parse_float(_text_of_number(string))


@global_functions.method("parseInt", length=2)
def parse_int(
    callee: Builtin, this: Value, string: Value = undefined, radix: Value = 0, *_: Value
) -> Value:
    """https://tc39.es/ecma262/#sec-parseint-string-radix"""
    text = string if type(string) is str else _text_of_number(string)
    small = type(radix) is int and 0 <= radix <= 36
    return parsing.parse_int(text, radix if small else to_int32(radix))  # type: ignore[arg-type]


@global_functions.method("isFinite", length=1)
def is_finite(callee: Builtin, this: Value, number: Value = undefined, *_: Value) -> Value:
    """https://tc39.es/ecma262/#sec-isfinite-number"""
    return type(number) is int or math.isfinite(to_number(number))


@global_functions.method("isNaN", length=1)
def is_nan(callee: Builtin, this: Value, number: Value = undefined, *_: Value) -> Value:
    """https://tc39.es/ecma262/#sec-isnan-number"""
    return type(number) is not int and math.isnan(to_number(number))


@global_functions.method("decodeURI", length=1)
def decode_uri(callee: Builtin, this: Value, uri: Value = undefined, *_: Value) -> Value:
    """https://tc39.es/ecma262/#sec-decodeuri-encodeduri"""
    # Escapes of reserved characters stay as they were written.
    pieces = re.split(_RESERVED_ESCAPE, to_string(uri))
    pieces[::2] = map(_decode, pieces[::2])
    return "".join(pieces)


@global_functions.method("decodeURIComponent", length=1)
def decode_uri_component(callee: Builtin, this: Value, part: Value = undefined, *_: Value) -> Value:
    """https://tc39.es/ecma262/#sec-decodeuricomponent-encodeduricomponent"""
    return _decode(to_string(part))


@global_functions.method("encodeURI", length=1)
def encode_uri(callee: Builtin, this: Value, uri: Value = undefined, *_: Value) -> Value:
    """https://tc39.es/ecma262/#sec-encodeuri-uri"""
    return _encode(to_string(uri), _URI_MARKS + _URI_RESERVED)


@global_functions.method("encodeURIComponent", length=1)
def encode_uri_component(callee: Builtin, this: Value, part: Value = undefined, *_: Value) -> Value:
    """https://tc39.es/ecma262/#sec-encodeuricomponent-uricomponent"""
    return _encode(to_string(part), _URI_MARKS)


@global_functions.method("escape", length=1)
def escape(callee: Builtin, this: Value, string: Value = undefined, *_: Value) -> Value:
    """https://tc39.es/ecma262/#sec-escape-string"""

    def convert(text: str) -> str:
        text = text.translate(_escapes("@*_+-./"))
        return re.sub("[^\0-\xff]", lambda match: f"%u{ord(match[0]):04X}", text)

    return convert_in_chunks(convert, to_string(string))


@global_functions.method("unescape", length=1)
def unescape(callee: Builtin, this: Value, string: Value = undefined, *_: Value) -> Value:
    """https://tc39.es/ecma262/#sec-unescape-string"""
    pattern = "%(?:u([0-9A-Fa-f]{4})|([0-9A-Fa-f]{2}))"
    return re.sub(pattern, lambda match: chr(int(match[1] or match[2], 16)), to_string(string))


@cache
def _escapes(unescaped: str) -> list[str]:
    """What each byte becomes, for `str.translate`."""
    return [
        chr(byte) if bytes([byte]).isalnum() or chr(byte) in unescaped else f"%{byte:02X}"
        for byte in range(256)
    ]


def _encode(text: str, unescaped: str) -> str:
    """https://tc39.es/ecma262/#sec-encode"""

    def convert(characters: str) -> str:
        return characters.encode().decode("latin-1").translate(_escapes(unescaped))

    try:
        return convert_in_chunks(convert, from_utf16(text))
    except UnicodeEncodeError:
        raise uri_error(_MALFORMED) from None


def _decode(text: str) -> str:
    """https://tc39.es/ecma262/#sec-decode"""
    return re.sub(_ESCAPE_RUN, _decode_run, text)


def _decode_run(match: re.Match[str]) -> str:
    if match[0] == "%":
        raise uri_error(_MALFORMED)
    try:
        return to_utf16(bytes.fromhex(match[0].replace("%", "")).decode())
    except UnicodeDecodeError:
        raise uri_error(_MALFORMED) from None
