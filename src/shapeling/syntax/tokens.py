"""The lexical grammar: token types, the patterns that find tokens, and the values they spell.

https://tc39.es/ecma262/#sec-ecmascript-language-lexical-grammar
"""

from __future__ import annotations

import re
import sys
from collections.abc import Iterator
from typing import Any, TypeAlias

from shapeling.numeric.parsing import digits_to_integer, integer_to_number, narrow
from shapeling.regexp.re_patterns import any_number_of
from shapeling.unicode.utf16 import code_point_at, from_code_point

__stops__ = "anywhere"

# A keyword's or punctuator's type is its own text. These are the other types.
NAME = "<name>"  # An identifier that is valid anywhere.
WORD = "<word>"  # One that depends on its context, or is written with escapes.
PRIVATE_NAME = "<private name>"
NUMBER = "<number>"
BIGINT = "<bigint>"
STRING = "<string>"
LEGACY_NUMBER = "<legacy number>"  # These two are errors in strict code.
LEGACY_STRING = "<legacy string>"
END = "<end>"

Token: TypeAlias = tuple[str, Any]  # Its type and value.


def words(text: str) -> frozenset[str]:
    return frozenset(map(sys.intern, text.split()))


KEYWORDS = words(
    """break case catch class const continue debugger default delete do else enum export extends
    false finally for function if import in instanceof new null return super switch this throw
    true try typeof var void while with"""
)
STRICT_RESERVED = words("implements interface let package private protected public static yield")
CONTEXTUAL = STRICT_RESERVED | words("arguments async await eval using")
PUNCTUATORS = words(
    """{ } ( ) [ ] . ... ; , < > <= >= == != === !== + - * / % ** ++ -- << >> >>> & | ^ ! ~ && ||
    ?? ? ?. : = += -= *= /= %= **= <<= >>= >>>= &= |= ^= &&= ||= ??= => `"""
)
IDENTIFIERS = frozenset({NAME, WORD})
IDENTIFIER_NAMES = KEYWORDS | IDENTIFIERS
STRINGS = frozenset({STRING, LEGACY_STRING})
NUMBERS = frozenset({NUMBER, LEGACY_NUMBER, BIGINT})

FIXED_TOKENS: dict[str, Token] = {
    **{text: (text, text) for text in KEYWORDS | PUNCTUATORS},
    **{text: (WORD, text) for text in CONTEXTUAL},
    "": (END, ""),
}

_BREAKS = r"\n\r\u2028\u2029"
_WIDE_SPACE = r"\xa0\u1680\u2000-\u200a\u2028\u2029\u202f\u205f\u3000\ufeff"
_SPACE = rf"[ \t-\r{_WIDE_SPACE}]*"
_COMMENT = rf"/(?:/[^{_BREAKS}]*|\*.*?\*/)"
# Names and numbers are matched loosely, and checked only the first time that each is seen.
_NAME_PART = rf"[^\x00-#%-/:-@\[\]^`{{-\x7f{_WIDE_SPACE}]"
_TOKEN = "|".join(
    [
        r"[(),;{}\[\]:~`]",
        rf"[A-Za-z_$]{_NAME_PART}*",
        r"=(?:>|==?)?",
        r"\.(?![0-9])(?:\.\.)?",
        r'"[^"\\\n\r]*+' + any_number_of(r'\\(?:\r\n|.)[^"\\\n\r]*+') + '"',
        r"'[^'\\\n\r]*+" + any_number_of(r"\\(?:\r\n|.)[^'\\\n\r]*+") + "'",
        r"!=?=?|&&?=?|\|\|?=?|\+[+=]?|\?(?:\?=?|\.(?![0-9]))?",
        r"-(?:->?|=)?|<(?:!--|<?=?)|>>?>?=?|\*\*?=?|/[*=]?|[%^]=?",
        rf"(?:0[0-7]+(?![0-9])|(?:[0-9][0-9_]*\.?|\.)[0-9_]*(?:[eE][+-])?){_NAME_PART}*",
        rf".{_NAME_PART}*",
        r"\Z",
    ]
)
TOKEN = re.compile(rf"{_SPACE}{any_number_of(_COMMENT + _SPACE)}({_TOKEN})", re.DOTALL)
REST_OF_LINE = re.compile(rf"[^{_BREAKS}]*")

# Patterns that many programs never need are left for `re` to compile and cache on first use.
ESCAPED_NAME = "#?" + any_number_of(rf"\\u\{{[0-9A-Fa-f]*\}}|{_NAME_PART}")
_CLASS_BODY = any_number_of(rf"[^\]\\{_BREAKS}]++|\\[^{_BREAKS}]")
_REGEXP_BODY = any_number_of(rf"[^\\/\[{_BREAKS}]++|\\[^{_BREAKS}]|\[{_CLASS_BODY}\]")
REGEXP = rf"/({_REGEXP_BODY})/({_NAME_PART}*)"
_TEMPLATE_TEXT = any_number_of(r"[^`\\$]++|\\.|\$(?!\{)")
TEMPLATE_SPAN = rf"(?s)({_TEMPLATE_TEXT})(`|\$\{{)"
_UNICODE_ESCAPE = r"u[0-9A-Fa-f]{4}|u\{[0-9A-Fa-f]+\}"
_NAME_CHARACTER = rf"(?s)\\(?:{_UNICODE_ESCAPE})|[\ud800-\udbff][\udc00-\udfff]|."
_ESCAPE = (
    rf"(?s)\\(?:{_UNICODE_ESCAPE}|x[0-9A-Fa-f]{{2}}|0(?![0-9])"
    r"|(?P<legacy>[0-3][0-7]{0,2}|[4-7][0-7]?|[89])|\r\n|.)"
)
_BINARY, _OCTAL, _DIGITS, _HEX = (
    f"[{digit}][{digit}_]*+(?<!_)" for digit in ("01", "0-7", "0-9", "0-9A-Fa-f")
)
_INTEGER = f"(?:0|(?!0){_DIGITS})"
_NUMBER = (
    rf"(?P<radix>0[xX]{_HEX}|0[oO]{_OCTAL}|0[bB]{_BINARY})n?|(?P<octal>0[0-7]+)"
    rf"|{_INTEGER}n|(?:(?:{_INTEGER}|(?P<padded>0[0-9]+))(?:\.(?:{_DIGITS})?)?|\.{_DIGITS})"
    rf"(?:[eE][+-]?{_DIGITS})?"
)

