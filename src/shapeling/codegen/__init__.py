"""Writes Python functions and compiles them. It knows nothing of the language that they come from.

A piece of Python is a `Code`, which carries its form and the locals that it reads and writes.
Whoever needs to know what was written asks the code, and never reads its text.
"""

__stops__ = "anywhere"
__holds__ = "support"
