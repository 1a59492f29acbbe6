"""The emitter on its own, with no JavaScript."""

import doctest
import math

import pytest

from shapeling.codegen import code
from shapeling.codegen.code import add_to, assign, grouped, literal, local, parameter, py, when
from shapeling.codegen.compiling import compile_function
from shapeling.codegen.emitter import Emitter
from shapeling.codegen.lines import uses

A, B, C = map(local, "abc")


def build(emitter, *parameters):
    text, _ = emitter.finish("f", [parameter(each) for each in parameters])
    return type(build)(compile_function(text), {})


def test_the_example_runs():
    assert doctest.testmod(code) == (0, 1)


@pytest.mark.parametrize(
    "value",
    [
        0,
        -1,
        2**70,
        0.5,
        -0.0,
        1e300,
        math.inf,
        -math.inf,
        math.nan,
        True,
        "",
        "inf",
        "{0}'\"\n\ud800",
    ],
)
def test_a_literal_is_its_value(value):
    written = literal(value)
    assert repr(eval(written.text, {"__builtins__": {}})) == repr(value)
    assert written.is_atom and written.constant is value and written.text.isascii()


@pytest.mark.parametrize(("value", "square"), [(-2, 4), (-0.5, 0.25), (-math.inf, math.inf)])
def test_a_negative_literal_keeps_its_sign_beside_any_operator(value, square):
    assert eval(py("{} ** 2", literal(value)).text) == square


def test_only_an_int_is_an_integer():
    found = [each.integer for each in (literal(1), literal(True), literal(1.0), literal("1"), A)]
    assert found == [1, None, None, None, None]


def test_an_expression_is_grouped_once():
    assert grouped(grouped("{} + {}", A, B)).text == "(a + b)"
    assert grouped(A) is A


@pytest.mark.parametrize(
    ("line", "reads", "writes"),
    [
        (assign(A, "{} + {}", B, literal("c")), "b", "a"),
        (assign(py("{}[{}]", A, B), C), "abc", ""),
        (assign(A, assign(B, C)), "c", "ab"),
        (when(A, add_to(B, -1)), "ab", "b"),
    ],
)
def test_a_line_knows_its_locals(line, reads, writes):
    assert uses([(line, 0)]) == (set(reads), set(writes))


def test_code_cannot_go_into_an_f_string():
    with pytest.raises(TypeError, match="use `py`"):
        f"{A} + 1"


def test_each_line_has_its_position():
    emitter = Emitter(position=1)
    with emitter.if_(A):
        late = emitter.placeholder()
        emitter.position = 2
        emitter.emit("return {}", B)
    with emitter.else_(), emitter.writing_to(late):
        emitter.position = 3
        emitter.assign(B, literal(5))
    text, positions = emitter.finish("f", [parameter(A)])
    assert text == "def f(a):\n    if a:\n        b = 5\n        return b\n    else: pass\n"
    assert positions == [3, 1, 3, 2, 2]


def test_what_is_nested_too_deep_for_cpython_is_outlined():
    emitter = Emitter()

    def nest(depth):
        if emitter.is_too_deep():
            emitter.outline(lambda: nest(depth))
        elif depth:
            with emitter.loop():
                emitter.emit(add_to(A, 1))
                nest(depth - 1)
                emitter.emit("break")
        else:
            emitter.assign(B, "{} * 2", A)

    nest(150)
    emitter.emit("return {}, {}", A, B)
    assert build(emitter, A)(1) == (151, 302)
