"""The first tier: it runs a function's bytecode, and notes the feedback for compiling it.

Most code runs too few times to pay for CPython's `compile`. Bytecode is a tree of tuples, which is
quick to make and to load from the cache. Each starts with the name of an instruction:

    ("load_named", ("local", "v_p"), "x", 0, 31)

`compiler/bytecode` makes it, and reduces what is rare to the few instructions that are here.
"""

from . import calls, control, literals, operators, properties, variables  # noqa: F401 (registering)

__stops__ = "anywhere"
