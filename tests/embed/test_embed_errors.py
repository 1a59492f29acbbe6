import pickle

import pytest

import shapeling
from shapeling import Context, JSError, JSSyntaxError


def error_of(source):
    with pytest.raises(JSError) as caught:
        Context().eval(source, filename="app.js")
    return caught.value


def test_an_error_has_its_name_message_stack_and_value():
    error = error_of(
        "function f() {\n  throw Object.assign(new TypeError('😀'), { code: 7 });\n}\nf()"
    )
    assert (error.name, error.message, error.value["code"]) == ("TypeError", "😀", 7)
    assert error.stack == "TypeError: 😀\n    at f (app.js:2:23)\n    at app.js:4:1"
    assert str(error) == error.stack
    assert error.__context__ is None


@pytest.mark.parametrize(
    ("source", "text", "value"),
    [
        ("throw 'plain'", "plain", "plain"),
        ("throw 4.0", "4", 4),
        ("throw null", "null", None),
        ("throw { code: 1 }", "{ code: 1 }", {"code": 1}),
        ("function Old() { this.message = 'm' }; throw new Old()", "Old: m", {"message": "m"}),
    ],
)
def test_any_value_can_be_thrown(source, text, value):
    error = error_of(source)
    assert (str(error), error.stack, error.value) == (text, "", value)


def test_a_getter_that_throws_does_not_hide_the_error():
    error = error_of("throw { get name() { throw 1 }, message: 'm', get stack() { throw 2 } }")
    assert error.message == "m"


def test_the_text_follows_a_changed_message():
    error = error_of("var e = new Error('old'); e.message = 'new'; throw e")
    assert str(error) == "Error: new\n    at app.js:1:9"


def test_a_syntax_error_points_at_the_source():
    error = error_of("let a;\nlet b = ;")
    assert isinstance(error, JSSyntaxError)
    assert (error.name, error.message) == ("SyntaxError", "Unexpected token ';'")
    assert (error.filename, error.line, error.column) == ("app.js", 2, 9)
    assert str(error) == "app.js:2:9\nlet b = ;\n        ^\nSyntaxError: Unexpected token ';'"


def test_a_syntax_error_at_run_time_is_an_ordinary_error():
    error = error_of("JSON.parse('{')")
    assert (type(error), error.name) == (JSError, "SyntaxError")


def test_source_too_deep_to_parse_is_a_range_error():
    assert error_of("(" * 100_000).name == "RangeError"


@pytest.mark.parametrize(
    ("source", "value"),
    [
        ("throw new RangeError('r')", {"name": "RangeError", "message": "r"}),
        ("throw [1]", [1]),
        ("throw { f() {} }", None),
        ("1 +", {"name": "SyntaxError", "message": "Unexpected end of input"}),
    ],
)
def test_errors_pickle(source, value):
    error = error_of(source)
    copied = pickle.loads(pickle.dumps(error))
    assert (type(copied), str(copied)) == (type(error), str(error))
    assert vars(copied) == {**vars(error), "value": value}


def test_a_bug_in_the_engine_is_still_a_js_error(monkeypatch):
    monkeypatch.setattr("shapeling.embed.context.evaluate_script", lambda *_: [][0])
    with pytest.raises(JSError, match="InternalError: IndexError") as caught:
        shapeling.eval("1")
    assert isinstance(caught.value.__cause__, IndexError)
