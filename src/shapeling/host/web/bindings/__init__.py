"""The Python under the web's globals."""

__stops__ = "anywhere"
