"""The recording compile: no fast paths, and an inline cache in every load, store and call slot."""

from __future__ import annotations

from typing import Any

from shapeling.compiler import Compiler
from shapeling.objects.feedback import site_offset
from shapeling.runtime.functions.closures import Entry, SharedFunctionInfo

from .recorders import RECORDERS

__stops__ = "anywhere"


class RecordingCompiler(Compiler):
    """A compiler whose code records every access.

    Baseline code sends each access through its slot, so only the slots need replacing.
    """

    def __init__(self, **options: Any) -> None:
        super().__init__("baseline", **options)

    def compile(self, shared: SharedFunctionInfo, entry: Entry) -> None:
        super().compile(shared, entry)
        if shared.is_library:
            return
        vector = shared.feedback
        vector.on_hot = lambda: None
        for name, site in vector.slots.items():
            if type(site) in RECORDERS:
                recorder = RECORDERS[type(site)](shared, site_offset(name), site)
                vector.slots[name] = shared.namespace[name] = recorder
