"""All that leans on CPython's internals. A new release of Python is checked here first."""

__stops__ = "anywhere"
