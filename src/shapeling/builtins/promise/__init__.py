"""https://tc39.es/ecma262/#sec-promise-objects"""

from . import combinators, constructor, prototype

__stops__ = "anywhere"

__all__ = ["combinators", "constructor", "prototype"]
