import gc
import pickle
import weakref
from functools import partial

import pytest

from shapeling import Context, IsolatedContext, JSError, expose


def run(source, **functions):
    context = Context()
    context.globals.update(functions)
    return context.eval(source)


def test_values_are_converted_both_ways():
    assert run("lookup('😀').id.length", lookup=lambda key: {"id": key * 2}) == 4
    assert run("apply(n => n + 1, [1, 2])", apply=lambda f, items: [f(n) for n in items]) == [2, 3]


def test_extra_arguments_are_dropped_unless_they_are_wanted():
    assert run("[5, 6].map(f)", f=lambda value: value * 2) == [10, 12]
    assert run("[5, 6].map(f)", f=lambda value, index=None, *, scale=1: index) == [0, 1]
    assert run("[5, 6].map(f)", f=lambda *all: len(all)) == [3, 3]
    assert run("f(1, 3, 2)", f=max) == 3


def test_it_looks_like_a_built_in_and_shows_nothing_of_python():
    def add(a, b, c=0):
        return a + b + c

    source = "[add.name, add.length, String(add), Reflect.ownKeys(add), typeof add.__globals__]"
    text = "function add() { [native code] }"
    assert run(source, add=add) == ["add", 2, text, ["length", "name"], "undefined"]


def test_an_exception_is_an_error_that_scripts_can_catch():
    source = "try { fail() } catch (e) { [e instanceof Error, e.message, Reflect.ownKeys(e)] }"
    assert run(source, fail=lambda: {}["k"]) == [True, "KeyError: 'k'", ["stack", "message"]]


@pytest.mark.parametrize(
    "source",
    ["fail()", "try { fail() } catch (e) { throw e }", "call(() => fail())"],
)
def test_an_exception_that_gets_out_is_the_cause(source):
    exception = OSError("disk")

    def fail():
        raise exception

    with pytest.raises(JSError) as caught:
        run(source, fail=fail, call=lambda function: function())
    assert caught.value.__cause__ is exception


def test_a_thrown_object_passes_through_a_callback_unchanged():
    source = "var thrown = {}; try { call(() => { throw thrown }) } catch (e) { e === thrown }"
    assert run(source, call=lambda function: function()) is True


def test_a_result_that_cannot_be_converted_is_an_error():
    with pytest.raises(JSError, match="cannot pass a Python complex"):
        run("f()", f=lambda: 1j)


def test_scripts_cannot_catch_an_interrupt():
    def interrupt():
        raise KeyboardInterrupt

    context = Context()
    context.globals["interrupt"] = interrupt
    with pytest.raises(KeyboardInterrupt):
        context.eval("try { interrupt() } catch {}")
    assert context.eval("Promise.resolve(1).then()").result() == 1


def test_endless_recursion_through_python_is_a_range_error():
    with pytest.raises(JSError) as caught:
        run("function f() { call(f) } f()", call=lambda function: function())
    assert caught.value.name == "RangeError"


def test_the_cause_is_found_through_a_wrapping_error_and_survives_a_pickle():
    with pytest.raises(JSError, match="Error: wrapped") as caught:
        run("try { f() } catch (cause) { throw new Error('wrapped', { cause }) }", f=lambda: 1 / 0)
    assert type(pickle.loads(pickle.dumps(caught.value)).__cause__) is ZeroDivisionError


def test_the_console_sink_is_a_callback():
    lines = []
    Context(console=lambda *line: lines.append(line)).eval("console.warn('%d!', 1)")
    assert lines == [("warn", "1!")]
    with pytest.raises(JSError, match="ZeroDivisionError"):
        Context(console=lambda *_: 1 / 0).eval("console.log()")


class Listener:
    def __call__(self):
        pass

    def hear(self):
        pass


@pytest.mark.parametrize("kind", [Context, IsolatedContext])
def test_one_function_is_one_function_at_each_crossing(kind):
    one, other, heard = Listener(), Listener(), []
    readers = [lambda: one, lambda: other, lambda: one.hear, lambda: other.hear, lambda: len]
    readers += [lambda: heard.append, lambda: heard.extend, lambda: heard.__len__]
    with kind() as context:
        context.eval("var seen = new Set; function see(f) { return seen.add(f).size }")
        assert [context.call("see", read()) for read in readers * 2] == [*range(1, 9), *[8] * 8]


def test_an_exposed_object_is_one_object_at_each_crossing():
    context, exposed = Context(), expose(Listener(), "hear")
    context.globals["first"] = exposed
    assert context.eval("second => first === second")(exposed) is True


def test_a_function_that_scripts_have_dropped_is_not_kept():
    context, functions = Context(), weakref.WeakSet()
    for number in range(300):
        functions.add(function := partial(int, number))
        assert context.call("Reflect.apply", function, None, []) == number
    del function
    gc.collect()
    assert len(functions) == 0
