"""https://tc39.es/ecma262/#sec-object-objects"""

from . import constructor, prototype

__all__ = ["constructor", "prototype"]
