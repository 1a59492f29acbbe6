"""Array: V8's messages, and its fast paths against the general ones."""

import json
import random

import pytest

import shapeling

VALUES = [
    (
        "[[1, true].indexOf(true), [true, 1].indexOf(1), [0].includes(false), [1, "
        "true].lastIndexOf(1)].join()",
        "1,1,false,0",
    ),
    (
        "[[NaN].indexOf(NaN), [NaN].includes(NaN), [-0].indexOf(0), [1n].indexOf(1), "
        "[,].includes()].join()",
        "-1,true,0,-1,true",
    ),
    ("let s = 'x'.repeat(300); [s + s].indexOf(s.repeat(2))", 0),
    ("let a = [1, 2]; a.push(a, [a]); a.join('-')", "1-2--"),
    (
        "let a = [{ toString() { throw 1 } }]; try { a.join() } catch {} a[0] = {}; a.join()",
        "[object Object]",
    ),
    ("[true, 1.5, -0, 1e21, null, undefined, , 2n].join()", "true,1.5,0,1e+21,,,,2"),
    (
        "Array.prototype[1] = 'inherited'; [0, , 2].slice().hasOwnProperty(1) + [0, , 2].join()",
        "true0,inherited,2",
    ),
    (
        "let log; Object.defineProperty(Object.prototype, 0, { set(v) { log = v } }); "
        "[].push(7); log",
        7,
    ),
    ("Array.prototype[Symbol.isConcatSpreadable] = false; [1].concat([2, 3])[1].length", 2),
    ("Object.prototype[Symbol.isConcatSpreadable] = false; [1].concat([2, 3])[1].length", 2),
    (
        "class A extends Array {} Array.prototype.constructor = A; [1].map(x => x) instanceof A",
        True,
    ),
    ("let a = [1, 2, 3], seen = ''; a.forEach(v => { seen += v; a.length = 2 }); seen", "12"),
    (
        "let a = [1, 2, 3], seen = ''; a.forEach(v => { a[5000] = 0; a[2] = 9; seen += v }); seen",
        "129",
    ),
    (
        "let a = []; a[9e5] = 1; let seen = ''; a.forEach((v, i) => { a[5e5] = 2; seen "
        "+= i }); seen",
        "900000",
    ),
    (
        "let a = [0]; a[9e5] = 1; let seen = ''; a.forEach((v, i) => { a[5e5] = 2; seen "
        "+= i }); seen",
        "0500000900000",
    ),
    (
        "let a = [1]; a[5e4] = 2; a.unshift(0); a.reverse(); a.splice(3, 10); "
        "Object.keys(a).join()",
        "0,49990,49991",
    ),
    ("[3, 1, 4, 1, 5, 9, 2, 6, 5, 3].sort((a, b) => a > b).join()", "3,1,4,1,5,9,2,6,5,3"),
    (
        "[3, 1, 4, 1, 5, 9, 2, 6, 5, 3].sort((a, b) => (a < b ? 1 : -1)).join()",
        "9,6,5,5,4,3,3,2,1,1",
    ),
    (
        "let log = ''; [3, 1, 4, 2].sort((a, b) => { log += `${a}${b} `; return a - b }); log",
        "13 41 43 23 21 ",
    ),
    ("[10, 9, , undefined, 'a', {}, null].sort().join()", "10,9,[object Object],a,,,"),
    ("Array.prototype.slice.call((function (a) { a = 5; return arguments })(1, 2)).join()", "5,2"),
]

