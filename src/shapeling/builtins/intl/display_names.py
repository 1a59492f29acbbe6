"""https://tc39.es/ecma402/#intl-displaynames-objects"""

from collections.abc import Callable
from typing import Any, Final

from shapeling.cldr.canonical import canonical_keyword, canonical_tag
from shapeling.cldr.tags import REGION, SCRIPT, TYPE, matches
from shapeling.intl import display_names as names
from shapeling.objects.values import Value
from shapeling.runtime.errors.exceptions import range_error, type_error
from shapeling.runtime.operations.conversions import to_string
from shapeling.runtime.realm import Realm

from .negotiation import negotiate
from .services import WIDTHS, Service, ServiceClass

__stops__ = "anywhere"

# For the simpler types: the form of a code, its usual case, and what finds its name.
_CODES: Final[dict[str, tuple[str, Callable[[str], str], Callable[[Any, str], str | None]]]] = {
    "region": (REGION, str.upper, names.DisplayNames.region),
    "script": (SCRIPT, str.title, names.DisplayNames.script),
    "currency": ("[a-z]{3}", str.upper, names.DisplayNames.currency),
    "calendar": (
        TYPE,
        str.lower,
        lambda source, code: source.calendar(canonical_keyword("ca", code)),
    ),
}


class DisplayNames(Service):
    constructor = "Intl.DisplayNames"

    def __init__(self, realm: Realm, locales: Value, given: Value) -> None:
        negotiation, options = negotiate(realm, locales, given, self.constructor)
        self.locale = negotiation.resolved
        self.names = names.DisplayNames(self.locale.data, options.choice("style", WIDTHS, "long"))
        self.type = options.choice("type", ("language", *_CODES, "dateTimeField"), "")
        if not self.type:
            raise type_error(f"The option type is required for {self.constructor}")
        self.fallback = options.choice("fallback", ("code", "none"), "code")
        display = options.choice("languageDisplay", ("dialect", "standard"), "dialect")
        self.language_display = display if self.type == "language" else None

    def resolved_options(self) -> dict[str, Any]:
        return {
            "locale": self.locale.name,
            "style": self.names.style,
            "type": self.type,
            "fallback": self.fallback,
            "languageDisplay": self.language_display,
        }


display_names = ServiceClass(DisplayNames, length=2)


@display_names.method("of", length=1)
def of(realm: Realm, this: DisplayNames, value: Value) -> str | None:
    code, shows_codes = to_string(value), this.fallback == "code"
    if this.type == "language":
        tag = canonical_tag(code)
        if tag and not any(tag[4:]):
            return this.names.language(tag, this.language_display == "dialect", shows_codes)
    elif this.type == "dateTimeField":
        if code in names.DATE_TIME_FIELDS:
            return this.names.date_time_field(code)
    else:
        form, recase, name_of = _CODES[this.type]
        if matches(form, code):
            return name_of(this.names, recase(code)) or (recase(code) if shows_codes else None)
    raise range_error(f"Invalid {this.type} code : {code}")
