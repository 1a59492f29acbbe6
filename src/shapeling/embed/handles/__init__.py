"""Live views of JavaScript objects. Reading or writing one reads or writes the object itself."""

from .arrays import JSArray
from .base import Handle
from .functions import JSFunction
from .iteration import JSIterator
from .objects import JSObject
from .promises import JSPromise

__stops__ = "anywhere"

__all__ = ["Handle", "JSArray", "JSFunction", "JSIterator", "JSObject", "JSPromise"]
