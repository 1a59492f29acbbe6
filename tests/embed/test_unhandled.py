"""Errors that have no caller to be raised in."""

import pytest

from shapeling import Context, Function, JSError


@pytest.fixture
def errors():
    return []


@pytest.fixture
def context(errors):
    return Context(on_unhandled=errors.append)


def test_a_rejection_is_reported_once_the_jobs_have_run(context, errors):
    context.eval(
        """
        const late = Promise.reject('handled in time');
        Promise.resolve().then(() => late.catch(() => {}));
        Promise.reject(new RangeError('first')); Promise.reject('second'); 0
        """
    )
    assert [(error.name, error.message) for error in errors] == [
        ("RangeError", "first"),
        ("", "second"),
    ]
    assert errors[0].promise.done()


def test_a_promise_that_python_holds_is_reported_only_if_it_is_dropped_unread(context, errors):
    read, caught, dropped = (context.call("Promise.reject", n) for n in range(3))
    with pytest.raises(JSError):
        read.result()
    caught["catch"](lambda: None)
    assert errors == []
    del read, caught, dropped
    assert [error.value for error in errors] == [2]


def test_a_throw_in_a_timer_or_a_microtask_does_not_stop_the_others(context, errors):
    promise = context.eval(
        """
        queueMicrotask(() => { throw 'microtask' });
        setTimeout(() => { throw 'timer' });
        new Promise(r => setTimeout(r, 2, 'went on'))
        """
    )
    assert promise.result() == "went on"
    assert [(error.value, error.promise) for error in errors] == [
        ("microtask", None),
        ("timer", None),
    ]


def test_by_default_they_are_logged(caplog):
    context = Context()
    context.eval("(async () => { throw new TypeError('lost') })()", filename="a.js")
    context.eval("setTimeout(() => { throw 1 })")
    context.run_until_idle()
    rejection, throw = caplog.messages
    assert rejection.startswith("Unhandled rejection: TypeError: lost\n    at a.js:1:22")
    assert throw == "Uncaught 1\n    at <eval>:1:20"


@pytest.mark.parametrize(
    "source",
    ["setTimeout(() => { throw 'out' })", "Promise.reject('out'); 0", "Promise.reject('out')"],
)
def test_what_the_hook_raises_comes_out_of_a_call(source):
    def fail(error):
        raise LookupError(error.value)

    context = Context(on_unhandled=fail)
    with pytest.raises(LookupError, match="out"):
        context.eval(source)
        context.run_until_idle()
    assert context.eval("1") == 1


def raise_again(error):
    raise error


@pytest.mark.parametrize(
    "source",
    [
        "() => { Promise.reject('side'); throw 'own' }",
        "async () => { Promise.reject('side'); throw 'own' }",
        "() => new Promise((_, no) => setTimeout(() => { Promise.reject('side'); no('own') }))",
    ],
)
def test_what_the_hook_raises_does_not_hide_the_scripts_own_error(source):
    with pytest.raises(JSError) as caught:
        Function(source, on_unhandled=raise_again)()
    assert (caught.value.value, caught.value.__context__.value) == ("own", "side")
    assert not caught.value.__suppress_context__
