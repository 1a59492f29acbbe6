"""Branches to labels, written in a language that has only `break` and `continue`."""

__stops__ = "anywhere"
