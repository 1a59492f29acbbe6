"""https://tc39.es/ecma402/#listformat-objects"""

from collections.abc import Iterator
from typing import Any, Final

from shapeling.intl.lists import format_list
from shapeling.intl.parts import Part, join
from shapeling.objects.values import ConsString, Value, undefined
from shapeling.runtime.errors.exceptions import type_error
from shapeling.runtime.errors.messages import describe
from shapeling.runtime.operations.conversions import to_string
from shapeling.runtime.operations.iteration import iterate
from shapeling.runtime.operations.long_strings import require_string_length
from shapeling.runtime.realm import Realm

from .negotiation import negotiate
from .services import WIDTHS, Service, ServiceClass, to_parts

__stops__ = "anywhere"

_LONGEST_SEPARATOR: Final = 16


class ListFormat(Service):
    constructor = "Intl.ListFormat"

    def __init__(self, realm: Realm, locales: Value, given: Value) -> None:
        negotiation, options = negotiate(realm, locales, given, self.constructor)
        self.locale = negotiation.resolved
        self.type = options.choice("type", ("conjunction", "disjunction", "unit"), "conjunction")
        self.style = options.choice("style", WIDTHS, "long")

    def format(self, items: list[str]) -> Iterator[Part]:
        return format_list(self.locale.data, self.type, self.style, items)

    def resolved_options(self) -> dict[str, Any]:
        return {"locale": self.locale.name, "type": self.type, "style": self.style}


def _string_list(realm: Realm, iterable: Value) -> list[str]:
    """https://tc39.es/ecma402/#sec-createstringlistfromiterable"""
    items: list[str] = []
    if iterable is not undefined:
        with iterate(realm, iterable) as record:
            for item in record:
                if not isinstance(item, str | ConsString):
                    raise type_error(f"Iterable yielded {describe(item)} which is not a string")
                items.append(to_string(item))
    return items


list_format = ServiceClass(ListFormat)


@list_format.method("format", length=1)
def format_(realm: Realm, this: ListFormat, iterable: Value) -> str:
    items = _string_list(realm, iterable)
    require_string_length(sum(map(len, items)) + _LONGEST_SEPARATOR * len(items))
    return join(this.format(items))


@list_format.method("formatToParts", length=1)
def format_to_parts(realm: Realm, this: ListFormat, iterable: Value) -> object:
    return to_parts(this.format(_string_list(realm, iterable)))