_SINGLE_ESCAPES = {
    **dict(zip("bfnrtv0", "\b\f\n\r\t\v\0", strict=True)),
    **dict.fromkeys(["\n", "\r", "\r\n", "\u2028", "\u2029"], ""),
}

INVALID_TOKEN = "Invalid or unexpected token"


class TokenError(Exception):
    """A fault at an index in a token's text."""

    def __init__(self, message: str, index: int = 0) -> None:
        self.message = message
        self.index = index


def source_urls(comments: str) -> Iterator[str]:
    """What each `//# sourceURL=` among them says. One with a space in it says nothing."""
    for comment in re.findall(f"(?s){_COMMENT}", comments):
        if match := re.fullmatch(r"//[#@]\ssourceURL=(.*)", comment):
            parts = match[1].split()
            yield parts[0] if len(parts) == 1 else ""


def read_token(text: str) -> Token:
    """The token for a match of `TOKEN` that is not among the `FIXED_TOKENS`."""
    first = text[0]
    if first in "\"'":
        if len(text) == 1 or text[-1] != first:
            raise TokenError(INVALID_TOKEN)
        if "\\" not in text:
            return STRING, text[1:-1]
        value, legacy = cook(text)
        return LEGACY_STRING if legacy else STRING, value[1:-1]
    if first in "0123456789.":
        return _read_number(text)
    if first == "#":
        return PRIVATE_NAME, sys.intern("#" + _read_name(text, 1))
    return WORD if "\\" in text else NAME, sys.intern(_read_name(text, 0))


def _read_name(text: str, start: int) -> str:
    if text.isascii() and text[start:].replace("$", "_").isidentifier():
        return text[start:]
    from shapeling.unicode.identifiers import is_id_continue, is_id_start

    name: list[str] = []
    for match in re.compile(_NAME_CHARACTER).finditer(text, start):
        piece = match[0]
        if piece[0] == "\\":
            code = _unicode_escape(piece, match.start())
        else:
            code = code_point_at(piece, 0)
        if name:
            valid = chr(code) in "$\u200c\u200d" or is_id_continue(code)
        else:
            valid = chr(code) in "$_" or is_id_start(code)
        if not valid:
            raise TokenError(INVALID_TOKEN, match.start())
        name.append(from_code_point(code))
    if not name:
        raise TokenError(INVALID_TOKEN)
    return "".join(name)


def _unicode_escape(escape: str, index: int) -> int:
    if len(escape) <= 2:
        raise TokenError("Invalid Unicode escape sequence", index)
    code = int(escape[2:].strip("{}"), 16)
    if code > 0x10FFFF:
        raise TokenError("Undefined Unicode code-point", index)
    return code


def cook(text: str) -> tuple[str, re.Match[str] | None]:
    """The text with its escapes replaced, and the first legacy escape among them."""
    pieces: list[str] = []
    position = 0
    first_legacy = None
    for match in re.finditer(_ESCAPE, text):
        escape = match[0]
        if digits := match["legacy"]:
            first_legacy = first_legacy or match
            value = digits if digits in "89" else chr(int(digits, 8))
        elif escape[1] == "u":
            value = from_code_point(_unicode_escape(escape, match.start()))
        elif escape[1] == "x":
            if len(escape) == 2:
                raise TokenError("Invalid hexadecimal escape sequence", match.start())
            value = chr(int(escape[2:], 16))
        else:
            value = _SINGLE_ESCAPES.get(escape[1:], escape[1])
        pieces += text[position : match.start()], value
        position = match.end()
    pieces.append(text[position:])
    return "".join(pieces), first_legacy


def legacy_escape_error(escape: re.Match[str], place: str) -> TokenError:
    what = "\\8 and \\9" if escape["legacy"] in "89" else "Octal escape sequences"
    return TokenError(f"{what} are not allowed in {place}.", escape.start())


def _read_number(text: str) -> Token:
    if len(text) < 16 and text.isascii() and text.isdigit() and (text[0] != "0" or text == "0"):
        return NUMBER, int(text)
    match = re.fullmatch(_NUMBER, text)
    if match is None or "__" in text:
        raise _number_error(text)
    digits = text.replace("_", "")
    if text[-1] == "n":
        return BIGINT, int(digits[:-1], 0) if match["radix"] else digits_to_integer(digits[:-1])
    if match["radix"]:
        return NUMBER, integer_to_number(int(digits, 0))
    if match["octal"]:
        return LEGACY_NUMBER, integer_to_number(int(digits, 8))
    return LEGACY_NUMBER if match["padded"] else NUMBER, narrow(float(digits))


def _number_error(text: str) -> TokenError:
    if text.startswith("0_"):
        return TokenError("Numeric separator can not be used after leading 0.", 1)
    if "__" in text:
        message = "Only one underscore is allowed as numeric separator"
        return TokenError(message, text.index("__") + 1)
    if match := re.search("[0-9A-Fa-f]_(?![0-9])", text):
        message = "Numeric separators are not allowed at the end of numeric literals"
        return TokenError(message, match.start() + 1)
    return TokenError(INVALID_TOKEN)
