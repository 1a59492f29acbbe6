"""Built-ins know nothing of V8's model, so under inspection some are wrapped in its rules."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from shapeling.objects.function import CallBehavior
from shapeling.runtime.realm import Realm

__stops__ = "anywhere"


def wrap_builtin(realm: Realm, name: str, wrapper: Callable[[CallBehavior], CallBehavior]) -> None:
    function: Any = realm.intrinsics[name]
    function.call = wrapper(function.call)
