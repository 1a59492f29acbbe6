"""String: the edges of its fast paths, collation and V8's messages."""

import pytest

import shapeling

CALLS = """
const text = "abcab", positions = [-9, -5, -1, 0, 1, 4, 5, 9];
const differences = [];
function check(name, ...values) {
  const boxed = values.map(Object);
  const fast = JSON.stringify(text[name](...values));
  if (fast !== JSON.stringify(Object(text)[name](...boxed))) differences.push([name, values]);
}
for (const a of positions) {
  for (const name of ["at", "charAt", "charCodeAt", "codePointAt", "slice"]) check(name, a);
  for (const b of positions) for (const name of ["slice", "substr", "substring"]) check(name, a, b);
  for (const name of ["indexOf", "lastIndexOf", "includes", "startsWith", "endsWith", "split"]) {
    for (const search of ["", "ab", "x"]) check(name, search), check(name, search, a);
  }
}
for (const name of ["replace", "replaceAll"]) {
  for (const search of ["", "ab", "x"]) check(name, search, "-"), check(name, search, "$`$1");
}
differences.join(";");
"""


def test_fast_paths_agree_with_converted_arguments():
    assert shapeling.eval(CALLS) == ""


@pytest.mark.parametrize(
    ("code", "expected"),
    [
        ("'abc'.charAt(true) + 'abc'.slice(1.9, Infinity) + 'abc'.substring(NaN, -0)", "bbc"),
        ("String.fromCharCode(65601, true + 65, '67', -65468)", "ABCD"),
        (
            "escape(String.fromCodePoint(0xfeff, 0xd800, 0x10ffff, 0x10000, 92, 0xdc00))",
            "%uFEFF%uD800%uDBFF%uDFFF%uD800%uDC00%5C%uDC00",
        ),
        ("String.fromCodePoint(97, 0x1f600, 0xd83d, 0xde00).length + ''", "5"),
        ("'ab'.replaceAll('', (_, i) => i)", "0a1b2"),
        ("'x'.padStart(6, 'abc') + ''.repeat(1e300)", "abcabx"),
        ("'\\x1c\\ufeff a\\x85\\u3000'.trim()", "\x1c\ufeff a\x85"),
        ("let s = ''; for (let i = 0; i < 999; i++) s += i % 10; s.concat(s, 1).slice(-3)", "781"),
        ("[...'a\\ud83d\\ude00\\ude00\\n'].map((c) => c.length).join()", "1,2,1,1"),
        ("'\\u{1d15e}'.normalize('NFD').length + ''", "4"),
    ],
)
def test_value(code, expected):
    assert shapeling.eval(code) == expected


@pytest.mark.parametrize(
    ("options", "ordered"),
    [
        ("{}", "_a -a $a 10 9 a A á ab B côte côté ø p ss ß z"),
        ("{numeric: true}", "a a0 a2 a02b a9 a10 aa"),
        ("{caseFirst: 'upper'}", "A a B b"),
        ("{ignorePunctuation: true}", "a _b c"),
    ],
)
def test_locale_order(options, ordered):
    compare = f"(a, b) => a.localeCompare(b, 'en', {options})"
    assert shapeling.eval(f"{ordered!r}.split(' ').reverse().sort({compare}).join(' ')") == ordered


@pytest.mark.parametrize(
    ("sensitivity", "expected"),
    [("base", "0,0"), ("accent", "0,-1"), ("case", "-1,0"), ("variant", "-1,-1")],
)
def test_sensitivity(sensitivity, expected):
    compare = f"(other) => 'a'.localeCompare(other, undefined, {{sensitivity: {sensitivity!r}}})"
    assert shapeling.eval(f"['A', 'á'].map({compare}).join()") == expected


@pytest.mark.parametrize(
    ("code", "message"),
    [
        ("''.trim.call(null)", "TypeError: String.prototype.trim called on null or undefined"),
        ("'a'.repeat(-1)", "RangeError: Invalid count value: -1"),
        ("'ab'.repeat(1e308)", "RangeError: Invalid string length"),
        ("'a'.padEnd(2 ** 40)", "RangeError: Invalid string length"),
        ("'a'.repeat(1e5).replaceAll('', 'b'.repeat(1e5))", "RangeError: Invalid string length"),
        ("String.fromCodePoint(1.5)", "RangeError: Invalid code point 1.5"),
        (
            "'a'.includes(/a/)",
            "TypeError: First argument to String.prototype.includes "
            "must not be a regular expression",
        ),
    ],
)
def test_error(code, message):
    assert shapeling.eval(f"try {{ {code} }} catch (error) {{ String(error) }}") == message
