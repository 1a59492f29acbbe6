"""What test262 leaves open. The expected values in the tables are Node's."""

import pytest

import shapeling

MATH = [
    (
        "[Math.round(0.49999999999999994), Math.round(-2.5), Math.round(2 ** 52 + 1)]",
        "0,-2,4503599627370497",
    ),
    (
        "[Math.ceil(-0.5), Math.round(-0.2), Math.trunc(-0), Math.floor(0.5)].map(x => 1 / x)",
        "-Infinity,-Infinity,-Infinity,Infinity",
    ),
    (
        "[Math.max(-0, 0), Math.max(0, -0), Math.min(0, -0), Math.min(-0, 0), "
        "Math.max(-0)].map(x => 1 / x)",
        "Infinity,Infinity,-Infinity,-Infinity,-Infinity",
    ),
    (
        '[Math.max(1, NaN), Math.min(NaN, 1), Math.max(true, false), Math.min("2", 3, 4)]',
        "NaN,NaN,1,2",
    ),
    (
        '[Math.abs(true), Math.floor(true), Math.sqrt("4"), Math.cbrt(27), Math.cbrt(-Infinity)]',
        "1,1,2,3,-Infinity",
    ),
    (
        "[Math.log(0), Math.log(-1), Math.exp(1e3), Math.sinh(-1e3), Math.sin(Infinity)]",
        "-Infinity,NaN,Infinity,-Infinity,NaN",
    ),
    (
        "[Math.imul(2 ** 53 - 1, -5), Math.fround(1e39), Math.hypot(1.7e308, 1.7e308)]",
        "5,Infinity,Infinity",
    ),
    ("Math.sqrt(1n)", "TypeError: Cannot convert a BigInt value to a number"),
]

NUMBERS = [
    ("(1).toFixed(101)", "RangeError: toFixed() digits argument must be between 0 and 100"),
    ("(1).toPrecision(0)", "RangeError: toPrecision() argument must be between 1 and 100"),
    ("(1).toExponential(-1)", "RangeError: toExponential() argument must be between 0 and 100"),
    ("(1).toString(1)", "RangeError: toString() radix argument must be between 2 and 36"),
    (
        'Number.prototype.valueOf.call("1")',
        "TypeError: Number.prototype.valueOf requires that 'this' be a Number",
    ),
    (
        "Boolean.prototype.toString.call(1)",
        "TypeError: Boolean.prototype.toString requires that 'this' be a Boolean",
    ),
    (
        '[Number(2n ** 1024n), Number(2n ** 53n + 1n), parseInt("11", 2 ** 32 + 2)]',
        "Infinity,9007199254740992,3",
    ),
    ('(1234.5).toLocaleString("en-US", {style: "currency", currency: "eur"})', "€1,234.50"),
    (
        '(1).toLocaleString("en-US", {style: "currency"})',
        "TypeError: Currency code is required with currency style.",
    ),
    (
        '(1).toLocaleString("en-US", {style: "fancy"})',
        "RangeError: Value fancy out of range for "
        "Number.prototype.toLocaleString options property style",
    ),
    (
        '(1).toLocaleString("en-US", {minimumFractionDigits: 3, maximumFractionDigits: 1})',
        "RangeError: maximumFractionDigits value is out of range.",
    ),
    ('(1).toLocaleString("en_US")', "RangeError: Invalid language tag: en_US"),
    ("(10n ** 20n).toLocaleString()", "100,000,000,000,000,000,000"),
    (
        "BigInt(1.5)",
        "RangeError: The number 1.5 cannot be converted to a BigInt because it is not an integer",
    ),
    (
        "[BigInt.asIntN(0, -1n), BigInt.asIntN(8, 128n), BigInt.asUintN(2 ** 53 - 1, 1n)]",
        "0,-128,1",
    ),
    ("BigInt.asUintN(2 ** 53 - 1, -1n)", "RangeError: Maximum BigInt size exceeded"),
    ('String(BigInt("7".repeat(5000))).length', "5000"),
]

