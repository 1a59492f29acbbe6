import enum
import pickle
from array import array
from collections import ChainMap, OrderedDict, deque, namedtuple
from ctypes import c_float, c_int16
from datetime import UTC, datetime, timedelta, timezone
from decimal import Decimal

import pytest

import shapeling
from shapeling import BigInt, Context, Handle, JSError, JSFunction, undefined


class Level(enum.IntEnum):
    HIGH = 3


class Size(enum.Enum):
    SMALL = (1, 2)
    NAMED = "s"


class Index:
    def __index__(self):
        return 7


class Colour(enum.StrEnum):
    RED = "red"


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("undefined", None),
        ("null", None),
        ("true", True),
        ("0.5 * 4", 2),
        ("0.5 - 0.5", 0),
        ("-0", -0.0),
        ("1.5", 1.5),
        ("2 ** 53 - 1", 2**53 - 1),
        ("2 ** 53", 2.0**53),
        ("NaN", float("nan")),
        ("-Infinity", float("-inf")),
        ("1n", 1),
        ("2n ** 70n", 2**70),
        ("'\\ud83d\\ude00 \\ud83d'", "😀 \ud83d"),
        ("var s = 'x'.repeat(300); s + '😀' + s", "x" * 300 + "😀" + "x" * 300),
        ("[1, , [2]]", [1, None, [2]]),
        ("({ b: 1, 2: 2, get c() { return 3 }, [Symbol()]: 4 })", {"2": 2, "b": 1, "c": 3}),
        ("({ '😀': Object.create({ inherited: 1 }) })", {"😀": {}}),
        ("new (class { a = 1; #b = 2 })", {"a": 1}),
        ("[Object(1), Object('a')]", [1, "a"]),
        ("(function () { return arguments })(1, 2)", [1, 2]),
        ("[new Proxy([1], {}), new Proxy({ a: 1 }, { get: () => 2 })]", [[1], {"a": 2}]),
        ("new Date(-1)", datetime(1969, 12, 31, 23, 59, 59, 999000, UTC)),
        ("new Date(NaN)", None),
        ("new Uint8Array([1, 2, 3]).subarray(1)", b"\2\3"),
        ("new Uint8Array([1, 2]).buffer", b"\1\2"),
        ("new DataView(new Uint8Array([1, 2]).buffer, 1)", b"\2"),
        ("[new Float64Array([1, 0.5]), new BigInt64Array([-1n])]", [[1, 0.5], [-1]]),
        ("new Map([[true, [2]], ['a', null]])", {True: [2], "a": None}),
        ("new Set([2.5 * 2])", {5}),
        ("new (class { #c = 5; toJSON() { return [this.#c] } })", [5]),
        ("({ a: [{ toJSON: key => key }], b: { toJSON: key => key } })", {"a": ["0"], "b": "b"}),
        ("({ a: 1, toJSON() { return { b: 2, toJSON: undefined } } })", {"b": 2, "toJSON": None}),
        ("new (class { a = 1; toJSON() { return this } })", {"a": 1}),
        ("new (class extends Map { toJSON() { return new Set([1]) } })", {1}),
        ("Object.assign(new Uint8Array(1), { toJSON() {} })", b"\0"),
        ("new URL('http://a/b')", "http://a/b"),
        (
            "new AggregateError([1], 'x', { cause: 2 })",
            {"name": "AggregateError", "message": "x", "cause": 2, "errors": [1]},
        ),
        (
            "Object.assign(new TypeError('x'), { code: 1 })",
            {"name": "TypeError", "message": "x", "code": 1},
        ),
    ],
    ids=lambda value: ascii(value)[:40],
)
def test_to_python(source, expected):
    assert repr(shapeling.eval(source)) == repr(expected)


