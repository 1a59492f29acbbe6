"""A short run of the fuzzer: any input gives a tree or a syntax error."""

from collections import Counter
from unittest.mock import patch

from tools.fuzz import targets
from tools.fuzz.__main__ import main


def test_no_input_raises_a_python_exception():
    outcomes = list(targets.fuzz(range(6000)))
    assert [each for each in outcomes if each.fault] == []
    tally = Counter((each.input.goal, each.accepted) for each in outcomes)
    assert len(tally) == 10 and min(tally.values()) > 20


def test_a_python_exception_is_reported(capsys):
    with patch.object(targets, "compile_pattern", side_effect=IndexError("planted")):
        assert main(["--count", "3"]) == 1
    assert "IndexError: planted" in capsys.readouterr().out
