"""Under a limit, `re` gets a search only if its work has a small bound."""

import pytest

from shapeling.regexp import program
from shapeling.regexp.guards import MAX_STEPS
from shapeling.regexp.program import Program
from shapeling.regexp.work import Work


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
    work = Work(compiled.pattern, ascii_only=True)
    assert guarded == [work.search_steps(length) > MAX_STEPS for length in lengths]
    assert set(guarded) == {True, False}


def test_a_lookahead_that_excludes_a_character_keeps_alternatives_apart():
    assert not is_guarded(Program(r"^(?:(?![\n\r]|x)[^]|\n)*$", ""), 500)
    assert is_guarded(Program(r"^(?:(?![\r]|x)[^]|\n)*$", ""), 500)
    assert is_guarded(Program(r"^(?:(?!\n.)[^]|\n)*$", ""), 500)
    assert is_guarded(Program(r"^(?:(?<!\n)[^]|\n)*$", ""), 500)


def test_sets_that_share_only_wide_characters_are_apart_in_ascii():
    compiled = Program("^(?:[aé]|[bé])*$", "")
    assert not is_guarded(compiled, 500)
    assert compiled.engine("é" * 500) is not compiled.general_engine


def test_the_backtracker_is_tried_only_where_the_head_of_a_pattern_matches(monkeypatch):
    compiled, attempts = Program(r"\w+=(?:a+)+;", ""), []
    monkeypatch.setattr(compiled, "backtrack", lambda _, position: attempts.append(position))
    subject = "word " * 100 + "b=aa"
    assert compiled.engine(subject).search(subject, 0) is None
    assert attempts == [500]
