"""From a module's bytes to its validated structure."""

__stops__ = "anywhere"
