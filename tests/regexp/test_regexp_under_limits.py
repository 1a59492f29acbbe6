"""Under a limit, `re` gets a search only if its work has a small bound."""

import pytest

from shapeling.regexp import program
from shapeling.regexp.program import MAX_STEPS, Program
from shapeling.regexp.work import search_steps


@pytest.fixture(autouse=True)
def limited(monkeypatch):
    monkeypatch.setattr(program, "is_limited", lambda: True)


def is_guarded(compiled, length):
    return compiled.engine("a" * length) is not compiled.ascii_engine


@pytest.mark.parametrize(
    "source", [r"(a*)(a*)(a*)(a*)(a*)", r"(a*)((a*)(b)?)(a*)", r"(\w+:)?([^#?]*)(\?[^#]*)?(#(.*))?"]
)
def test_nothing_backtracks_from_groups_that_cannot_fail(source):
    assert not is_guarded(Program(source, ""), 500)


@pytest.mark.parametrize(
    "source", [r"(a*)(a*)(a*)(a*)(b)", r"(a*)(a*)(a*)(a*$)", r"(a*)(a*)(a*)(a*(?=b))", r"(a+)+(b)"]
)
def test_a_group_that_can_fail_keeps_the_guard(source):
    assert is_guarded(Program(source, ""), 500)


@pytest.mark.parametrize("order", [sorted, reversed])
def test_the_guard_starts_exactly_where_the_bound_is_passed(order):
    compiled = Program(r"x(\d+)y", "")
    lengths = list(order(range(1000, 10000, 7)))
    guarded = [is_guarded(compiled, length) for length in lengths]
    assert guarded == [search_steps(compiled.pattern, length) > MAX_STEPS for length in lengths]
    assert set(guarded) == {True, False}
