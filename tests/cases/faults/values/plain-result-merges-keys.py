"""
Copying out a Map or Set whose keys differ in JavaScript but are equal in Python must not
silently drop entries.
"""

import sys

import shapeling

try:
    counts, members = shapeling.eval(
        "[new Map([[1, 'a'], [true, 'b'], [null, 'c'], [undefined, 'd']]), new Set([0, false])]"
    )
except (TypeError, ValueError, shapeling.JSError):
    sys.exit(0)  # Refusing is fine.
sys.exit(0 if (len(counts), len(members)) == (4, 2) else f"got {counts} and {members}")
