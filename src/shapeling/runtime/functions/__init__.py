"""Function objects, closures and classes."""

__stops__ = "anywhere"
