"""The Python under Node's modules."""

__stops__ = "anywhere"
