"""Throwing: Python's exceptions, the error objects that they stand for, and stack traces."""

__stops__ = "anywhere"
