"""A context whose object model can be looked at."""

from __future__ import annotations

from typing import Any

import shapeling
from shapeling.compiler import Compiler
from shapeling.objects.observer import Observer
from shapeling.runtime.realm import Realm

from .natives import install_natives
from .v8_model.recording import RecordingCompiler
from .v8_model.tracking import start_tracking

__stops__ = "anywhere"


class Context(shapeling.Context):
    """Like `shapeling.Context`, but slower: it tracks all that V8's maps do, records inline
    caches, and lets scripts call natives such as `%HasFastProperties(o)`.

    An `observer` hears of each new map, and of each fall into dictionary mode.
    """

    def __init__(self, *, observer: Observer | None = None, **options: Any) -> None:
        if not isinstance(observer, Observer | None):
            raise TypeError(f"observer must be an Observer, not {type(observer).__name__}")
        self._observer = observer
        super().__init__(**options)

    def _create_compiler(self, **options: Any) -> Compiler:
        return RecordingCompiler(natives=True, **options)

    def _prepare_realm(self, realm: Realm) -> None:
        super()._prepare_realm(realm)
        start_tracking(realm)
        install_natives(realm)
        realm.heap.observer = self._observer
