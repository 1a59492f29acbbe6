"""https://webassembly.github.io/spec/core/exec/runtime.html#global-instances"""

from __future__ import annotations

from typing import Any

from ..binary.types import GlobalType

__stops__ = "anywhere"


class Global:
    __slots__ = ("type", "value", "wrapper")

    def __init__(self, type: GlobalType, value: Any) -> None:
        self.type = type
        self.value = value
        self.wrapper: Any = None
