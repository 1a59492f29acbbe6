"""Stands in for dukpy."""

from .evaljs import JSInterpreter, JSRuntimeError, evaljs

__stops__ = "in calls"

__all__ = ["JSInterpreter", "JSRuntimeError", "evaljs"]
