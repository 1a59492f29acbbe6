"""Primitives and property keys."""

import math
import re

from shapeling.objects.values import BigInt, ConsString, Key, Symbol, Value
from shapeling.runtime.errors.messages import describe

from .layout import BREAK_LENGTH, plural

__stops__ = "anywhere"

MAX_STRING_LENGTH = 10_000
_MIN_LENGTH_TO_SPLIT = 16

_NAMED_ESCAPES = {"\b": "b", "\t": "t", "\n": "n", "\f": "f", "\r": "r", "\\": "\\"}
_NEEDS_ESCAPE = r"[\ud800-\udbff][\udc00-\udfff]|[\0-\x1f\x7f-\x9f\\\ud800-\udfff]"


def format_primitive(value: Value, indentation: int = 0) -> str:
    if isinstance(value, str | ConsString):
        return _format_string(describe(value), indentation)
    if isinstance(value, BigInt):
        return describe(value) + "n"
    if type(value) is float and value == 0 and math.copysign(1, value) < 0:
        return "-0"
    return describe(value)


def format_key(key: Key, enumerable: bool) -> str:
    if key == "__proto__":
        return "['__proto__']"
    if isinstance(key, Symbol) or not enumerable:
        return f"[{_escape(describe(key))}]"
    name = str(key)
    return name if name.isascii() and name.isidentifier() else _quote(name)


def _format_string(text: str, indentation: int) -> str:
    excess = len(text) - MAX_STRING_LENGTH
    text = text[:MAX_STRING_LENGTH]
    lines = [text]
    if len(text) > max(_MIN_LENGTH_TO_SPLIT, BREAK_LENGTH - indentation - 4):
        lines = re.findall(r"[^\n]*\n|[^\n]+", text)
    quoted = (" +\n" + " " * (indentation + 2)).join(map(_quote, lines))
    return f"{quoted}... {plural(excess, 'more character')}" if excess > 0 else quoted


def _quote(text: str) -> str:
    escaped = _escape(text)
    for mark in "'\"" if "${" in text else "'\"`":
        if mark not in text:
            return mark + escaped + mark
    return "'" + escaped.replace("'", "\\'") + "'"


def _escape(text: str) -> str:
    return re.sub(_NEEDS_ESCAPE, _escape_match, text)


def _escape_match(match: re.Match[str]) -> str:
    found = match[0]
    if len(found) == 2:
        return found
    if found in _NAMED_ESCAPES:
        return "\\" + _NAMED_ESCAPES[found]
    return f"\\x{ord(found):02X}" if found <= "\xff" else f"\\u{ord(found):x}"
