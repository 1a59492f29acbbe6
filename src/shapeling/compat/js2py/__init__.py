"""Stands in for Js2Py."""

from . import base, evaljs, internals
from .base import PyJsException
from .evaljs import (
    EvalJs,
    disable_pyimport,
    eval_js,
    eval_js6,
    get_file_contents,
    import_js,
    require,
    run_file,
    write_file_contents,
)

__stops__ = "in calls"

__all__ = [
    "EvalJs",
    "PyJsException",
    "base",
    "disable_pyimport",
    "eval_js",
    "eval_js6",
    "evaljs",
    "get_file_contents",
    "import_js",
    "internals",
    "require",
    "run_file",
    "write_file_contents",
]
