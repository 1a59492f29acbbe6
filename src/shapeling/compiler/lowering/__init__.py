"""Templates that turn one function's syntax tree into Python, in one pass."""

__stops__ = "anywhere"
