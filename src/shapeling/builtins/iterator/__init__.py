"""https://tc39.es/ecma262/#sec-iterator-objects"""

from . import adapters, constructor, consumers, zipping

__stops__ = "anywhere"

__all__ = ["adapters", "constructor", "consumers", "zipping"]
