"""The names in generated code. An instance binds a global when a function first needs it.

v3                           Local 3
call3                        What a call of function 3 runs
function3, global3, table3   Those things themselves, and likewise `tag3` and `type3`
U32, I8_20, F64_8            Views of the memory, some of which start at an offset
"""

from __future__ import annotations

from functools import lru_cache
from typing import Literal

from shapeling.codegen.code import Code, local

from .operands import MEMORY

__stops__ = "anywhere"

Space = Literal["call", "function", "global", "table", "tag", "type"]


@lru_cache(1024)
def local_variable(index: int) -> Code:
    return local(f"v{index}")


@lru_cache(1024)
def linked(space: Space, index: int, reads: str | None = None) -> Code:
    return Code(f"{space}{index}", (reads,) if reads else (), (), "name")


@lru_cache(1024)
def view(kind: str, size: int, offset: int) -> Code:
    """`kind` is "U", "I" or "F"."""
    item = f"{kind}{8 * size}"
    return Code(f"{item}_{offset}" if offset else item, (MEMORY,), (), "name")
