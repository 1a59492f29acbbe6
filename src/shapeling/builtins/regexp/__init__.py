"""https://tc39.es/ecma262/#sec-regexp-regular-expression-objects"""

from . import constructor, legacy, matching, prototype, replacing

__all__ = ["constructor", "legacy", "matching", "prototype", "replacing"]
