"""How a run ended, if it did not just finish. Its report is then of a part of the program."""

from __future__ import annotations

from typing import NamedTuple

from shapeling.objects.values import ConsString, Value
from shapeling.runtime.errors.call_sites import CallSite
from shapeling.runtime.errors.error_objects import JSErrorObject
from shapeling.runtime.errors.messages import constructor_name, describe, get_data_property

__stops__ = "anywhere"


class Ending(NamedTuple):
    outcome: str  # It follows "The run".
    message: str = ""  # This may hold run-time values.
    site: CallSite | None = None


def ending_by_throw(thrown: Value) -> Ending:
    if not isinstance(thrown, JSErrorObject):
        return Ending("ended with an uncaught exception", describe(thrown))
    message = get_data_property(thrown, "message")
    own = (each for each in thrown.call_sites if each.shared and not each.shared.is_library)
    return Ending(
        f"ended with an uncaught {constructor_name(thrown)}",
        describe(message) if isinstance(message, str | ConsString) else "",
        next(own, None),
    )
