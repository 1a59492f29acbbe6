"""A value with private state and a toJSON method must not silently come out as an empty dict."""

import shapeling

result = shapeling.eval(
    "class Money { #cents = 500; toJSON() { return '5.00' } }; ({ due: new Money() })"
)
assert not (type(result["due"]) is dict and result["due"] == {}), result
