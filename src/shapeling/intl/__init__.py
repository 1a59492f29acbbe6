"""Formatting and comparing by a locale's data. It knows nothing of JavaScript's values.

A `locale` here is the name of one that has data. Text is in code points.
"""

__stops__ = "anywhere"
__holds__ = "support"
