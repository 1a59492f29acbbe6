"""Property access, calls and branches give what their slow paths give, whatever the feedback.

The programs in `matrices` cross awkward operands. tests/integration runs them in Node too.
"""

from functools import cache
from pathlib import Path

import pytest

from shapeling.objects import feedback as seen
from tools.differential.engines import UNCAUGHT, run_in_mode, run_with
from tools.differential.modes import HintedCompiler

MATRICES = Path(__file__).with_name("matrices")

KEYED_HINTS = [
    seen.ELEMENT,
    seen.ELEMENT | seen.DOUBLE,
    seen.ELEMENT | seen.OUT_OF_BOUNDS,
    seen.ELEMENT | seen.NAMED_KEY,
    seen.NAMED_KEY,
    seen.OTHER,
]
HINTS = {
    "keyed_loads": [*KEYED_HINTS, seen.STRING, seen.ELEMENT | seen.STRING | seen.ROPE],
    "keyed_stores": [*KEYED_HINTS, seen.ELEMENT | seen.HOLE, seen.ELEMENT | seen.UNCACHEABLE],
    "named_access": [
        seen.OBJECT,
        seen.OTHER,
        seen.OBJECT | seen.OTHER,
        seen.DICTIONARY_ENTRY,
        seen.STRING,
        seen.STRING | seen.ROPE,
    ],
    "calls": [seen.OBJECT, seen.OTHER, seen.UNCACHEABLE],
    "branches": [seen.SMALL_INTEGER, seen.DOUBLE | seen.MOSTLY_DOUBLE, seen.STRING],
}


def program(name):
    return "".join((MATRICES / f"{each}.js").read_text() for each in ("values", name))


@cache
def slow_paths(name):
    lines = run_in_mode("baseline", program(name))
    assert len(lines) > 100 and UNCAUGHT not in lines
    return lines


def assert_same(found, expected):
    for number, pair in enumerate(zip(found, expected, strict=False)):
        assert pair[0] == pair[1], f"line {number}, after {expected[number - 2 : number]}"
    assert len(found) == len(expected)


@pytest.mark.parametrize(
    ("name", "hint"), [(name, hint) for name, hints in HINTS.items() for hint in [0, *hints]]
)
def test_with_one_hint_at_every_site(name, hint):
    assert_same(run_with(HintedCompiler(lambda site: hint), program(name)), slow_paths(name))


@pytest.mark.parametrize("name", HINTS)
def test_with_the_feedback_that_the_sites_gather(name):
    assert_same(run_in_mode("checked", program(name)), slow_paths(name))


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("receiver", ["true", "1", "'ab'"])
def test_a_built_in_that_is_done_in_place_may_have_a_constant_receiver(receiver):
    text = f"Object.prototype.charAt = ''.charAt; print(({receiver}).charAt(0))"
    assert run_in_mode("optimized", text) == run_in_mode(
        "optimized", f"print(`${{{receiver}}}`[0])"
    )
