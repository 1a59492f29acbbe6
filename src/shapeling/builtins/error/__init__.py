"""https://tc39.es/ecma262/#sec-error-objects"""

from . import call_sites, constructors

__stops__ = "anywhere"

__all__ = ["call_sites", "constructors"]
