import math
import sys

import pytest

from shapeling.numeric import printing
from shapeling.numeric.parsing import digits_to_integer


@pytest.mark.parametrize(
    ("x", "text"),
    [
        (7, "7"),
        (-0.0, "0"),
        (100.0, "100"),
        (0.1 + 0.2, "0.30000000000000004"),
        (1e-6, "0.000001"),
        (-1.5e-7, "-1.5e-7"),
        (1e20, "100000000000000000000"),
        (2.0**64, "18446744073709552000"),
        (1e21, "1e+21"),
        (5e-324, "5e-324"),
        (math.nan, "NaN"),
        (-math.inf, "-Infinity"),
    ],
)
def test_number_to_string(x, text):
    assert printing.number_to_string(x) == text


@pytest.mark.parametrize(
    ("function", "x", "argument", "text"),
    [
        (printing.to_fixed, 2.5, 0, "3"),
        (printing.to_fixed, 1.005, 2, "1.00"),
        (printing.to_fixed, -1e-7, 2, "-0.00"),
        (printing.to_fixed, -0.0, 1, "0.0"),
        (printing.to_fixed, 1e21, 2, "1e+21"),
        (printing.to_exponential, 0, 2, "0.00e+0"),
        (printing.to_exponential, 12300, None, "1.23e+4"),
        (printing.to_exponential, 99.5, 1, "1.0e+2"),
        (printing.to_precision, 25, 1, "3e+1"),
        (printing.to_precision, 0.00001, 2, "0.000010"),
        (printing.to_precision, 1e23, 20, "9.9999999999999991611e+22"),
        (printing.number_to_radix_string, -255.5, 16, "-ff.8"),
        (printing.number_to_radix_string, 0.1, 3, "0.0022002200220022002200220022002201"),
        (printing.number_to_radix_string, 1e21, 36, "5v1j4f4ds7c000"),
        (printing.number_to_radix_string, -0.0, 2, "0"),
    ],
)
def test_digits(function, x, argument, text):
    assert function(x, argument) == text


@pytest.mark.parametrize("radix", [2, 7, 10, 36])
def test_bigints_ignore_the_lowest_digit_limit(radix):
    limit = sys.get_int_max_str_digits()
    sys.set_int_max_str_digits(640)
    try:
        text = "1" + "0" * 9998 + "1"
        assert printing.bigint_to_string(-(radix**9999 + 1), radix) == "-" + text
        assert digits_to_integer(text, radix) == radix**9999 + 1
    finally:
        sys.set_int_max_str_digits(limit)
