"""The options objects of Intl and Temporal: https://tc39.es/ecma402/#sec-getoption"""

from __future__ import annotations

from collections.abc import Collection
from typing import TypeVar

from shapeling.objects.object import JSObject
from shapeling.objects.values import Value, null, undefined
from shapeling.runtime.errors.exceptions import range_error, type_error
from shapeling.runtime.errors.messages import called_on_nullish, quote
from shapeling.runtime.operations.conversions import to_boolean, to_number, to_object, to_string
from shapeling.runtime.realm import Realm

__stops__ = "anywhere"

T = TypeVar("T")


class Options:
    """Reads and checks one option at a time, since a script can see the order."""

    __slots__ = ("owner", "source")

    def __init__(self, value: Value, owner: str) -> None:
        """GetOptionsObject. Errors name the `owner`."""
        if value is not undefined and not isinstance(value, JSObject):
            raise type_error(f"The options of {owner} must be an object, not {quote(value)}")
        self.source = value if isinstance(value, JSObject) else None
        self.owner = owner

    @staticmethod
    def coerce(realm: Realm, value: Value, owner: str) -> Options:
        """CoerceOptionsToObject, for the older functions."""
        if value is null:
            raise called_on_nullish(owner)
        return Options(value if value is undefined else to_object(realm, value), owner)

    def get(self, name: str) -> Value:
        return undefined if self.source is None else self.source.get(name)

    def string(self, name: str) -> str | None:
        value = self.get(name)
        return None if value is undefined else to_string(value)

    def boolean(self, name: str) -> bool | None:
        value = self.get(name)
        return None if value is undefined else to_boolean(value)

    def choice(self, name: str, allowed: Collection[str], default: T) -> str | T:
        if self.source is None or (value := self.source.get(name)) is undefined:
            return default
        text = to_string(value)
        if text not in allowed:
            raise self.out_of_range(name, text)
        return text

    def integer(self, name: str, low: int, high: int, default: T) -> int | T:
        return default_number_option(name, self.get(name), low, high, default)

    def out_of_range(self, name: str, value: object) -> Exception:
        return range_error(f"Value {value} out of range for {self.owner} options property {name}")


def default_number_option(name: str, value: Value, low: int, high: int, default: T) -> int | T:
    """https://tc39.es/ecma402/#sec-defaultnumberoption"""
    if value is undefined:
        return default
    number = to_number(value)
    if not low <= number <= high:
        raise range_error(f"{name} value is out of range.")
    return int(number)
