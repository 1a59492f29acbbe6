"""https://url.spec.whatwg.org/#url-class, over the parser in pywhatwgurl."""

from __future__ import annotations

import re
from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING, Final

from shapeling.objects.function import JSCallable
from shapeling.objects.object import JSObject
from shapeling.objects.properties import NONE
from shapeling.objects.values import Value, null, undefined
from shapeling.runtime.errors.error_objects import create_error
from shapeling.runtime.errors.exceptions import Throw
from shapeling.runtime.functions.function_objects import Builtin
from shapeling.unicode.utf16 import to_utf16

from ..errors import missing_arguments
from ..text import to_scalar_values
from . import search_params
from .interfaces import Interface, PlatformObject, forward_to_library

if TYPE_CHECKING:
    from pywhatwgurl import URL

    from shapeling.runtime.realm import Realm

__stops__ = "anywhere"

_ATTRIBUTES: Final = (
    "href origin protocol username password host hostname port pathname search searchParams hash"
)
_LEADING_ZEROS: Final = re.compile(r"^((?:[^:/]*+:)?[/\\]*+[^/\\?#]*:)0+(?=\d{1,5}(?:[/\\?#]|$))")


class JSURL(PlatformObject):
    __slots__ = ("params", "parsed")
    has_stringifier = True

    params: search_params.JSSearchParams
    parsed: URL

    def shown(self) -> tuple[None, Sequence[str]]:
        return None, _ATTRIBUTES.split()

    def current(self) -> URL:
        """The parsed URL, with any change that was made through `searchParams`."""
        if self.params.is_changed:
            self.parsed = _changed(self.parsed, "search", self.params.serialize())
            self.params.is_changed = False
        return self.parsed


def _changed(parsed: URL, name: str, text: str) -> URL:
    """A copy, since a stop may land in the parser."""
    copy = type(parsed)(parsed.href)
    setattr(copy, name, text)
    return copy


interface = Interface("URL", 1, JSURL)


def _parse(realm: Realm, url: Value | None, base: Value) -> tuple[URL | None, dict[str, str]]:
    """The URL if it is valid, and the arguments as text."""
    from pywhatwgurl import URL  # Scripts that only test for the global need not wait for it.

    if url is None:
        raise missing_arguments(realm, "url")
    given = {"input": to_scalar_values(url)}
    if base is not undefined:
        given["base"] = to_scalar_values(base)
    return URL.parse(*given.values()) or URL.parse(*map(_with_short_port, given.values())), given


def _with_short_port(url: str) -> str:
    """The parser takes a port with `int`, which refuses thousands of digits, even of zeros."""
    return _LEADING_ZEROS.sub(r"\1", url)


def _invalid_url(realm: Realm, given: dict[str, str]) -> Throw:
    """Unlike most of Node's errors, it does not show its code in its text."""
    error = create_error(realm, "TypeError", "Invalid URL")
    for name, text in {"code": "ERR_INVALID_URL", **given}.items():
        error.create_data_property(name, to_utf16(text))
    return Throw(error)


def _create(realm: Realm, origin: Realm | JSCallable, parsed: URL) -> JSURL:
    url = interface.new(origin)
    url.parsed = parsed
    url.params = search_params.interface.new(realm)
    url.params.parse(parsed.search)
    return url


@interface.constructor.construct
def construct_url(
    callee: Builtin,
    new_target: JSCallable,
    url: Value | None = None,
    base: Value = undefined,
    *_: Value,
) -> JSObject:
    parsed, given = _parse(callee.realm, url, base)
    if parsed is None:
        raise _invalid_url(callee.realm, given)
    return _create(callee.realm, new_target, parsed)


for _name in ("createObjectURL", "revokeObjectURL"):
    interface.constructor.method(_name, 1, NONE)(forward_to_library("web/object_urls", _name))


@interface.constructor.method("canParse", length=1, attributes=NONE)
def can_parse(
    callee: Builtin, this: Value, url: Value | None = None, base: Value = undefined, *_: Value
) -> Value:
    return _parse(callee.realm, url, base)[0] is not None


@interface.constructor.method("parse", length=1, attributes=NONE)
def parse(
    callee: Builtin, this: Value, url: Value | None = None, base: Value = undefined, *_: Value
) -> Value:
    parsed = _parse(callee.realm, url, base)[0]
    return null if parsed is None else _create(callee.realm, callee.realm, parsed)


@interface.method("toJSON", length=0)
@interface.method("toString", length=0)
def stringify(callee: Builtin, this: Value, *_: Value) -> Value:
    return interface.receiver(callee, this).current().href


def _get(name: str, url: JSURL) -> Value:
    return url.params if name == "searchParams" else getattr(url.current(), name)


def _set(name: str, callee: Builtin, this: Value, value: Value = undefined, *_: Value) -> Value:
    url, text = interface.receiver(callee, this), to_scalar_values(value)
    try:
        shortened = re.sub(r"^0+(?=\d)", "", text) if name == "port" else text
        url.parsed = _changed(url.current(), name, shortened)
    except ValueError:
        if name == "href":  # The others ignore what they cannot take.
            raise _invalid_url(callee.realm, {"input": text}) from None
    if name in ("href", "search"):
        url.params.parse(url.parsed.search)
    return undefined


for _name in _ATTRIBUTES.split():
    interface.attribute(_name, partial(_get, _name))
    if _name not in ("origin", "searchParams"):
        interface.setter(_name)(partial(_set, _name))
