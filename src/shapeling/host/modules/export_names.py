"""The names that a CommonJS module exports, which an importer must know before it has run.

As in Node, they are found by the look of the text: https://github.com/nodejs/cjs-module-lexer
"""

from __future__ import annotations

import re
from typing import Final

from shapeling.regexp.re_patterns import any_number_of

__stops__ = "anywhere"

_NAME: Final = r"(?!\d)[\w$]++"
_STRING: Final = r"""(?:"[^"\\\n]*+"|'[^'\\\n]*+')"""
_GAP: Final = any_number_of(r"\s|//.*|/\*(?s:.*?)\*/")
_REQUIRE: Final = rf"require\s*\(\s*({_STRING})\s*\)"
_EXPORTS: Final = r"(?:module\s*\.\s*)?exports"

# Comments are skipped only at the start of a line: elsewhere it takes a parser to tell one.
_STATEMENT: Final = re.compile(
    rf"""
    \n[ \t]*+(?://.*|/\*(?s:.*?)(?:\*/|\Z))
    | (?<![\w$])(?:
        __export(?:Star)?\(\s*require\s*\(\s*(?P<star>{_STRING})
        | (?<!\.)(?:
            {_EXPORTS}\s*+(?:\.\s*(?P<name>{_NAME})|\[\s*(?P<key>{_STRING})\s*\])\s*=
            | Object\s*\.\s*defineProperty\s*\(\s*{_EXPORTS}\s*,\s*(?P<defined>{_STRING})
            | (?P<whole>module\s*\.\s*exports\s*=(?!=)\s*)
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


def find_exports(text: str) -> tuple[set[str], list[str]]:
    """The names, and the specifiers of the modules whose exports are passed on."""
    names: set[str] = set()
    reexports: list[str] = []
    variables: dict[str, str] = {}
    for found in _STATEMENT.finditer("\n" + text):
        if name := found["name"] or found["key"] or found["defined"]:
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


def _unquote(name: str) -> str:
    return name[1:-1] if name[0] in "'\"" else name
