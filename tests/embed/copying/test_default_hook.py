"""`default=`, and what a refusal says."""

import re
from collections import UserString, deque
from dataclasses import dataclass
from decimal import Decimal
from types import MappingProxyType
from uuid import UUID

import pytest

from shapeling import Context, Function, IsolatedContext, JSError, expose


@dataclass
class Line:
    price: object


def convert(value):
    if isinstance(value, Line):
        return vars(value)
    if isinstance(value, Decimal | UUID):
        return str(value)
    raise LookupError("no form")


@pytest.fixture(scope="module", params=[Context, IsolatedContext])
def kind(request):
    return request.param


@pytest.fixture(scope="module")
def plain(kind):
    with kind() as context:
        yield context


@pytest.fixture(scope="module")
def hooked(kind):
    with kind(default=convert) as context:
        yield context


def test_it_is_asked_at_every_way_in(hooked):
    line, text = Line(Decimal("1.10")), '{"price":"1.10"}'
    hooked.globals.update(kept=line, find=lambda: line)
    assert hooked.call("JSON.stringify", line) == text
    assert hooked.eval("JSON.stringify([kept, find()])") == f"[{text},{text}]"
    assert hooked.call("JSON.stringify", {UUID(int=0): 1}) == f'{{"{UUID(int=0)}":1}}'
    assert Function("JSON.stringify", default=convert)(line) == text


def test_it_is_asked_once_for_a_value_so_that_cycles_are_kept(hooked):
    line = Line(None)
    line.price = [line, line]
    hooked.eval("function check(x) { return x.price[0] === x && x.price[1] === x }")
    assert hooked.call("check", line) is True


def test_it_is_not_asked_for_an_exact_form():
    assert Context(default=str).call("JSON.stringify", [range(1), deque([2])]) == "[[0],[2]]"


def test_it_may_expose_an_object():
    line = Line(3)
    context = Context(default=lambda value: expose(value, "price"))
    assert list(context.eval("x => [x.price, x]")(line)) == [3, line]


def test_its_exception_comes_out_with_the_place(hooked):
    with pytest.raises(LookupError, match="no form") as caught:
        hooked.call("String", 0, [Line(1j)])
    assert caught.value.__notes__ == [
        'The default= hook raised this for a Python complex at argument 2[0]["price"].'
    ]


@pytest.mark.parametrize("hook", [lambda value: value, lambda _: object(), list])
def test_a_hook_that_never_ends_is_refused(hook):
    with pytest.raises(ValueError, match="never comes to plain data"):
        Context(default=hook).call("String", UserString("a"))


@pytest.mark.parametrize(
    ("value", "error", "text"),
    [
        ([0, {"price": 1j}], TypeError, 'complex to JavaScript at argument 1[1]["price"]: '),
        (deque([MappingProxyType({"é": 1j})]), TypeError, 'at argument 1[0]["é"]: '),
        ({3: {1j}}, TypeError, "at argument 1[3]{a member}: convert it in a default= hook"),
        ([{None: 1}], TypeError, "at argument 1[0]: a property name must be a str or an int"),
        ([{1: 0, "1": 0}], ValueError, "at argument 1[0]: its keys 1 and '1' would be one"),
        ({"😀": 0, "\ud83d\ude00": 0}, ValueError, "would be one property"),
        ([{float("nan"), float("nan")}], ValueError, "at argument 1[0]: nan would be one with"),
        (range(10**20), ValueError, "more than 33,554,432 items"),
        (memoryview(bytes(16)).cast("i", (2, 2)), TypeError, "a Python memoryview"),
    ],
    ids=lambda value: type(value).__name__,
)
def test_a_refusal_says_where_the_value_lay(plain, value, error, text):
    with pytest.raises(error, match=re.escape(text)):
        plain.call("String", value)
    assert plain.eval("1") == 1


def test_a_refusal_names_each_way_in(plain):
    def find():
        return [1j]

    with pytest.raises(TypeError, match=re.escape("at property 'x'[0]:")):
        plain.globals["x"] = [1j]
    plain.globals["find"] = find
    with pytest.raises(JSError, match=re.escape("at find(...)[0]:")):
        plain.eval("find()")


def test_this_is_not_counted_among_the_arguments():
    function = Context().globals["String"]
    with pytest.raises(TypeError, match="at this:"):
        function.call(1j)
    with pytest.raises(TypeError, match="at argument 1:"):
        function.call(None, 1j)


def test_a_long_path_is_cut_in_the_middle():
    nested = 1j
    for _ in range(30_000):
        nested = [nested]
    with pytest.raises(TypeError, match=r"argument 1(\[0\]){8}\.\.\.(\[0\]){8}:"):
        Context().call("String", nested)