URIS = [
    (
        '[encodeURI("a b/é😀#"), decodeURI("%2f%41%F0%9F%98%80"), escape("é€@ ")]',
        "a%20b/%C3%A9%F0%9F%98%80#,%2fA😀,%E9%u20AC@%20",
    ),
    ('encodeURIComponent("\\ud800")', "URIError: URI malformed"),
    ('decodeURIComponent("%C0%80")', "URIError: URI malformed"),
    ('decodeURIComponent("%41%4x")', "URIError: URI malformed"),
    ('decodeURI("%%24")', "URIError: URI malformed"),
]

DATES = [
    ("Date.prototype.getDay.call({})", "TypeError: this is not a Date object."),
    (
        "Date.prototype.setHours.call({})",
        "TypeError: Method Date.prototype.setHours called on incompatible receiver #<Object>",
    ),
    ("new Date(NaN).toISOString()", "RangeError: Invalid time value"),
    (
        "(d => [d.getUTCDate(), d.getFullYear(), d.setTime(4e11), "
        "d.getFullYear()])(new Date(1e10))",
        "26,1970,400000000000,1982",
    ),
    ('new Date(1e12).toLocaleString("en-US", {timeZone: "Asia/Tokyo"})', "9/9/2001, 10:46:40 AM"),
    (
        'new Date(1e12).toLocaleDateString("en-US", {timeZone: "UTC", dateStyle: "full"})',
        "Sunday, September 9, 2001",
    ),
    ('new Date(1e12).toLocaleTimeString("en-US", {timeZone: "UTC", hour12: false})', "01:46:40"),
    (
        'new Date(0).toLocaleString("en-US", {timeZone: "../Nowhere"})',
        "RangeError: Invalid time zone specified: ../Nowhere",
    ),
    (
        'new Date(0).toLocaleString("en-US", {dateStyle: "full", year: "numeric"})',
        "TypeError: Can't set option year when dateStyle is used",
    ),
    (
        'new Date(0).toLocaleDateString("en-US", {timeStyle: "full"})',
        "TypeError: Invalid option : timeStyle",
    ),
]

