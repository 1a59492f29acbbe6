"""The engine's own services, for the library."""

__stops__ = "anywhere"
