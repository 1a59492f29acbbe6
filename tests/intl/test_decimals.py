import decimal
import random

import pytest

from shapeling.intl.numbers.decimals import Decimal

MODES = {
    "ceil": decimal.ROUND_CEILING,
    "floor": decimal.ROUND_FLOOR,
    "expand": decimal.ROUND_UP,
    "trunc": decimal.ROUND_DOWN,
    "halfExpand": decimal.ROUND_HALF_UP,
    "halfTrunc": decimal.ROUND_HALF_DOWN,
    "halfEven": decimal.ROUND_HALF_EVEN,
}


@pytest.mark.parametrize("mode", MODES)
def test_rounding_agrees_with_pythons(mode):
    rng = random.Random(mode)
    for _ in range(2000):
        digits = "".join(rng.choices("00599", k=rng.randint(1, 14)))
        text = f"{rng.choice('+-')}{digits}e{rng.randint(-16, 2)}"
        places, increment = rng.randint(-3, 5), rng.choice([1, 1, 5, 2500])
        step = decimal.Decimal(increment).scaleb(-places)
        expected = (decimal.Decimal(text) / step).to_integral_value(MODES[mode]) * step
        assert Decimal.parse(text).rounded(places, mode, increment) == Decimal.parse(str(expected))