JSON = [
    ("JSON.parse('[-0, -0.0, -0e1, 0]').map(x => 1 / x)", "-Infinity,-Infinity,-Infinity,Infinity"),
    (
        'JSON.parse(\'[9007199254740993, 1e999, \' + "9".repeat(5000) + "]")',
        "9007199254740992,Infinity,Infinity",
    ),
    ('JSON.parse(\'["\\\\ud83d\\\\ude00", "\\\\\\\\ud83d"]\').map(s => s.length)', "2,6"),
    (
        'Object.keys(JSON.parse(\'{"b": 1, "2": 2, "__proto__": 3, "b": 4, "1": 5}\'))',
        "1,2,b,__proto__",
    ),
    ('JSON.parse("[".repeat(20000) + "]".repeat(20000)).length', "1"),
    ("JSON.parse('[NaN]')", "SyntaxError: Unexpected token 'N', \"[NaN]\" is not valid JSON"),
    (
        "JSON.parse('{\"a\": 1,}')",
        "SyntaxError: Expected double-quoted property name in JSON at position 8",
    ),
    (
        "JSON.parse('{\"a\" 1}')",
        "SyntaxError: Expected ':' after property name in JSON at position 5",
    ),
    (
        "JSON.parse('[1 2]')",
        "SyntaxError: Expected ',' or ']' after array element in JSON at position 3",
    ),
    ("JSON.parse('\"\\\\u12x\"')", "SyntaxError: Bad Unicode escape in JSON at position 5"),
    (
        "JSON.parse('\"\\n\"')",
        "SyntaxError: Bad control character in string literal in JSON at position 1",
    ),
    ("JSON.parse('-01')", "SyntaxError: Unexpected number in JSON at position 2"),
    ("JSON.parse('1.')", "SyntaxError: Unterminated fractional number in JSON at position 2"),
    (
        "JSON.parse('{} x')",
        "SyntaxError: Unexpected non-whitespace character after JSON at position 3",
    ),
    (
        "JSON.parse('[1, 2, 3, 4, 5, oops, 6, 7, 8, 9]')",
        "SyntaxError: Unexpected token 'o', ...\" 3, 4, 5, oops, 6, 7\"... is not valid JSON",
    ),
    ("JSON.parse(undefined)", 'SyntaxError: "undefined" is not valid JSON'),
    ("JSON.parse('')", "SyntaxError: Unexpected end of JSON input"),
    (
        'JSON.stringify(["\\ud800\\ud800\\udc00\\udc00", "\\x7f\\x1f", 1e21, -0, NaN, , () => {}])',
        '["\\ud800𐀀\\udc00","\x7f\\u001f",1e+21,0,null,null,null]',
    ),
    (
        "JSON.stringify({get a() { delete this.b; this.c = 4; return 1 }, b: 2, c: 3})",
        '{"a":1,"c":4}',
    ),
    (
        'JSON.stringify([{a: 1}, Object.assign({a: 2}, [3])], null, "--")',
        '[\n--{\n----"a": 1\n--},\n--{\n----"0": 3,\n----"a": 2\n--}\n]',
    ),
    (
        "(o => JSON.stringify(o.a = {b: [{c: {d: o}}]}))({})",
        "TypeError: Converting circular structure to JSON\n"
        "    --> starting at object with constructor 'Object'\n"
        "    |     property 'b' -> object with constructor 'Array'\n"
        "    |     index 0 -> object with constructor 'Object'\n"
        "    |     ...\n"
        "    |     property 'd' -> object with constructor 'Object'\n"
        "    --- property 'a' closes the circle",
    ),
    ("JSON.stringify(Array(2 ** 32 - 1))", "RangeError: Invalid string length"),
]


@pytest.mark.parametrize(("source", "expected"), MATH + NUMBERS + URIS + DATES + JSON)
def test_agrees_with_v8(source, expected):
    assert shapeling.eval(f"try {{ String({source}) }} catch (e) {{ String(e) }}") == expected


def test_local_time_follows_daylight_saving(monkeypatch):
    monkeypatch.setenv("TZ", "Europe/Berlin")
    source = """
        const date = new Date(2024, 2, 30, 12), before = date.getTime();
        date.setDate(31);
        [date.getHours(), (date - before) / 36e5, date.getTimezoneOffset()]
    """
    assert shapeling.eval(source) == [12, 23, -120]


def test_json_whose_keys_never_repeat_stays_correct():
    source = """
        const text = `[${Array.from({length: 4200}, (_, i) => `{"7":0,"k${i}":${i}}`)}]`;
        JSON.stringify(JSON.parse(text)) === text
    """
    assert shapeling.eval(source) is True


@pytest.mark.parametrize(
    "reviver",
    [
        "(key, value, context) => context.source",
        "(key, value = 0, {source} = {}) => source",
        "(...all) => all[2].source",
        "function () { return arguments[2].source }",
        "function () { return (() => arguments[2].source)() }",
        "function (key, value = 0) { var arguments; return arguments[2].source }",
        "function () { return eval('arguments[2].source') }",
        "((_, key, value, context) => context.source).bind(null, 0)",
    ],
)
def test_every_way_to_reach_the_source_text(reviver):
    assert shapeling.eval(f"JSON.parse(' 1.50 ', {reviver})") == "1.50"


def test_stringify_overflows_into_a_range_error():
    source = """
        try { JSON.stringify(JSON.parse("[".repeat(2e4) + "]".repeat(2e4))) } catch (e) { e.name }
    """
    assert shapeling.eval(source) == "RangeError"
