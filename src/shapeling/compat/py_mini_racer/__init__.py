"""Stands in for mini-racer, and for py-mini-racer before it."""

from . import py_mini_racer as py_mini_racer
from .py_mini_racer import *  # noqa: F403

__stops__ = "in calls"
