"""list(), bytes() and numpy see a typed array's index strings and not its numbers."""

import shapeling

ctx = shapeling.Context()
numbers = list(ctx.eval("new Float64Array([1.5, 2.5])"))
assert numbers == [1.5, 2.5], numbers
assert bytes(ctx.eval("new Uint8Array([1, 2])")) == b"\x01\x02"
