"""Names that are not resolved at compile time: globals, and those under `with` or `eval`."""

__stops__ = "anywhere"
