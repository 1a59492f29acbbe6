import asyncio
import pickle
import traceback
from pathlib import Path

import pytest

import shapeling
from shapeling import Context, Function, IsolatedContext, JSError, JSSyntaxError, LimitError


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
    column = source.index("throw") + 1
    assert (error.value, error.filename, error.line, error.column) == (value, "app.js", 1, column)
    assert str(error) == error.stack == f"{text}\n    at app.js:1:{column}"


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


NESTED = """
const inner = new AggregateError([new RangeError("first"), "second"], "both");
throw new Error("outer", { cause: inner });
"""


@pytest.fixture(params=["Context", "IsolatedContext", "pickle"])
def raised_by(request):
    """What a script raises, by each way that an error can come."""

    def run(source, **limits):
        kind = IsolatedContext if request.param == "IsolatedContext" else Context
        with kind() as context, pytest.raises((JSError, LimitError)) as caught:
            context.eval(source, filename="app.js", **limits)
        return (
            pickle.loads(pickle.dumps(caught.value)) if request.param == "pickle" else caught.value
        )

    return run


def test_an_error_shows_its_cause_and_its_errors(raised_by):
    error = raised_by(NESTED)
    assert str(error).splitlines() == [
        "Error: outer",
        "    at app.js:3:7",
        "  [cause]: AggregateError: both",
        "      at app.js:2:15",
        "    [errors][0]: RangeError: first",
        "        at app.js:2:35",
        "    [errors][1]: second",
    ]
    assert (error.filename, error.line, error.column, error.errors) == ("app.js", 3, 7, ())
    assert [each.message for each in error.cause.errors] == ["first", "second"]


def test_a_suppressed_error_shows_both():
    error = error_of("{ using a = { [Symbol.dispose]() { throw 'closing' } }; throw 'working' }")
    assert [each.value for each in error.errors] == ["closing", "working"]


@pytest.mark.parametrize(
    ("source", "count", "is_whole"),
    [
        ("var e = new Error('m'); e.cause = new Error('m', { cause: e }); throw e", 2, True),
        ("var e; for (let n = 0; n < 5000; n++) e = Error('m', { cause: e }); throw e", 21, False),
        ("throw new AggregateError(Array(1e5).fill(Error('m')), 'm')", 101, False),
    ],
)
def test_the_errors_inside_one_are_shown_up_to_a_bound(source, count, is_whole):
    error = error_of(source)
    assert (str(error).count("Error: m"), not hasattr(error, "__notes__")) == (count, is_whole)


def test_a_limit_error_says_where_the_script_was(raised_by):
    error = raised_by("function spin() {\n  for (;;);\n}\n[1].map(spin)", time_limit=0.2)
    header, *frames = error.stack.splitlines()
    assert header == f"TimeLimitError: {error}"
    assert [frame.split()[1] for frame in frames] == ["spin", "Array.map", "app.js:4:5"]
    assert "(app.js:2:" in frames[0]
    assert frames[0] in "".join(traceback.format_exception(error))


@pytest.mark.parametrize(
    ("body", "start"),
    [
        ("'x'.repeat(2 ** 28)", "culprit()"),
        ("for (const all = []; ; ) all.push({})", "culprit()"),
        ("for (;;);", "Promise.resolve().then(culprit)"),
        ("for (;;);", "through(culprit)"),
        ("interrupt(); for (;;);", "culprit()"),
        ("/^(a+)+$/.test('a'.repeat(99) + 1)", "culprit()"),
    ],
)
def test_every_kind_of_stop_has_a_stack(body, start):
    context = Context(memory_limit=8 * 2**20)
    context.globals.update(through=lambda function: function(), interrupt=context.interrupt)
    with pytest.raises(LimitError) as caught:
        context.eval(f"function culprit() {{ {body} }}; {start}", time_limit=0.5)
    assert "at culprit (" in caught.value.stack
    with pytest.raises(LimitError) as caught:
        context.eval("new Promise(resolve => setTimeout(resolve, 1e6))").result(time_limit=0.01)
    assert caught.value.stack == ""


async def awaited(promise):
    return await promise


def fail():
    raise KeyError("k")


@pytest.mark.parametrize(
    "use",
    [
        lambda context: shapeling.eval("null.x"),
        lambda context: context.eval("1 +"),
        lambda context: context.eval("for (;;);", time_limit=0.01),
        lambda context: context.call("Symbol.keyFor", 1),
        lambda context: context.call("String", object()),
        lambda context: context.eval("f => f()")(fail),
        lambda context: context.eval("({ get a() { throw 1 } })").to_python(),
        lambda context: context.eval("new Promise((_, no) => setTimeout(no))").result(),
        lambda context: asyncio.run(awaited(context.eval("Promise.reject()"))),
        lambda context: context.import_module("absent"),
        lambda context: Function("() => { throw 1 }")(),
    ],
)
def test_a_traceback_is_not_padded_with_the_engines_frames(use):
    with pytest.raises((JSError, LimitError, TypeError)) as caught:
        use(Context())
    text = "".join(traceback.format_exception(caught.value))
    assert text.count(f'File "{Path(shapeling.__file__).parent}') <= 1, text
    assert "<javascript" not in text and "<lambda>" in text


@pytest.mark.parametrize("reason", ["'x'", "{ code: 1 }", "undefined"])
@pytest.mark.parametrize(
    "reject",
    [
        "async () => { await 0; throw R }",
        "async () => { throw R }",
        "() => Promise.reject(R)",
        "() => new Promise((_, no) => setTimeout(() => no(R)))",
        "() => Promise.resolve().then(() => { throw R })",
    ],
)
@pytest.mark.parametrize(
    "use",
    [
        "f()",
        "f().then(x => x).finally(() => {})",
        "(async () => await f())()",
        "(async () => f())()",
        "Promise.all([1, f()])",
        "new Promise((yes, no) => f().then(yes, no))",
    ],
)
def test_a_rejection_that_is_no_error_has_the_position_where_it_began(reason, reject, use):
    context = shapeling.Context()
    context.eval(f"\n\nconst f = {reject.replace('R', reason)}", filename="rule.js")
    with pytest.raises(shapeling.JSError) as caught:
        context.eval(use).result()
    assert (caught.value.filename, caught.value.line) == ("rule.js", 3)


def test_a_new_reason_has_its_own_position():
    lost = []
    context = shapeling.Context(on_unhandled=lost.append)
    context.eval("Promise.reject('a').catch(() => {\n throw 'b' }); undefined")
    assert [(each.value, each.line) for each in lost] == [("b", 2)]
