"""Only what Js2Py's users import from here."""

from . import simplex
from .simplex import JsException

__stops__ = "in calls"

__all__ = ["JsException", "simplex"]
