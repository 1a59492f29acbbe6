"""What a release pickled opens whole. Each folder in `pickles` was written by that commit."""

import pickle
from datetime import UTC, datetime
from pathlib import Path

import pytest

import shapeling

PICKLES = Path(__file__).with_name("pickles") / "c80247d"


def load(name):
    loaded = pickle.loads((PICKLES / f"{name}.pickle").read_bytes())
    assert type(loaded) is getattr(shapeling, name.partition("-")[0])
    return loaded


def test_there_is_one_of_each_error():
    """But for those that no release has had."""
    public = [getattr(shapeling, name) for name in shapeling.__all__]
    errors = {
        each.__name__ for each in public if isinstance(each, type) and issubclass(each, Exception)
    }
    assert errors - {"ExitError"} <= {path.stem for path in PICKLES.iterdir()}


def test_a_function_has_its_source_its_setup_and_its_limits():
    function = load("Function")
    assert function(21) == {"twice": 42}
    with pytest.raises(shapeling.TimeLimitError, match="2 s"):
        function(-1)


def test_a_thrown_error():
    error = load("JSError")
    assert (error.name, error.message, error.value["code"]) == ("RangeError", "too löw", 7)
    stack = "RangeError: too löw\n    at check (rules.js:1:40)\n    at rules.js:2:1"
    assert error.stack == str(error) == stack


def test_thrown_data():
    when = datetime(1970, 1, 1, tzinfo=UTC)
    expected = {"big": 2**70, "nothing": None, "list": [1.5, None], "when": when}
    assert load("JSError-of-data").value == expected
    nothing = load("JSError-of-undefined")
    assert (nothing.value, str(nothing)) == (None, "undefined")


def test_a_callbacks_exception_is_the_cause():
    assert repr(load("JSError-with-cause").__cause__) == "KeyError('tea')"


def test_a_syntax_error():
    error = load("JSSyntaxError")
    assert (error.filename, error.line, error.column) == ("rules.js", 2, 9)
    assert str(error) == "rules.js:2:9\nlet b = ;\n        ^\nSyntaxError: Unexpected token ';'"


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("LimitError", "stopped"),
        ("TimeLimitError", "the time limit of 0.05 s was exceeded"),
        ("MemoryLimitError", "the memory limit of 16 MiB was exceeded"),
        ("InterruptError", "the script was interrupted"),
    ],
)
def test_a_limit_error(name, message):
    assert str(load(name)) == message
