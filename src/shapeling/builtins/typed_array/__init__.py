"""https://tc39.es/ecma262/#sec-typedarray-objects"""

from . import callbacks, constructors, copying, encodings, prototype, searching

__all__ = ["callbacks", "constructors", "copying", "encodings", "prototype", "searching"]
