"""https://tc39.es/ecma262/#sec-array-objects"""

from . import callbacks, constructor, copying, iterator, joining, mutators, searching, sorting
from .iterator import JSArrayIterator, Kind, create_array_iterator
from .joining import join_elements
from .sorting import require_comparator, sort_natively, sort_with

__stops__ = "anywhere"

__all__ = [
    "JSArrayIterator",
    "Kind",
    "callbacks",
    "constructor",
    "copying",
    "create_array_iterator",
    "iterator",
    "join_elements",
    "joining",
    "mutators",
    "require_comparator",
    "searching",
    "sort_natively",
    "sort_with",
    "sorting",
]
