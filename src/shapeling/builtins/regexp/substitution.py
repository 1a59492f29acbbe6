"""https://tc39.es/ecma262/#sec-getsubstitution: what `$1` and the like mean in a replacement."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from typing import Final, NamedTuple

from shapeling.limits.quota import SIZABLE, STRING_SIZE, cache_if_short, reserve_list, reserve_text
from shapeling.objects.object import JSObject
from shapeling.objects.values import MAX_STRING_LENGTH, String, string_key, undefined
from shapeling.runtime.errors.messages import invalid_string_length
from shapeling.runtime.operations.conversions import to_string

__stops__ = "anywhere"

_BEFORE: Final = -1
_AFTER: Final = -2
_SIGNS: Final[dict[str, str | int]] = {"$$": "$", "$&": 0, "$`": _BEFORE, "$'": _AFTER}


class GroupName(NamedTuple):
    name: str


Template = tuple[str | int | GroupName, ...]
"""Literal text, the numbers of groups, `_BEFORE`, `_AFTER` and the names of groups."""


@cache_if_short(256, 1000)
def parse_template(text: str, group_count: int, has_names: bool) -> Template:
    if has_names and text.rfind("$<") > (end := text.rfind(">")):
        # Each `$<` after the last `>` would scan to the end in vain.
        head, tail = text[: end + 1], text[end + 1 :]
        return parse_template(head, group_count, True) + parse_template(tail, group_count, False)
    reserve_list(2 * text.count("$"), STRING_SIZE)
    reference = r"(\$(?:[$&`']|[0-9]{1,2}" + "|<[^>]*>" * has_names + "))"
    parts: list[str | int | GroupName] = []
    for index, token in enumerate(re.split(reference, text)):
        if index % 2 == 0:
            parts.append(token)
        elif token in _SIGNS:
            parts.append(_SIGNS[token])
        elif token[1] == "<":
            parts.append(GroupName(token[2:-1]))
        elif 1 <= int(token[1:]) <= group_count:
            parts.append(int(token[1:]))
        elif 1 <= int(token[1]) <= group_count:
            parts += int(token[1]), token[2:]
        else:
            parts.append(token)
    return tuple(part for part in parts if part != "")


@cache_if_short(256, 1000)
def template_formatter(text: str, group_count: int) -> Callable[..., str] | None:
    """A function of the match and its groups, if the template refers to nothing else."""
    fields = []
    for part in parse_template(text, group_count, False):
        if type(part) is str:
            fields.append(part.replace("{", "{{").replace("}", "}}"))
        elif type(part) is int and part >= 0:
            fields.append(f"{{{part}}}")
        else:
            return None
    return "".join(fields).format


def get_substitution(
    template: Template,
    captures: Sequence[str],
    subject: String,
    position: int,
    groups: JSObject | None = None,
) -> str:
    """`captures` begins with the whole match, and has "" for a group that took no part."""
    pieces = []
    length = 0
    for part in template:
        if type(part) is int:
            if part >= 0:
                part = captures[part]
            elif part == _BEFORE:
                part = to_string(subject)[:position]
            else:
                part = to_string(subject)[position + len(captures[0]) :]
        elif type(part) is not str:
            assert groups is not None and isinstance(part, GroupName)
            value = groups.get(string_key(part.name))
            part = "" if value is undefined else to_string(value)
        length += len(part)
        if length > MAX_STRING_LENGTH:
            raise invalid_string_length()
        pieces.append(part)
    if length > SIZABLE:
        reserve_text(length, pieces)
    return "".join(pieces)
