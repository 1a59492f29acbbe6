"""Language tags: https://unicode.org/reports/tr35/#Unicode_locale_identifier"""

from __future__ import annotations

import re
from collections.abc import Iterable
from typing import Final, NamedTuple

__stops__ = "anywhere"

# Far above any real tag's. It bounds the work of all that takes one.
MAX_TAG_LENGTH: Final = 1000

LANGUAGE: Final = "[a-z]{2,3}|[a-z]{5,8}"
SCRIPT: Final = "[a-z]{4}"
REGION: Final = "[a-z]{2}|[0-9]{3}"
VARIANT: Final = "[a-z0-9]{5,8}|[0-9][a-z0-9]{3}"
TYPE: Final = "[a-z0-9]{3,8}(?:-[a-z0-9]{3,8})*"

_LANGUAGE_ID: Final = f"({LANGUAGE})(?:-({SCRIPT}))?(?:-({REGION}))?((?:-(?:{VARIANT}))*)"
_UNICODE_EXTENSION: Final = "(?:-[a-z0-9]{3,8}|-[a-z0-9][a-z])+"
_TRANSFORMED_EXTENSION: Final = (
    f"(?=-)(?:-(?P<language>{_LANGUAGE_ID}))?(?P<fields>(?:-[a-z][0-9]-{TYPE})*)"
)


class Tag(NamedTuple):
    language: str
    script: str = ""
    region: str = ""
    variants: tuple[str, ...] = ()
    attributes: tuple[str, ...] = ()  # Of the -u- extension, like the keywords.
    keywords: tuple[tuple[str, str], ...] = ()
    extensions: tuple[str, ...] = ()  # The others, each with its letter.

    @property
    def base_name(self) -> str:
        return "-".join(filter(None, (self.language, self.script, self.region, *self.variants)))

    def keyword(self, key: str) -> str | None:
        return dict(self.keywords).get(key)

    def __str__(self) -> str:
        subtags = [*self.attributes, *(each for pair in self.keywords for each in pair if each)]
        extensions = [*self.extensions, *["-".join(["u", *subtags])] * bool(subtags)]
        extensions.sort(key=lambda each: (each[0] == "x", each[0]))
        return "-".join([self.base_name, *extensions])


def matches(pattern: str, text: str) -> bool:
    """Whether the text, in any case, is one of the parts of a tag."""
    is_plain = len(text) <= MAX_TAG_LENGTH and text.isascii()
    return is_plain and re.fullmatch(pattern, text.lower()) is not None


def parse_tag(text: str) -> Tag | None:
    """None unless https://tc39.es/ecma402/#sec-iswellformedlanguagetag"""
    if not matches("[a-z0-9]{1,8}(?:-[a-z0-9]{1,8})*", text):
        return None
    public, has_private, private = f"{text.lower()}-".partition("-x-")
    head, *pieces = re.split("-([a-z0-9])(?=-|$)", public.removesuffix("-"))
    extensions = dict(zip(pieces[::2], pieces[1::2], strict=True))
    tag = _parse_language_id(head)
    if tag is None or 2 * len(extensions) != len(pieces) or (has_private and not private):
        return None
    if not all(_is_extension(*each) for each in extensions.items()):
        return None
    attributes, keywords = split_fields(extensions.pop("u", ""))
    others = [letter + rest for letter, rest in extensions.items()]
    return tag._replace(
        attributes=tuple(dict.fromkeys(attributes)),
        keywords=tuple(keywords.items()),
        extensions=(*others, *[f"x-{private[:-1]}"] * bool(private)),
    )


def _parse_language_id(text: str) -> Tag | None:
    match = re.fullmatch(_LANGUAGE_ID, text)
    if match is None:
        return None
    language, script, region, rest = match.groups("")
    variants = tuple(rest.split("-")[1:])
    return (
        Tag(language, script.title(), region.upper(), variants) if are_distinct(variants) else None
    )


def are_distinct(subtags: Iterable[str]) -> bool:
    listed = list(subtags)
    return len(set(listed)) == len(listed)


def _is_extension(letter: str, rest: str) -> bool:
    if letter == "t":
        return split_transformed(rest) is not None
    return bool(re.fullmatch(_UNICODE_EXTENSION, rest) if letter == "u" else rest)


def split_transformed(rest: str) -> tuple[Tag | None, dict[str, str]] | None:
    """The language and the fields of a -t- extension, if it is well formed."""
    match = re.fullmatch(_TRANSFORMED_EXTENSION, rest)
    if match is None:
        return None
    language = _parse_language_id(match["language"] or "")
    return (
        None if match["language"] and not language else (language, split_fields(match["fields"])[1])
    )


def split_fields(rest: str) -> tuple[list[str], dict[str, str]]:
    """What comes before any key of two characters, and the first value of each key."""
    leading, *pieces = re.split("-([a-z0-9]{2})(?=-|$)", rest)
    fields: dict[str, str] = {}
    for key, value in zip(pieces[::2], pieces[1::2], strict=True):
        fields.setdefault(key, value[1:])
    return leading.split("-")[1:], fields
