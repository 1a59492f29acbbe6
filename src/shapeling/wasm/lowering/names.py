"""The globals of generated code, which an instance binds when a function first needs them.

call3                        What a call of function 3 runs
function3, global3, table3   Those things themselves, and likewise `tag3` and `type3`
U32, I8_20, F64_8            Views of the memory, some of which start at an offset
"""

from __future__ import annotations

from typing import Literal

from shapeling.codegen.code import Code

from .operands import MEMORY

__stops__ = "anywhere"

Space = Literal["call", "function", "global", "table", "tag", "type"]


def linked(space: Space, index: int, reads: str | None = None) -> Code:
    return Code(f"{space}{index}", (reads,) if reads else (), (), "name")


def view(item: str, offset: int) -> Code:
    return Code(f"{item}_{offset}" if offset else item, (MEMORY,), (), "name")
