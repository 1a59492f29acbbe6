"""The Unicode Common Locale Data Repository, version 48, and the locales that it names."""

__stops__ = "anywhere"
__holds__ = "nothing"  # Its tables are the process's, and bounded.
