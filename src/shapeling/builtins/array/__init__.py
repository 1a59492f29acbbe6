"""https://tc39.es/ecma262/#sec-array-objects"""

from . import callbacks, constructor, copying, iterator, joining, mutators, searching, sorting

__all__ = [
    "callbacks",
    "constructor",
    "copying",
    "iterator",
    "joining",
    "mutators",
    "searching",
    "sorting",
]
