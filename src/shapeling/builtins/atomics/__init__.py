"""https://tc39.es/ecma262/#sec-atomics-object"""

from . import operations, waiting

__stops__ = "anywhere"

__all__ = ["operations", "waiting"]
