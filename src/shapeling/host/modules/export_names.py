"""The names that a CommonJS module exports, which an importer must know before it has run.

As in Node, they are found by the look of the text: https://github.com/nodejs/cjs-module-lexer
"""

from __future__ import annotations

import re
from contextlib import suppress
from typing import Final

from shapeling.regexp.re_patterns import any_number_of
from shapeling.syntax.tokens import TokenError, cook
from shapeling.unicode.utf16 import from_utf16

from .files import ModuleError
from .finder import Finder, ResolvedModule

__stops__ = "anywhere"

_NAME: Final = r"(?!\d)[\w$]++"
_STRING: Final = "(?:{})".format(
    "|".join(
        quote + any_number_of(rf"[^{quote}\\\n]++|\\(?:\r\n|(?s:.))") + quote for quote in "\"'"
    )
)
_COMMENT: Final = r"//.*|/\*(?s:.*?)(?:\*/|\Z)"
_GAP: Final = any_number_of(rf"\s|{_COMMENT}")
_REQUIRE: Final = rf"require{_GAP}\({_GAP}({_STRING}){_GAP}\)"
_EXPORTS: Final = rf"(?:module{_GAP}\.{_GAP})?exports"
# A slash begins a pattern where no operand has ended. Only a parser can tell after ")" or "}".
_PATTERN: Final = (
    r"(?:[(,=:\[!&|?{;+\-*%<>~^]|return|typeof|case)\s*+/(?![/*])"
    + any_number_of(r"[^/\\\[\n]++|\\.|\[" + any_number_of(r"[^\]\\\n]++|\\.") + r"\]")
    + "/"
)
_NOT_CODE: Final = f"{_STRING}|{_COMMENT}|{_PATTERN}"
_TEMPLATE_TEXT: Final = re.compile(any_number_of(r"[^`\\$]++|\\(?s:.)|\$(?!\{)"))
_IN_SUBSTITUTION: Final = re.compile(rf"[`{{}}]|{_NOT_CODE}")

_STATEMENT: Final = re.compile(
    rf"""
    (?P<template>`) | {_NOT_CODE}
    | (?<![\w$])(?=[_emOvlc])(?:
        __export(?:Star)?\(\s*require\s*\(\s*(?P<star>{_STRING})
        | (?<!\.)(?:
            {_EXPORTS}{_GAP}(?:\.{_GAP}(?P<name>{_NAME})|\[{_GAP}(?P<key>{_STRING}){_GAP}\]){_GAP}(?==)
            | Object\s*\.\s*defineProperty\s*\({_GAP}{_EXPORTS}{_GAP},{_GAP}(?P<defined>{_STRING})
            | (?P<whole>module{_GAP}\.{_GAP}exports{_GAP}=(?!=){_GAP})
            | (?:var|let|const)\s+(?P<variable>{_NAME})\s*=\s*(?:_interopRequireWildcard\()?
                require\s*\(\s*(?P<required>{_STRING})
            | Object\.keys\((?P<copied>{_NAME})\)\.forEach\(\s*function
        )
    )""",
    re.VERBOSE,
)
_MEMBER: Final = re.compile(
    rf"{_GAP}(?:\.\.\.(?:{_REQUIRE}|{_NAME})|({_NAME}|{_STRING})(?:\s*:\s*{_NAME}|(?!\s*:))){_GAP}"
)


def exported_names(finder: Finder, found: ResolvedModule, seen: set[ResolvedModule]) -> set[str]:
    """With those of the modules whose exports it passes on."""
    seen.add(found)
    names, reexports = find_exports(finder.read(found).text)
    for specifier in reexports:
        with suppress(ModuleError):  # Running the module will tell, if it gets that far.
            other = finder.for_require(from_utf16(specifier), found)
            if other and other not in seen and other.format in (None, "commonjs"):
                names |= exported_names(finder, other, seen)
    return names


def find_exports(text: str) -> tuple[set[str], list[str]]:
    """The names, and the specifiers of the modules whose exports are passed on."""
    names: set[str] = set()
    reexports: list[str] = []
    variables: dict[str, str] = {}
    position = 0
    while found := _STATEMENT.search(text, position):
        position = found.end()
        if found.lastgroup is None:
            continue
        if found["template"]:
            position = _skip_template(text, position)
        elif name := found["name"] or found["key"] or found["defined"]:
            names.add(_unquote(name))
        elif found["variable"]:
            variables[found["variable"]] = found["required"]
        elif passed_on := found["star"] or variables.get(found["copied"]):
            reexports.append(passed_on)
        elif found["whole"]:
            reexports = _read_assigned(found.string, found.end(), names)
    return names, [_unquote(specifier) for specifier in reexports]


def _read_assigned(text: str, position: int, names: set[str]) -> list[str]:
    """What follows `module.exports =`. A literal is read as far as its values are plain names."""
    if required := re.compile(_REQUIRE).match(text, position):
        return [required[1]]
    reexports = []
    separator = "{"
    while text.startswith(separator, position) and (member := _MEMBER.match(text, position + 1)):
        if member[1]:
            reexports.append(member[1])
        elif member[2]:
            names.add(_unquote(member[2]))
        separator, position = ",", member.end()
    return reexports


def _skip_template(text: str, position: int) -> int:
    """From after its first backtick to after its last."""
    opened = ["`"]
    while opened and position < len(text):
        if opened[-1] == "`":
            position = _TEMPLATE_TEXT.match(text, position).end()  # type: ignore[union-attr]
            mark = "{" if text.startswith("${", position) else "}"
            position += 2 if mark == "{" else 1
        elif found := _IN_SUBSTITUTION.search(text, position):
            mark, position = found[0], found.end()
        else:
            break
        if mark == "}":
            opened.pop()
        elif mark in ("`", "{"):
            opened.append(mark)
    return position


def _unquote(name: str) -> str:
    if name[0] not in "'\"":
        return name
    try:
        return cook(name[1:-1])[0]
    except TokenError:
        return name
