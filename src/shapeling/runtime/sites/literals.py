"""The slow paths of an object literal."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from shapeling.objects import feedback as seen
from shapeling.objects.elements import normalize_elements
from shapeling.objects.feedback import Site
from shapeling.objects.modes import normalize_properties
from shapeling.objects.object import JSObject
from shapeling.objects.observer import Rule
from shapeling.objects.values import Value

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


def make_slow(created: JSObject, rule_name: str) -> None:
    """For a literal that V8 would not give fast properties, or fast elements."""
    rule = Rule[rule_name]
    (normalize_elements if rule.concerns_elements else normalize_properties)(created, rule=rule)
