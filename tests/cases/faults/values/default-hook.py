"""
Values with one exact form go in as they are. For the rest there is `default`, as in json.dumps.
"""

import collections
import dataclasses
import decimal
import enum
import types

import shapeling

Colour = enum.Enum("Colour", {"RED": "red"})
exact = [Colour.RED, types.MappingProxyType({"a": 1}), range(2), collections.deque([3])]
assert shapeling.Context().call("JSON.stringify", exact) == '["red",{"a":1},[0,1],[3]]'

Line = dataclasses.make_dataclass("Line", ["price"])
ctx = shapeling.Context(
    default=lambda value: vars(value) if dataclasses.is_dataclass(value) else str(value)
)
assert ctx.call("JSON.stringify", [Line(decimal.Decimal("1.10"))]) == '[{"price":"1.10"}]'
