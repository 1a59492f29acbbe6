"""https://tc39.es/ecma262/#sec-set-objects"""

from . import algebra
from .prototype import JSSet, create_set

__all__ = ["JSSet", "algebra", "create_set"]