ERRORS = [
    ("[].forEach.call(null)", "TypeError: Array.prototype.forEach called on null or undefined"),
    ("[].push.call(null)", "TypeError: Cannot convert undefined or null to object"),
    ("[].map({})", "TypeError: #<Object> is not a function"),
    ("[].sort(1)", "TypeError: The comparison function must be either a function or undefined"),
    ("[].reduce(() => 1)", "TypeError: Reduce of empty array with no initial value"),
    ("[].with(3)", "RangeError: Invalid index : 3"),
    ("[].flatMap(1)", "TypeError: flatMap mapper function is not callable"),
    ("new Array(-1)", "RangeError: Invalid array length"),
    (
        "Array.from(null)",
        "TypeError: object null is not iterable (cannot read property Symbol(Symbol.iterator))",
    ),
    (
        "[].push.call({ length: 2 ** 53 - 1 }, 1)",
        "TypeError: Pushing 1 elements on an array-like of length 9007199254740991 is "
        "disallowed, as the total surpasses 2**53-1",
    ),
    ("[].unshift.call({ length: 2 ** 53 - 1 }, 1)", "TypeError: Invalid array length"),
    ("[].join.call({ length: 2 ** 32 })", "TypeError: Invalid array length"),
    ("new Array(2 ** 30).join('ab')", "RangeError: Invalid string length"),
    ("Object.freeze([1]).push(1)", "TypeError: Cannot add property 1, object is not extensible"),
    ("Object.seal([1]).pop()", "TypeError: Cannot delete property '0' of [object Array]"),
    (
        "let a = []; a.constructor = 1; a.slice()",
        "TypeError: object.constructor[Symbol.species] is not a constructor",
    ),
    (
        "[].keys().next.call({})",
        "TypeError: Method Array Iterator.prototype.next called on incompatible receiver #<Object>",
    ),
]


@pytest.mark.parametrize(("source", "expected"), VALUES)
def test_value(source, expected):
    assert shapeling.eval(source) == expected


@pytest.mark.parametrize(("source", "expected"), ERRORS)
def test_error(source, expected):
    assert shapeling.eval(f"try {{ {source} }} catch (e) {{ String(e) }}") == expected


SPARSE = [
    ("a.indexOf('z')", 4e9),
    ("a.lastIndexOf('a')", 0),
    ("a.includes(NaN)", False),
    ("a.join('')", "az"),
    ("a.filter(() => true).length", 2),
    ("Object.keys(a.map(v => v)).join()", "0,4000000000"),
    ("Object.keys(a.slice(1)).join()", "3999999999"),
    ("Object.keys([1].concat(a)).join()", "0,1,4000000001"),
    ("a.shift(); Object.keys(a).join()", "3999999999"),
    ("a.reverse()[0]", "z"),
    ("a.sort()[1]", "z"),
    ("a.flat().length", 2),
]


@pytest.mark.parametrize(("source", "expected"), SPARSE)
def test_gaps_are_skipped(source, expected):
    assert shapeling.eval(f"let a = ['a']; a[4e9] = 'z'; {source}") == expected


COMPARE_WITH_PROXY = """
const name = %r;
const show = v => Array.isArray(v) ? `${v.length}:${Object.entries(v).join("|")}` : String(v);
const run = (array, args) => {
  try { return show(array[name](...args)) + show(array) } catch (e) { return e.name }
};
const arrays = [() => [], () => [3, , 1, undefined, true, 1, ,], () => ["b", NaN, 0, [7], "a"]];
const values = [undefined, -9, -2, 1, 2.5, 9, true, NaN, v => v === 1];
const lists = [[], ...values.flatMap(a => [[a], ...values.flatMap(b => [[a, b], [a, b, 4]])])];
arrays.flatMap(make =>
  lists.filter(args => run(make(), args) !== run(new Proxy(make(), {}), args))
).join(";")
"""
METHODS = (
    "at concat copyWithin every fill filter find findLastIndex flat includes indexOf join "
    "lastIndexOf map pop push reduce reduceRight reverse shift slice some sort splice toReversed "
    "toSorted toSpliced unshift with"
)


@pytest.mark.parametrize("name", METHODS.split())
def test_fast_path_agrees_with_general_path(name):
    assert shapeling.eval(COMPARE_WITH_PROXY % name) == ""


@pytest.mark.parametrize("count", [2, 63, 64, 127, 500])
def test_sort_is_stable(count):
    source = f"[...Array({count}).keys()].sort((a, b) => a * a % 11 - b * b % 11).join()"
    assert shapeling.eval(source) == ",".join(
        map(str, sorted(range(count), key=lambda n: n * n % 11))
    )


