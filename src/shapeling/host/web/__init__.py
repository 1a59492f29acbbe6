"""The web's globals: those in Python here, and those in JavaScript in `lib/`."""

__stops__ = "anywhere"
