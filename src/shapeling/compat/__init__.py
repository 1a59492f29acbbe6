"""Stand-ins for other packages that run JavaScript, each a thin layer over the public API.

Replace an import line, as in `from shapeling.compat import execjs`, or call `install()`.
"""

import sys
from importlib import import_module
from typing import Final

__stops__ = "in calls"
__holds__ = "nothing"

__all__ = ["install"]

_SUBMODULES: Final = {
    "dukpy": (".evaljs", ".module_loader"),
    "execjs": ("._exceptions", ".runtime_names"),
    "js2py": (".base", ".evaljs", ".internals", ".internals.simplex"),
    "py_mini_racer": ("._exc", ".py_mini_racer"),
    "quickjs": (),
}


def install(*names: str) -> None:
    """Make `import dukpy` and the like give the stand-ins: those named, or else all five.

    Call it before importing the code that uses them. It hides the real packages, if they are there.
    """
    for name in names:
        if name not in _SUBMODULES:
            raise ValueError(f"no stand-in for {name!r}: choose from {', '.join(_SUBMODULES)}")
    for name in names or _SUBMODULES:
        for suffix in ("", *_SUBMODULES[name]):
            sys.modules[name + suffix] = import_module(f"{__name__}.{name}{suffix}")
