"""Only what Js2Py's users import from here."""

from . import simplex

__all__ = ["simplex"]
