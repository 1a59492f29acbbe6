"""Makes the library's errors as the engine's own are made."""

from __future__ import annotations

from typing import TYPE_CHECKING

from shapeling.objects.values import Value

from ... import errors
from ...bindings import Binding, Units
from ...formatting import inspect_value

if TYPE_CHECKING:
    from shapeling.runtime.realm import Realm

__stops__ = "anywhere"

binding = Binding()


@binding.function
def create_error(realm: Realm, kind: str, code: str, message: Units) -> Value:
    return errors.coded_error(realm, kind, code, message).value


@binding.function
def describe_received(value: Value) -> Units:
    return errors.describe_received(value)


@binding.function
def show(value: Value) -> str:
    return inspect_value(value, custom=True)
