"""The expected text is what Node prints."""

import re

import pytest

import shapeling

LOGGED = [
    (
        '[1, -0, 2n, "a", null, undefined, true, Symbol("s")]',
        "[ 1, -0, 2n, 'a', null, undefined, true, Symbol(s) ]",
    ),
    (
        '["it\'s", "\'\\"", "\'\\"\\x60", "\\n\\x1b\\\\", "\\ud800", "😀"]',
        "[ \"it's\", `'\"`, '\\'\"`', '\\n\\x1B\\\\', '\\ud800', '😀' ]",
    ),
    (
        '({a: 1, "b-c": 2, 3: 3, [Symbol("s")]: 4, ["__proto__"]: 5})',
        "{ '3': 3, a: 1, 'b-c': 2, ['__proto__']: 5, [Symbol(s)]: 4 }",
    ),
    ("({a: {b: {c: {d: 1}, e: [1], f: {}}}})", "{ a: { b: { c: [Object], e: [Array], f: {} } } }"),
    (
        "[[1, [2, [3, [4]]]], new Map([[1, new Set([new Map([[2, 3]])])]])]",
        "[ [ 1, [ 2, [Array] ] ], Map(1) { 1 => Set(1) { [Map] } } ]",
    ),
    ("Object.assign([1, , , 4], {x: 1})", "[ 1, <2 empty items>, 4, x: 1 ]"),
    ("Array(2 ** 32 - 1)", "[ <4294967295 empty items> ]"),
    (
        "Array.from({length: 120}, (_, i) => i * i)",
        "[\n"
        "     0,    1,    4,    9,   16,   25,   36,   49,   64,   81,\n"
        "   100,  121,  144,  169,  196,  225,  256,  289,  324,  361,\n"
        "   400,  441,  484,  529,  576,  625,  676,  729,  784,  841,\n"
        "   900,  961, 1024, 1089, 1156, 1225, 1296, 1369, 1444, 1521,\n"
        "  1600, 1681, 1764, 1849, 1936, 2025, 2116, 2209, 2304, 2401,\n"
        "  2500, 2601, 2704, 2809, 2916, 3025, 3136, 3249, 3364, 3481,\n"
        "  3600, 3721, 3844, 3969, 4096, 4225, 4356, 4489, 4624, 4761,\n"
        "  4900, 5041, 5184, 5329, 5476, 5625, 5776, 5929, 6084, 6241,\n"
        "  6400, 6561, 6724, 6889, 7056, 7225, 7396, 7569, 7744, 7921,\n"
        "  8100, 8281, 8464, 8649, 8836, 9025, 9216, 9409, 9604, 9801,\n"
        "  ... 20 more items\n"
        "]",
    ),
    (
        '"abcdefghijklmnopqrstuvwxyz".split("")',
        "[\n"
        "  'a', 'b', 'c', 'd', 'e', 'f',\n"
        "  'g', 'h', 'i', 'j', 'k', 'l',\n"
        "  'm', 'n', 'o', 'p', 'q', 'r',\n"
        "  's', 't', 'u', 'v', 'w', 'x',\n"
        "  'y', 'z'\n"
        "]",
    ),
    (
        '({first: "x".repeat(30), second: "y".repeat(30), third: "line\\n".repeat(16)})',
        "{\n"
        "  first: 'xxxxxxxxxxxxxxxxxxxxxxxxxxxxxx',\n"
        "  second: 'yyyyyyyyyyyyyyyyyyyyyyyyyyyyyy',\n"
        "  third: 'line\\n' +\n"
        "    'line\\n' +\n"
        "    'line\\n' +\n"
        "    'line\\n' +\n"
        "    'line\\n' +\n"
        "    'line\\n' +\n"
        "    'line\\n' +\n"
        "    'line\\n' +\n"
        "    'line\\n' +\n"
        "    'line\\n' +\n"
        "    'line\\n' +\n"
        "    'line\\n' +\n"
        "    'line\\n' +\n"
        "    'line\\n' +\n"
        "    'line\\n' +\n"
        "    'line\\n'\n"
        "}",
    ),
    (
        "(o => (o.self = o, o.list = [o], o))({})",
        "<ref *1> { self: [Circular *1], list: [ [Circular *1] ] }",
    ),
    (
        "({get a() { throw 1 }, set b(v) {}, get c() { throw 1 }, set c(v) {}})",
        "{ a: [Getter], b: [Setter], c: [Getter/Setter] }",
    ),
    (
        "new Proxy({a: 1}, {ownKeys() { throw 1 }, getOwnPropertyDescriptor() { throw 1 }})",
        "{ a: 1 }",
    ),
    (
        "[function f() {}, () => {}, async function g() {}, function* h() {}, Math.max]",
        "[\n"
        "  [Function: f],\n"
        "  [Function (anonymous)],\n"
        "  [AsyncFunction: g],\n"
        "  [GeneratorFunction: h],\n"
        "  [Function: max]\n"
        "]",
    ),
    (
        "[class A {}, class B extends Map {}, class { static x = 1 }]",
        "[ [class A], [class B extends Map], [class (anonymous)] { x: 1 } ]",
    ),
    (
        "[new (class P { x = 1; #y = 2 }), new (class L extends Array {})(2)]",
        "[ P { x: 1 }, L(2) [ <2 empty items> ] ]",
    ),
    (
        "[Object.create(null), Object.create(Object.create(null)), Object.create({a: 1})]",
        "[\n  [Object: null prototype] {},\n  Object <[Object: null prototype] {}> {},\n  {}\n]",
    ),
    (
        "[Object.setPrototypeOf([1], null), Object.setPrototypeOf(() => {}, null)]",
        "[\n  [Array(1): null prototype] [ 1 ],\n  [Function (null prototype) (anonymous)]\n]",
    ),
    (
        "[Math, JSON, (function* () {})(), (function () { return arguments })(1, 2)]",
        "[\n"
        "  Object [Math] {},\n"
        "  Object [JSON] {},\n"
        "  Object [Generator] {},\n"
        "  [Arguments] { '0': 1, '1': 2 }\n"
        "]",
    ),
    (
        '[Object(1), Object("ab"), Object(true), Object(1n), Object(Symbol("s"))]',
        "[\n"
        "  [Number: 1],\n"
        "  [String: 'ab'],\n"
        "  [Boolean: true],\n"
        "  [BigInt: 1n],\n"
        "  [Symbol: Symbol(s)]\n"
        "]",
    ),
    (
        "[new Date(0), new Date(NaN), /a\\/b/gi, Object.assign(/x/, {y: 1})]",
        "[ 1970-01-01T00:00:00.000Z, Invalid Date, /a\\/b/gi, /x/ { y: 1 } ]",
    ),
    (
        "[new Map, new Set, new WeakMap, new WeakSet, new WeakRef(Math)]",
        "[\n"
        "  Map(0) {},\n"
        "  Set(0) {},\n"
        "  WeakMap { <items unknown> },\n"
        "  WeakSet { <items unknown> },\n"
        "  WeakRef {}\n"
        "]",
    ),
    (
        "[Promise.resolve(1), new Promise(() => {}), (p => (p.catch(_ => {}), "
        "p))(Promise.reject(2))]",
        "[ Promise { 1 }, Promise { <pending> }, Promise { <rejected> 2 } ]",
    ),
    (
        "[new Uint8Array(2), new Float64Array([-0]), new BigInt64Array(1), new Int8Array]",
        "[\n"
        "  Uint8Array(2) [ 0, 0 ],\n"
        "  Float64Array(1) [ -0 ],\n"
        "  BigInt64Array(1) [ 0n ],\n"
        "  Int8Array(0) []\n"
        "]",
    ),
    (
        "new DataView(new ArrayBuffer(3), 1)",
        "DataView {\n"
        "  byteLength: 2,\n"
        "  byteOffset: 1,\n"
        "  buffer: ArrayBuffer { [Uint8Contents]: <00 00 00>, byteLength: 3 }\n"
        "}",
    ),
    (
        '(Error.stackTraceLimit = 0, [new TypeError("a"), new (class Mine extends Error {})("b")])',
        "[ [TypeError: a], [Mine [Error]: b] ]",
    ),
    (
        '(Error.stackTraceLimit = 0, Object.assign(new Error("a", {cause: 1}), {code: "E"}))',
        "[Error: a] { code: 'E', [cause]: 1 }",
    ),
    (
        '(Error.stackTraceLimit = 0, new AggregateError([new Error("a")], "b"))',
        "[AggregateError: b] { [errors]: [ [Error: a] ] }",
    ),
    (
        '({e: Object.assign(new Error("a"), {stack: "Error: a\\n    at f (x.js:1:1)"})})',
        "{\n  e: Error: a\n      at f (x.js:1:1)\n}",
    ),
    (
        '"%s|%d|%i|%f|%j|%O|%c|%%|%s", "a", "0x10", 1.5, "1.5x", {a: 1}, [1], "red"',
        'a|16|1|1.5|{"a":1}|[ 1 ]||%|%s',
    ),
    (
        '"%s %s %s %s", -0, 1n, {a: {b: 1}}, {toString: () => "mine"}, "more", {}',
        "-0 1n { a: [Object] } mine more {}",
    ),
    ('"%j %o", (o => o.o = o)({}), [1]', "[Circular] [ 1, [length]: 1 ]"),
    ('"100%% %x"', "100%% %x"),
]


@pytest.fixture
def printed(capsys):
    def run(source):
        shapeling.eval(source)
        return capsys.readouterr().out.removesuffix("\n")

    return run


@pytest.mark.parametrize(("arguments", "expected"), LOGGED, ids=[row[0][:40] for row in LOGGED])
def test_log(printed, arguments, expected):
    assert printed(f"console.log({arguments})") == expected


def test_groups_indent_and_counters_count(printed):
    source = "console.group('g'); console.count(); console.count(); console.groupEnd();"
    assert printed(source + "console.log('end')") == "g\n  default: 1\n  default: 2\nend"


def test_timers(printed):
    assert re.fullmatch(r"t: [0-9.]+m?s", printed("console.time('t'); console.timeEnd('t')"))


def test_table(printed):
    assert printed("console.table([{a: 'x'}, 5])").splitlines() == [
        "┌─────────┬─────┬────────┐",
        "│ (index) │ a   │ Values │",
        "├─────────┼─────┼────────┤",
        "│ 0       │ 'x' │        │",
        "│ 1       │     │ 5      │",
        "└─────────┴─────┴────────┘",
    ]
