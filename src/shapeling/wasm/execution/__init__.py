"""Instances, and what generated code uses as it runs."""

__stops__ = "anywhere"
__holds__ = "values"
