"""https://tc39.es/ecma262/#sec-object-objects"""

from . import constructor, prototype
from .constructor import group_by
from .prototype import object_to_string

__stops__ = "anywhere"

__all__ = ["constructor", "group_by", "object_to_string", "prototype"]
