"""What kind of host the context is."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ...bindings import Binding
from ...process import Process

if TYPE_CHECKING:
    from shapeling.runtime.realm import Realm

__stops__ = "anywhere"

binding = Binding()


@binding.function
def has_node(realm: Realm) -> bool:
    return Process in realm.data
