"""Objects with internal methods of their own, and the buffers behind typed arrays."""

__stops__ = "anywhere"
