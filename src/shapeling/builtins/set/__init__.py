"""https://tc39.es/ecma262/#sec-set-objects"""

from . import algebra
from .prototype import JSSet, JSSetEntryIterator, create_set

__stops__ = "anywhere"

__all__ = ["JSSet", "JSSetEntryIterator", "algebra", "create_set"]
