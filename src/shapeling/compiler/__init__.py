"""Translates JavaScript to Python, one function at a time."""

from .tiers import Compiler

__stops__ = "anywhere"
__holds__ = "support"

__all__ = ["Compiler"]