@pytest.mark.parametrize(
    "use",
    [
        "[a[0], a[1], a[a.length - 1], a[a.length], 0 in a, 5 in a]",
        "{ let sum = 0; for (let i = 0; i < a.length; i++) sum += a[i] ?? 0; sum }",
        "{ let sum = 0; while (a.length) sum = (3 * sum + (a.shift() ?? 1)) % 997; sum }",
        "a[1] = 'x'; a[a.length] = 'y'; a[a.length + 5] = 'z'",
        "a.length = 3",
        "a.length += 3",
        "delete a[0]",
        "[a.pop(), a.unshift(0), a.splice(1, 2), a.indexOf(9)]",
        "[Object.isFrozen(a), Object.freeze(a).length, Reflect.set(a, 0, 0)]",
        "Reflect.set(Object.preventExtensions(a), a.length, 0)",
        "Object.defineProperty(a, 0, { get: () => 'got', set() {} }).shift()",
        "Object.defineProperty(a, 'length', { writable: false }); Reflect.set(a, a.length, 0)",
        "[Object.keys(a).length, a.map(x => x).length, [...a].length, [].concat(a).length]",
        "a.sort((x, y) => y - x)[0]",
        "a.extra = 1; [a.shift(), a.push(1)]",
        "Array.prototype[5] = 'inherited'; [a.shift(), a.push(1), a[4]]",
        "Object.create(a)[1]",
        "[a.splice(2, 9, 'x'), a.splice(0, 0, 1, 2), a.splice(3, 1), a.splice(1, 250)]",
        "[a.unshift(...a.slice(0, 6000)), a.unshift(1), a.unshift(...Array(9000).keys()), a.pop()]",
        "a.splice(0, { valueOf() { a.length -= 2; return 3 } })",
    ],
)
def test_a_long_queue_acts_as_the_same_array_made_afresh(use):
    def run(queue):
        return shapeling.eval(f"""
            var a = Array.from({{ length: 20000 }}, (_, i) => i); delete a[8];
            {queue}; JSON.stringify([eval({use!r}), a])""")

    assert run("a.shift(); a.shift(); a.push(1, 2); a.shift()") == run(
        "a = a.slice(3).concat(1, 2)"
    )


def test_changes_at_the_ends_of_a_long_array_agree_with_a_list():
    choices, model = random.Random(1), list(range(9000))
    context = shapeling.Context()
    array = context.eval("Array.from({ length: 9000 }, (_, i) => i)")
    apply = context.eval("(a, method, ...items) => JSON.stringify(a[method](...items))")
    for step in range(3000):
        items = [step] * choices.choice([0, 1, 1, 3, 40])
        start, count = choices.randrange(20), choices.randrange(20)
        match method := choices.choice(["shift", "unshift", "push", "pop", "splice"]):
            case "shift" | "pop":
                expected, items = model.pop(0 if method == "shift" else -1), []
            case "splice":
                expected, model[start : start + count] = model[start : start + count], items
                items = [start, count, *items]
            case _:
                model = model + items if method == "push" else items + model
                expected = len(model)
        assert json.loads(apply(array, method, *items)) == expected
    assert array.to_python() == model


@pytest.mark.parametrize("close", ["", "Object.freeze", "Object.seal", "Object.preventExtensions"])
def test_a_search_finds_what_is_at_any_distance(close):
    assert shapeling.eval(f"""
        const a = Array.from({{ length: 700 }}, (_, i) => i); delete a[650]; a[600] = true;
        {close}(a);
        [a.every((x, i) => a.indexOf(x, 0) === i && a.lastIndexOf(x) === i && a.includes(x, -700)),
         a.indexOf(1, 2), a.lastIndexOf(5, 4), a.lastIndexOf(0, -701), a.indexOf(undefined),
         a.includes(undefined), a.includes(undefined, 651), 1 in a.slice(649, 652)]
    """) == [True, -1, -1, -1, -1, True, False, False]
