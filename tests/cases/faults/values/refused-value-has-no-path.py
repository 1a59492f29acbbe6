"""Refusing a value deep in a batch should say where it is."""

import shapeling

rows = [{"price": 1} for _ in range(50)] + [{"price": object()}]
try:
    shapeling.Context().call("JSON.stringify", rows)
except TypeError as error:
    assert "price" in str(error) and "50" in str(error), error
else:
    raise AssertionError("accepted")
