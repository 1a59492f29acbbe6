from math import inf, nan

import pytest

from shapeling.numeric.parsing import parse_float, parse_int, string_to_bigint, string_to_number

# Results are compared by repr, which tells 1 from 1.0 and 0 from -0.0, and equates NaNs.


@pytest.mark.parametrize(
    ("text", "number"),
    [
        ("", 0),
        ("\ufeff 12\u2028", 12),
        ("-0", -0.0),
        ("1e3", 1000),
        ("5.", 5),
        ("+.5", 0.5),
        ("0x1F", 31),
        ("9007199254740993", 2.0**53),
        ("-Infinity", -inf),
        ("0x" + "f" * 300, inf),
        *[(text, nan) for text in ["inf", "nan", "1_0", "-0x1", "0x", "0b2", "١", "\x851", "."]],
    ],
)
def test_string_to_number(text, number):
    assert repr(string_to_number(text)) == repr(number)


@pytest.mark.parametrize(
    ("text", "integer"),
    [(" ", 0), ("-12", -12), ("0b11", 3), ("1.0", None), ("1n", None), ("-0x1", None), ("-", None)],
)
def test_string_to_bigint(text, integer):
    assert string_to_bigint(text) == integer


@pytest.mark.parametrize(
    ("text", "radix", "number"),
    [
        (" 12px", 0, 12),
        ("-0x1f", 0, -31),
        ("0x1f", 10, 0),
        ("0b1", 2, 0),
        ("-0", 0, -0.0),
        ("Zz", 36, 1295),
        ("1", 37, nan),
        ("0x", 16, nan),
        ("0" * 5000 + "7", 10, 7),
        ("9" * 5000, 10, inf),
    ],
    ids=lambda value: str(value)[:12],
)
def test_parse_int(text, radix, number):
    assert repr(parse_int(text, radix)) == repr(number)


@pytest.mark.parametrize(
    ("text", "number"), [("1.5e", 1.5), ("1e2x", 100), ("Infinityx", inf), ("", nan), ("0x1", 0)]
)
def test_parse_float(text, number):
    assert repr(parse_float(text)) == repr(number)
