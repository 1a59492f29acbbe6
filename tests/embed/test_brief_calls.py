"""The short cuts of a small call give what the long way does, and hide nothing from the limits."""

import enum
import sys

import pytest

from shapeling import Context, Function, MemoryLimitError, TimeLimitError
from shapeling.embed import bridge
from shapeling.embed.copying.small import copy_small

LIMITS = {"time_limit": 60, "memory_limit": 64 << 20}
RULE = "function rule(order) { return { id: order.id, total: order.price * order.items.length } }"


class Name(enum.StrEnum):
    ID = "id"


@pytest.mark.parametrize("route", ["name", "handle", "Function"])
def test_a_rule_takes_few_python_calls(route):
    context = Context(**LIMITS)
    context.eval(RULE)
    handle = context.globals["rule"]
    rule = {
        "name": lambda order: context.call("rule", order).to_python(),
        "handle": lambda order: handle(order).to_python(),
        "Function": Function(RULE, **LIMITS),
    }[route]
    order, calls = {"id": 7, "price": 1.5, "items": ["a", "b"]}, []
    for _ in range(2000):
        rule(order)
    sys.setprofile(lambda _, event, __: event == "call" and calls.append(event))
    try:
        result = rule(order)
    finally:
        sys.setprofile(None)
    assert result == {"id": 7, "total": 3}
    assert len(calls) < 150


@pytest.mark.parametrize(
    ("record", "text"),
    [
        ({"b": 1, "a": None, "__proto__": 2}, '{"b":1,"a":null,"__proto__":2}'),
        ({"b": 1, "0": 2, "": 3}, '{"0":2,"b":1,"":3}'),
        ({Name.ID: Name.ID, "\U0001f600": "\xe9"}, '{"id":"id","\U0001f600":"\xe9"}'),
        ({"a": {"a": {}}, "b": [{"a": (True, 0.5)}]}, '{"a":{"a":{}},"b":[{"a":[true,0.5]}]}'),
    ],
)
def test_a_record_goes_in_as_an_ordinary_object(record, text):
    assert Context().call("JSON.stringify", record) == text


def test_a_record_keeps_its_cycles_and_takes_more_properties():
    record = {"big": 2**53}
    record["self"] = record
    check = Context().eval("r => [r.self === r, typeof r.big, r.more = 1, Object.keys(r).length]")
    assert check(record) == [True, "bigint", 1, 3]


@pytest.mark.parametrize(
    ("source", "is_small"),
    [
        ("({ a: 2 / 2 + 0.5 - 0.5, b: -0, c: undefined, d: 1n, e: '\\u{1f600}', f: {} })", True),
        ("{ const a = [1]; a.push(a, { a }); a }", True),
        ("new class { x = 1 }", True),
        ("({ '\\u{1f600}': 1 })", False),
        ("[1, , 2]", False),
        ("({ get a() { return 1 } })", False),
        ("({ a: { toJSON: () => 1 } })", False),
        ("Array.prototype.toJSON = () => 1; ({ a: [] })", False),
        ("Object.create(new Proxy({}, { get: () => () => 1 }), {})", False),
        ("[new class { #x }, new Date(0), new Map]", False),
        ("Array(1000).fill(0)", False),
    ],
)
def test_a_small_result_is_copied_as_any_other(source, is_small, monkeypatch):
    context = Context()
    handle = context.eval(source)
    assert (copy_small(context._bridge.realm, handle._target) is not None) == is_small
    quick = repr(handle.to_python())
    monkeypatch.setattr(bridge, "copy_small", lambda *_: None)
    assert quick == repr(handle.to_python())


def test_a_getter_in_a_small_result_is_under_the_time_limit():
    with pytest.raises(TimeLimitError):
        Context(time_limit=0.2).eval("({ a: { get b() { for (;;); } } })").to_python()


@pytest.mark.parametrize("holder", ["var", "const"])  # Only the handle reaches the second.
def test_what_many_brief_calls_keep_adds_up(holder):
    context = Context(memory_limit=2 << 20)
    keep = context.eval(f"{{ {holder} kept = []; () => kept.push(Array(50).fill(0)) }}")
    with pytest.raises(MemoryLimitError):
        for _ in range(100_000):
            keep()
