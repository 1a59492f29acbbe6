"""https://tc39.es/ecma262/#sec-gettemplateobject"""

from __future__ import annotations

from typing import TYPE_CHECKING

from shapeling.objects.object import JSObject
from shapeling.objects.properties import CONSTANT, FROZEN
from shapeling.objects.values import undefined

if TYPE_CHECKING:
    from .closures import SharedFunctionInfo

__stops__ = "anywhere"


def template_object(
    shared: SharedFunctionInfo, cooked: list[str | None], raw: list[str]
) -> JSObject:
    raw_array = shared.realm.create_array(list(raw))
    raw_array.close(FROZEN)
    template = shared.realm.create_array([undefined if text is None else text for text in cooked])
    template.add_property("raw", raw_array, CONSTANT)
    template.close(FROZEN)
    return template
