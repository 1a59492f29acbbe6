"""Unicode 17 data and the text algorithms built on it."""

__stops__ = "anywhere"
__holds__ = "support"
