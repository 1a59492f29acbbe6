"""A modern JavaScript engine in pure Python, built on V8's object model.

>>> import shapeling
>>> shapeling.eval("[1, 2, 3].map(x => x * 2)")
[2, 4, 6]
"""

from importlib import import_module
from typing import TYPE_CHECKING

__stops__ = "in calls"

__version__ = "0.1.0"
__all__ = [
    "BigInt",
    "Context",
    "ExitError",
    "Function",
    "Handle",
    "InterruptError",
    "IsolatedContext",
    "JSArray",
    "JSError",
    "JSFunction",
    "JSIterator",
    "JSMap",
    "JSObject",
    "JSPromise",
    "JSSet",
    "JSSyntaxError",
    "JSTypedArray",
    "LimitError",
    "MemoryLimitError",
    "Pool",
    "Symbol",
    "TimeLimitError",
    "WasmMemory",
    "expose",
    "undefined",
]

if TYPE_CHECKING:
    from .embed.context import Context
    from .embed.context import eval as eval
    from .embed.errors import (
        ExitError,
        InterruptError,
        JSError,
        JSSyntaxError,
        LimitError,
        MemoryLimitError,
        TimeLimitError,
    )
    from .embed.exposure import expose
    from .embed.function import Function
    from .embed.handles import Handle, JSArray, JSFunction, JSIterator, JSObject, JSPromise
    from .embed.handles.arrays import JSTypedArray
    from .embed.handles.collections import JSMap, JSSet
    from .embed.handles.webassembly import WasmMemory
    from .embed.isolation.context import IsolatedContext
    from .embed.pool import Pool
    from .objects.values import BigInt, Symbol, undefined
else:
    # The engine is imported when it is first needed. `import *` leaves Python's `eval` alone.
    _HOMES = {
        name: home
        for home, names in {
            ".embed.context": "Context eval",
            ".embed.errors": "JSError JSSyntaxError ExitError"
            " LimitError TimeLimitError MemoryLimitError InterruptError",
            ".embed.exposure": "expose",
            ".embed.function": "Function",
            ".embed.handles": "Handle JSArray JSFunction JSIterator JSObject JSPromise",
            ".embed.handles.arrays": "JSTypedArray",
            ".embed.handles.collections": "JSMap JSSet",
            ".embed.handles.webassembly": "WasmMemory",
            ".embed.isolation.context": "IsolatedContext",
            ".embed.pool": "Pool",
            ".objects.values": "BigInt Symbol undefined",
        }.items()
        for name in names.split()
    }

    def __getattr__(name):
        if name not in _HOMES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        value = globals()[name] = getattr(import_module(_HOMES[name], __name__), name)
        return value

    def __dir__():
        return sorted({*globals(), *_HOMES})
