"""https://tc39.es/ecma262/#sec-abstract-operations"""

__stops__ = "anywhere"
