"""
A JSArray answers `.keys`, so dict() and FastAPI's encoder turn an array into {0: ..., 1: ...}.
"""

import shapeling

pairs = shapeling.Context().eval("Object.entries({ a: 1, b: 2 })")
assert dict(pairs) == {"a": 1, "b": 2}, dict(pairs)
