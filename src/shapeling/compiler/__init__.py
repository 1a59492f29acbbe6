"""Translates JavaScript to Python, one function at a time."""

from .dump import dump_python
from .tiers import Compiler

__stops__ = "anywhere"
__holds__ = "support"

__all__ = ["Compiler", "dump_python"]
