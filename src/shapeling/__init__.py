"""A modern JavaScript engine in pure Python, built on V8's object model.

>>> import shapeling
>>> shapeling.eval("[1, 2, 3].map(x => x * 2)")
[2, 4, 6]
"""

from importlib import import_module
from typing import TYPE_CHECKING

__version__ = "0.1.0"
__all__ = [
    "BigInt",
    "Context",
    "JSArray",
    "JSError",
    "JSFunction",
    "JSObject",
    "JSPromise",
    "JSSyntaxError",
    "undefined",
]

if TYPE_CHECKING:
    from .embed.context import Context
    from .embed.context import eval as eval
    from .embed.errors import JSError, JSSyntaxError
    from .embed.handles import JSArray, JSFunction, JSObject, JSPromise
    from .objects.values import BigInt, undefined
else:
    # The engine is imported when it is first needed. `import *` leaves Python's `eval` alone.
    _HOMES = {
        **dict.fromkeys(("Context", "eval"), ".embed.context"),
        **dict.fromkeys(("JSError", "JSSyntaxError"), ".embed.errors"),
        **dict.fromkeys(("JSArray", "JSFunction", "JSObject", "JSPromise"), ".embed.handles"),
        **dict.fromkeys(("BigInt", "undefined"), ".objects.values"),
    }

    def __getattr__(name):
        if name not in _HOMES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        value = globals()[name] = getattr(import_module(_HOMES[name], __name__), name)
        return value

    def __dir__():
        return sorted({*globals(), *_HOMES})
