"""Conversions between numbers and text, with no knowledge of JavaScript objects."""

__stops__ = "anywhere"
__holds__ = "support"
