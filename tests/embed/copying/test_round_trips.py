"""Random nested values go into a script and back. Each is equal, or was rightly refused."""

import enum
import math
import random
import struct
from array import array
from collections import OrderedDict, deque
from collections.abc import Mapping
from datetime import UTC, datetime, time, timedelta, timezone
from decimal import Decimal
from types import MappingProxyType

import pytest

from shapeling import Context, Function, Handle, IsolatedContext, JSError

Colour = enum.Enum("Colour", {"RED": "red", "ONE": 1})
NAMES = ["", "a", "1", "01", "-1", "red", "é😀", "\ud800", "__proto__", "length", "then", "toJSON"]
INTEGERS = [0, 1, -1, 2**31, 2**32 - 1, 2**53 - 1, 2**53, -(2**53), 10**30]
FLOATS = [0.0, -0.0, 0.1, 1.0, 2.0**53, 1e300, 5e-324, math.inf, math.nan]
NO_FORM = [Decimal("1.10"), 1j, object(), time(tzinfo=UTC), iter(())]

# The script builds the value anew, so that it has read every part.
REBUILD = """function rebuild(x) {
  if (Array.isArray(x)) return x.map(rebuild);
  if (x instanceof Set) return new Set(x);
  if (x instanceof Date) return new Date(x.toISOString());
  if (ArrayBuffer.isView(x)) return x.slice();
  if (x === null || typeof x !== "object") return x;
  return Object.fromEntries(Object.entries(x).map(([key, item]) => [key, rebuild(item)]));
}"""


def scalar(chance):
    return chance.choice(
        [
            *(None, True, False, *Colour, chance.choice(NAMES), chance.choice(INTEGERS)),
            chance.choice(FLOATS),
            struct.unpack("d", chance.randbytes(8))[0],
            chance.randrange(-(2**54), 2**54),
            "".join(chr(chance.choice([0, 0x80, 0x2028, 0xDC00, 0x1F600])) for _ in range(3)),
        ]
    )


def leaf(chance):
    zone = timezone(timedelta(minutes=chance.randrange(-1439, 1440)))
    moment = datetime(2, 1, 1, tzinfo=zone) + timedelta(milliseconds=chance.randrange(3 * 10**14))
    numbers = array(chance.choice("bBhHiIqQfd"), chance.randbytes(8 * chance.randrange(3)))
    others = [moment, chance.randbytes(3), range(chance.randrange(4)), numbers, memoryview(numbers)]
    if chance.random() < 0.02:
        return chance.choice(NO_FORM)
    return chance.choice(others) if chance.random() < 0.3 else scalar(chance)


def nested(chance, depth):
    shape, size = chance.randrange(5) if depth else 0, chance.randrange(5)
    if shape in (1, 2):
        items = [nested(chance, depth - 1) for _ in range(size)]
        return chance.choice([list, tuple, deque])(items)
    if shape == 3:
        keys = chance.choices([*NAMES, 1, -1, 2**60, *Colour], k=size)
        entries = {key: nested(chance, depth - 1) for key in keys}
        return chance.choice([dict, OrderedDict, MappingProxyType])(entries)
    return {scalar(chance) for _ in range(size)} if shape == 4 else leaf(chance)


class Refused(Exception):
    pass


def canonical(value):
    """The manual's table of values, as a form that `==` compares exactly."""
    if isinstance(value, enum.Enum):
        return canonical(value.value)
    if value is None or isinstance(value, bool | str | bytes):
        return type(value), value
    if isinstance(value, int | float):
        is_special = value != value or (value == 0 and math.copysign(1, value) < 0)
        return repr(value) if is_special else value
    if isinstance(value, datetime):
        return value.astimezone(UTC)
    if isinstance(value, array | memoryview) and memoryview(value).format == "B":
        return canonical(bytes(value))
    if isinstance(value, list | tuple | deque | range | array | memoryview):
        return [canonical(item) for item in value]
    if isinstance(value, Mapping):
        entries = {str(getattr(key, "value", key)): canonical(item) for key, item in value.items()}
        return without_loss(entries, value)
    if isinstance(value, set):
        without_loss({getattr(member, "value", member) for member in value}, value)
        # A Set has no -0.
        return without_loss({canonical(abs(x) if repr(x) == "-0.0" else x) for x in value}, value)
    raise Refused


def without_loss(made, original):
    if len(made) < len(original):
        raise Refused
    return made


@pytest.fixture(params=[Context, IsolatedContext, Function])
def send(request):
    if request.param is Function:
        yield Function("rebuild", setup=REBUILD)
        return
    with request.param() as context:
        context.eval(REBUILD)
        yield lambda value: plain(context.call("rebuild", value))


@pytest.mark.parametrize("seed", range(2))
def test_a_value_comes_back_equal_or_is_refused(send, seed):
    chance, refusals, count = random.Random(seed), 0, 500
    for _ in range(count):
        value = nested(chance, 4)
        try:
            expected = canonical(value)
        except Refused:
            refusals += 1
            with pytest.raises((TypeError, ValueError, JSError), match=r"argument 1|one key"):
                send(value)
        else:
            assert canonical(send(value)) == expected
    assert count / 20 < refusals < count / 2


def plain(result):
    return result.to_python() if isinstance(result, Handle) else result
