"""https://tc39.es/ecma262/#sec-typedarray-objects"""

from . import callbacks, constructors, copying, encodings, prototype, searching

__stops__ = "anywhere"

__all__ = ["callbacks", "constructors", "copying", "encodings", "prototype", "searching"]
