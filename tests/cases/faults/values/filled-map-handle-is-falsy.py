"""
The handle of a filled Map, a Date or an Error is true in Python, and a filled Map does not
equal {}.
"""

import sys

import shapeling

ctx = shapeling.Context()
sources = ["new Map([['a', 1]])", "new Date(86400000)", "new Error('failed')"]
wrong = [f"{source} is falsy" for source in sources if not ctx.eval(source)]
if ctx.eval(sources[0]) == {}:
    wrong.append("a filled Map equals {}")
sys.exit("; ".join(wrong) or 0)