@pytest.mark.parametrize(
    ("value", "check"),
    [
        (None, "x === null"),
        (undefined, "x === undefined"),
        (False, "x === false"),
        (-0.0, "Object.is(x, -0)"),
        (-(2**53 - 1), "x === Number.MIN_SAFE_INTEGER"),
        (2**53, "x === 2n ** 53n"),
        (BigInt(5), "x === 5n"),
        ("😀\udc00", "x === '\\ud83d\\ude00\\udc00'"),
        (Level.HIGH, "x === 3 && typeof x === 'number'"),
        (Colour.RED, "x === 'red' && x.length === 3"),
        ((1, [2]), "Array.isArray(x) && x.length === 2 && x[1][0] === 2"),
        (namedtuple("Point", "x y")(1, 2), "x.join() === '1,2'"),
        (OrderedDict(b=1, a=2), "Object.keys(x).join() === 'b,a'"),
        ({"1": 1, 0: 0, -1: 2}, 'JSON.stringify(x) === `{"0":0,"1":1,"-1":2}`'),
        ({"__proto__": {"a": 1}}, "x.a === undefined && Object.hasOwn(x, '__proto__')"),
        ({1, "a"}, "x instanceof Set && x.size === 2 && x.has('a')"),
        (b"\1\2", "x instanceof Uint8Array && x.join() === '1,2'"),
        (memoryview(bytearray(b"abcd"))[::2], "x.join() === '97,99'"),
        (
            datetime(2020, 1, 1, 2, 0, 0, 123999, timezone(timedelta(hours=2))),
            "x.toISOString() === '2020-01-01T00:00:00.123Z'",
        ),
        (array("d", [1.5]), "x instanceof Float64Array && x.join() === '1.5'"),
        (array("q", [-1]), "x instanceof BigInt64Array && x[0] === -1n"),
        ((c_int16.__ctype_be__ * 2)(1, -2), "x instanceof Int16Array && x.join() === '1,-2'"),
        (c_float(0.5), "x === 0.5"),
        (Index(), "x === 7"),
        (Size.SMALL, "x.join() === '1,2'"),
        ({Size.NAMED: 1, Index(): 2}, 'JSON.stringify(x) === `{"7":2,"s":1}`'),
        (ChainMap({"a": 1}, {"a": 2, "b": 3}), "x.a === 1 && x.b === 3"),
        ([range(5, 0, -2), deque("ab")], "x.join(' ') === '5,3,1 a,b'"),
        (datetime(2020, 6, 1, 12), "x.getHours() === 12"),
    ],
    ids=lambda value: type(value).__name__,
)
def test_from_python(value, check):
    assert Context().eval(f"x => {check}")(value) is True


@pytest.mark.parametrize(
    ("value", "message"),
    [
        (object(), "cannot pass a Python object to"),
        ([{"a": Decimal(1)}], "cannot pass a Python decimal.Decimal to"),
        (pickle, "cannot pass a Python module to"),
        ({(1, 2): 3}, "property name must be a str or an int, not tuple"),
        (BigInt("1"), "BigInt takes an int, not str"),
    ],
)
def test_anything_else_is_refused_by_type(value, message):
    with pytest.raises(TypeError, match=message):
        Context().globals["x"] = value


def test_containers_from_python_are_copies():
    items, data = [1], bytearray(1)
    Context().eval("(items, data) => { items.push(2); data[0] = 1 }")(items, data)
    assert (items, data) == ([1], b"\0")


def test_cycles_and_sharing_survive_both_ways():
    shared = []
    original = {"first": shared, "second": shared}
    original["self"] = original
    handle = Context().eval("x => x.self === x && x.first === x.second ? x : null")(original)
    copied = handle.to_python()
    assert copied["self"] is copied
    assert copied["first"] is copied["second"]


def test_depth_is_no_obstacle_either_way():
    nested = None
    for _ in range(30_000):
        nested = [nested]
    copied, depth = Context().eval("x => x")(nested).to_python(), 0
    while copied is not None:
        copied, depth = copied[0], depth + 1
    assert depth == 30_000


def test_what_has_no_plain_form_stays_a_handle():
    function, pattern, members = shapeling.eval("[x => x + 1, /a/g, new Set([{ a: 1 }])]")
    assert type(function) is JSFunction
    assert function(1) == 2
    assert type(pattern) is Handle
    assert pattern["flags"] == "g"
    assert [member["a"] for member in members] == [1]


@pytest.mark.parametrize(
    "source", ["new (class { #secret })", "new WeakMap", "new Headers", "new Proxy(new Map, {})"]
)
def test_state_that_cannot_be_listed_does_not_become_an_empty_dict(source):
    assert type(shapeling.eval(f"[{source}]")[0]) is Handle


def test_a_cycle_through_to_json_is_kept():
    copied = shapeling.eval("({ toJSON() { return { self: this } } })")
    assert copied["self"] is copied


def test_a_symbol_is_a_token_that_can_go_back():
    context = Context()
    symbol = context.eval("var key = Symbol('k'); key")
    assert repr(symbol) == "Symbol(k)"
    assert context.eval("x => x === key")(symbol) is True
    assert context.eval("({ [key]: 1 })")[symbol] == 1


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("new Array(2 ** 32 - 1)", "sparse array of length 4294967295 is too long"),
        ("new Date(8.64e15)", "outside the years 1 to 9999"),
        ("new Map([[1, 'a'], [true, 'b']])", "1 and true would be one key"),
        ("new Map([[null, 'a'], [undefined, 'b']])", "null and undefined would be one key"),
        ("[new Set([2, 2n])]", "2 and 2n would be one key"),
        ("class A { toJSON() { return [new A] } }; new A", "toJSON is still giving objects"),
        ("({ get a() { throw new Error('from a getter') } })", "from a getter"),
    ],
)
def test_what_cannot_be_copied_is_an_error(source, message):
    with pytest.raises(JSError, match=message):
        shapeling.eval(source)


def test_undefined_and_bigint_pickle():
    assert pickle.loads(pickle.dumps(undefined)) is undefined
    assert pickle.loads(pickle.dumps(BigInt(3))) == BigInt(3)
