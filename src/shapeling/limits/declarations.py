"""What a module says of itself, for the code that walks the heap or the stack.

That code never goes by a module's name or path, so a file can move and be treated as before.
Besides `__stops__`, which `stops` describes, there are two declarations. A module that leaves one
out has its package's.

`__holds__` says whose data the module's objects and locals hold:

    "values"    A script's values. The memory limit counts them, and a heap snapshot shows them.
    "support"   What else is kept for a script, such as trees and patterns. It is only counted.
    "boundary"  Its objects are counted, but not its locals, which hold the host's arguments.
    "nothing"   Nothing that is a script's. This goes for all code but the engine's, too.

`__explained__ = False` says that the objects which the module makes are the engine setting itself
up, so `explain` does not lay them to the script that was running.
"""

from __future__ import annotations

import sys
from collections.abc import Mapping
from typing import Any, Literal

__stops__ = "anywhere"

Holding = Literal["values", "support", "boundary", "nothing"]


def is_the_engines(namespace: Mapping[str, object]) -> bool:
    """Whether these are the globals of one of the engine's modules, or of generated code."""
    return "__stops__" in namespace


def holding(module: object) -> Holding:
    """The `__holds__` of the module with this name, such as the `__module__` of a class."""
    return _declared(module, "__holds__", "nothing")  # type: ignore[no-any-return]


def is_explained(module: object) -> bool:
    return bool(_declared(module, "__explained__", True))


def _declared(module: object, key: str, default: object) -> Any:
    name = module if type(module) is str else ""
    while name:
        found = sys.modules.get(name)
        # Any other kind of module may run the host's code when it is looked at.
        if type(found) is type(sys) and is_the_engines(names := vars(found)) and key in names:
            return names[key]
        name = name.rpartition(".")[0]
    return default
