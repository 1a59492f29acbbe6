"""https://tc39.es/ecma402/#locale-and-parameter-negotiation"""

from collections.abc import Container, Sequence
from typing import NamedTuple

from shapeling.cldr.canonical import canonical_keyword, canonical_tag
from shapeling.cldr.locales import DEFAULT_LOCALE, best_available, data_locale
from shapeling.cldr.tags import TYPE, Tag, matches
from shapeling.intl.numbers.systems import default_numbering_system, numbering_systems
from shapeling.objects.object import JSObject
from shapeling.objects.values import ConsString, Value, index_key, undefined
from shapeling.runtime.errors.exceptions import range_error, type_error
from shapeling.runtime.operations.conversions import to_object, to_string
from shapeling.runtime.operations.objects import get_if_present, length_of_array_like
from shapeling.runtime.realm import Realm

from ..classes import Slots, slots_of
from ..options import Options

__stops__ = "anywhere"


class Locale(Slots):
    __slots__ = ("tag",)
    constructor = "Intl.Locale"

    def __init__(self, tag: Tag) -> None:
        self.tag = tag


def to_tag(value: Value) -> Tag:
    if isinstance(slots := slots_of(value), Locale):
        return slots.tag
    if not isinstance(value, str | ConsString | JSObject):
        raise type_error("Language ID should be string or object.")
    text = to_string(value)
    tag = canonical_tag(text)
    if tag is None:
        raise range_error(f"Invalid language tag: {text}")
    return tag


def canonicalize_locale_list(realm: Realm, locales: Value) -> list[Tag]:
    """https://tc39.es/ecma402/#sec-canonicalizelocalelist"""
    if locales is undefined:
        return []
    if isinstance(locales, str | ConsString) or isinstance(slots_of(locales), Locale):
        return [to_tag(locales)]
    source = to_object(realm, locales)
    tags: dict[Tag, None] = {}
    for index in range(length_of_array_like(source)):
        if (value := get_if_present(source, index_key(index))) is not None:
            tags[to_tag(value)] = None
    return list(tags)


def default_tag(realm: Realm) -> Tag:
    tag = canonical_tag(realm.agent.locale)
    assert tag
    return tag


def read_matcher(options: Options) -> None:
    """Both of them are "lookup" here."""
    options.choice("localeMatcher", ("lookup", "best fit"), None)


def read_type(options: Options, name: str) -> str | None:
    """An option that could be the value of a keyword in a tag."""
    return check_type(name, options.string(name))


def check_type(name: str, value: str | None) -> str | None:
    if value is not None and not matches(TYPE, value):
        raise range_error(f"Invalid {name} : {value}")
    return value


class Resolved(NamedTuple):
    name: str  # As `resolvedOptions` gives it.
    data: str  # The locale whose data is used.


class Negotiation:
    """https://tc39.es/ecma402/#sec-resolvelocale, one keyword at a time."""

    def __init__(self, realm: Realm, requested: Sequence[Tag], options: Options) -> None:
        read_matcher(options)
        self.requested, available = Tag("und"), DEFAULT_LOCALE
        for tag in (*requested, default_tag(realm)):
            if found := best_available(tag):
                self.requested, available = tag, found
                break
        self._available = available
        self._keywords: dict[str, str] = {}
        self.data = data_locale(available)

    def choose(self, key: str, option: str | None, supported: Container[str]) -> str | None:
        """The option's value, or else the tag's. None if neither is supported."""
        keyword = self.requested.keyword(key)
        in_tag = (
            None if keyword is None or (keyword or "true") not in supported else keyword or "true"
        )
        if option is not None:
            option = canonical_keyword(key, option) or "true"
            if option != in_tag and option in supported:
                return option
        if in_tag is not None:
            self._keywords[key] = keyword or ""
        return in_tag

    def numbering_system(self, option: str | None) -> str:
        return self.choose("nu", option, numbering_systems()) or default_numbering_system(self.data)

    @property
    def resolved(self) -> Resolved:
        if not self._keywords:
            return Resolved(self._available, self.data)
        tag = Tag(self._available, keywords=tuple(sorted(self._keywords.items())))
        return Resolved(str(tag), self.data)


def negotiate(
    realm: Realm, locales: Value, options: Value, owner: str, coerces: bool = False
) -> tuple[Negotiation, Options]:
    """The start of https://tc39.es/ecma402/#sec-resolveoptions"""
    requested = canonicalize_locale_list(realm, locales)
    reader = Options.coerce(realm, options, owner) if coerces else Options(options, owner)
    return Negotiation(realm, requested, reader), reader
