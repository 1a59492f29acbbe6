"""How deep and how long generated code may be, given what CPython's compiler refuses."""

from typing import Final

__stops__ = "anywhere"

# CPython allows 20 nested loops and `try`s, and 100 levels of indentation. Past these, which leave
# room for the deepest template, an expression moves to a function of its own.
MAX_BLOCKS: Final = 13
MAX_INDENT: Final = 70
# A statement moves this much sooner, so that its expressions seldom have to.
SPARE_BLOCKS: Final = 3
SPARE_INDENT: Final = 10

# It allows 200 nested parentheses. A longer value or test, in characters, goes to a temporary.
MAX_VALUE_LENGTH: Final = 122
MAX_TEST_LENGTH: Final = 300
# Its compiler recurses along `a[0][0]...`, so a longer chain is cut.
MAX_CHAIN_LENGTH: Final = 15

# Each `else` of a longer chain of branches would be one level deeper, so it is laid out flat.
MAX_NESTED_BRANCHES: Final = 12
