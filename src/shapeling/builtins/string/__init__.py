"""https://tc39.es/ecma262/#sec-string-objects"""

from . import constructor, html, iterator, locale, patterns, prototype

__stops__ = "anywhere"

__all__ = ["constructor", "html", "iterator", "locale", "patterns", "prototype"]
