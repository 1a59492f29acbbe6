"""The slow path of an object literal, and the strings of a tagged template."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from shapeling.objects import feedback as seen
from shapeling.objects.feedback import Site
from shapeling.objects.object import JSObject
from shapeling.objects.properties import CONSTANT, FROZEN
from shapeling.objects.values import Value, undefined

if TYPE_CHECKING:
    from ..functions.closures import SharedFunctionInfo

__stops__ = "anywhere"


class LiteralSite(Site):
    """One object literal, as far as its keys are known."""

    __slots__ = ("names", "realm", "spare_slots")

    def __init__(self, shared: SharedFunctionInfo, names: tuple[str, ...], spare: int) -> None:
        super().__init__(shared.feedback)
        self.realm = shared.realm
        self.names = names
        self.spare_slots = spare

    def create(self, values: Sequence[Value]) -> JSObject:
        self.record(seen.OBJECT)
        return self.realm.create_literal(self.names, values, self.spare_slots)


def template_object(
    shared: SharedFunctionInfo, cooked: list[str | None], raw: list[str]
) -> JSObject:
    """https://tc39.es/ecma262/#sec-gettemplateobject"""
    raw_array = shared.realm.create_array(list(raw))
    raw_array.close(FROZEN)
    template = shared.realm.create_array([undefined if text is None else text for text in cooked])
    template.add_property("raw", raw_array, CONSTANT)
    template.close(FROZEN)
    return template
