"""The Python API: contexts, handles to their objects, and conversion of values."""

__stops__ = "anywhere"
__holds__ = "boundary"
