"""The inspector that the console uses."""

from __future__ import annotations

from typing import TYPE_CHECKING

from shapeling.objects.values import MAX_STRING_LENGTH, Value
from shapeling.runtime.errors.messages import invalid_string_length

from ...bindings import Binding, Units
from ...formatting import Options, inspect_with
from ...formatting.layout import without_escapes
from ...formatting.specifiers import format_arguments

if TYPE_CHECKING:
    from shapeling.runtime.realm import Realm

__stops__ = "anywhere"

binding = Binding()


@binding.function
def default_options(realm: Realm) -> Value:
    """The object that the realm's inspections go by."""
    return Options.defaults_of(realm)


@binding.function
def inspect(realm: Realm, value: Value, options: Value) -> Units:
    text = inspect_with(value, Options.of(realm, options))
    if len(text) > MAX_STRING_LENGTH:
        raise invalid_string_length()
    return text


@binding.function
def format_values(realm: Realm, values: list[Value], options: Value) -> Units:
    return format_arguments(realm, values, options)


@binding.function
def strip_escapes(text: Units) -> Units:
    return without_escapes(text)
