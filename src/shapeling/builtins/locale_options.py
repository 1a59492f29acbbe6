"""The arguments of `toLocaleString`. Every locale resolves to en-US, the only one there is."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any

from shapeling.objects.values import ConsString, Value, null, undefined
from shapeling.regexp.re_patterns import any_number_of
from shapeling.runtime.errors.exceptions import range_error, type_error
from shapeling.runtime.operations.conversions import to_boolean, to_number, to_object, to_string

if TYPE_CHECKING:
    from shapeling.runtime.realm import Realm

__stops__ = "anywhere"

_LANGUAGE_TAG = "(?:[A-Za-z]{2,3}|[A-Za-z]{5,8})" + any_number_of("-[A-Za-z0-9]{1,8}")
_BAD_LOCALE = "Incorrect locale information provided"


class LocaleOptions:
    """Reads and checks options. Each method gives None for one that is absent."""

    def __init__(self, realm: Realm, method: str, locales: Value, options: Value) -> None:
        if locales is null:
            raise type_error(_BAD_LOCALE)
        is_string = isinstance(locales, str | ConsString)
        if is_string and not re.fullmatch(_LANGUAGE_TAG, to_string(locales)):
            raise range_error(_BAD_LOCALE)
        self._method = method
        self._source = None if options is undefined else to_object(realm, options)

    def string(self, name: str) -> str | None:
        value = self._get(name)
        return None if value is undefined else to_string(value)

    def boolean(self, name: str) -> bool | None:
        value = self._get(name)
        return None if value is undefined else to_boolean(value)

    def integer(self, name: str, low: int, high: int) -> int | None:
        value = self._get(name)
        if value is undefined:
            return None
        number = to_number(value)
        if not low <= number <= high:
            raise range_error(f"{name} value is out of range.")
        return int(number)

    def choices(self, allowed: Mapping[str, Sequence[str]]) -> dict[str, str]:
        """Those of the options in `allowed` that are present."""
        chosen = {}
        for name, values in allowed.items():
            value = self.string(name)
            if value is None:
                continue
            if value not in values:
                raise range_error(
                    f"Value {value} out of range for {self._method} options property {name}"
                )
            chosen[name] = value
        return chosen

    def _get(self, name: str) -> Value:
        return undefined if self._source is None else self._source.get(name)


def format_number(x: int | float, options: LocaleOptions) -> str:
    """https://tc39.es/ecma402/#sup-number.prototype.tolocalestring"""
    from shapeling.numeric.locale import OPTION_VALUES, NumberFormat

    settings: dict[str, Any] = options.choices(OPTION_VALUES)
    currency = options.string("currency")
    if currency is not None:
        if not re.fullmatch("[A-Za-z]{3}", currency):
            raise range_error(f"Invalid currency code : {currency}")
        settings["currency"] = currency.upper()
    elif settings.get("style") == "currency":
        raise type_error("Currency code is required with currency style.")
    settings["minimumIntegerDigits"] = options.integer("minimumIntegerDigits", 1, 21) or 1
    for kind, low, high in (("FractionDigits", 0, 100), ("SignificantDigits", 1, 21)):
        least = settings[f"minimum{kind}"] = options.integer(f"minimum{kind}", low, high)
        settings[f"maximum{kind}"] = options.integer(f"maximum{kind}", least or low, high)
    settings["useGrouping"] = options.boolean("useGrouping")
    return NumberFormat(**{_snake_case(name): each for name, each in settings.items()}).format(x)


def _snake_case(name: str) -> str:
    return re.sub("(?=[A-Z])", "_", name).lower()
