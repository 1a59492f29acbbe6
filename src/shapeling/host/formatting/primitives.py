"""Primitives and property keys."""

import math
import re

from shapeling.limits.quota import reserve
from shapeling.objects.values import BigInt, ConsString, Key, Symbol, Value, null
from shapeling.runtime.errors.messages import describe, type_of

from .layout import plural
from .options import Options

__stops__ = "anywhere"

_DEFAULTS = Options()
_MIN_LENGTH_TO_SPLIT = 16

_NAMED_ESCAPES = {"\b": "b", "\t": "t", "\n": "n", "\f": "f", "\r": "r", "\\": "\\"}
_NEEDS_ESCAPE = r"[\ud800-\udbff][\udc00-\udfff]|[\0-\x1f\x7f-\x9f\\\ud800-\udfff]"


def format_primitive(value: Value, options: Options = _DEFAULTS, indentation: int = 0) -> str:
    if isinstance(value, str | ConsString):
        return _format_string(describe(value), options, indentation)
    text = describe(value)
    style = "null" if value is null else type_of(value)
    if options.numeric_separator and style in ("number", "bigint"):
        text = _with_separators(text)
    if isinstance(value, BigInt):
        text += "n"
    elif type(value) is float and value == 0 and math.copysign(1, value) < 0:
        text = "-0"
    return options.stylize(text, style)


def format_key(key: Key, enumerable: bool, options: Options) -> str:
    name = describe(key)
    if isinstance(key, Symbol):
        text = options.stylize(_escape(name), "symbol")
    elif name == "__proto__":
        text = "['__proto__']"
    elif name.isascii() and name.isidentifier():
        text = options.stylize(name, "name")
    else:
        text = options.stylize(_quote(name), "string")
    return text if enumerable and not isinstance(key, Symbol) else f"[{text}]"


def _with_separators(number: str) -> str:
    """The digits in threes, counted from the point."""
    parts = re.fullmatch(r"(-?)(\d+)(\.?)(\d*)", number)
    if parts is None:
        return number
    sign, whole, point, fraction = parts.groups()
    return sign + _in_threes(whole[::-1])[::-1] + point + _in_threes(fraction)


def _in_threes(digits: str) -> str:
    return "_".join(re.findall("..?.?", digits))


def _format_string(text: str, options: Options, indentation: int) -> str:
    kept = int(min(len(text), options.max_string_length))
    excess, text = len(text) - kept, text[:kept]
    reserve(kept)
    lines = [text]
    room = max(_MIN_LENGTH_TO_SPLIT, options.break_length - indentation - 4)
    if kept > room and options.compact is not True:
        lines = re.findall(r"[^\n]*\n|[^\n]+", text)
    separator = " +\n" + " " * (indentation + 2)
    quoted = separator.join([options.stylize(_quote(line), "string") for line in lines])
    return f"{quoted}... {plural(excess, 'more character')}" if excess else quoted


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
