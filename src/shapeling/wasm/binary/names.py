"""https://webassembly.github.io/spec/core/appendix/custom.html#name-section"""

from __future__ import annotations

from typing import Final, NamedTuple

from ..errors import CompileError
from .module import Module
from .reader import Reader

__stops__ = "anywhere"

_MODULE_NAME: Final = 0
_FUNCTION_NAMES: Final = 1


class Names(NamedTuple):
    module: str
    functions: dict[int, str]


def read_names(module: Module) -> Names:
    """A fault in a custom section is no error, so it gives the names up to the first."""
    own, functions = "", {}
    section = next((each for each in module.custom_sections if each.name == "name"), None)
    reader = Reader(module.data, *(section[1:] if section else (0, 0)))
    try:
        while not reader.is_at_end:
            kind, part = reader.byte(), reader.sized_part()
            if kind == _MODULE_NAME:
                own = part.name()
            elif kind == _FUNCTION_NAMES:
                for _ in range(part.u32()):
                    index = part.u32()
                    functions[index] = part.name()
    except CompileError:
        pass
    return Names(own, functions)
