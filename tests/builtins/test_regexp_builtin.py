"""RegExp: shortcuts against the general algorithms, the legacy properties and V8's messages."""

import pytest

import shapeling

# A subclass's instances take none of the shortcuts for pristine regexps.
COMPARE = r"""
class General extends RegExp {}
const operations = [
  (s, r) => s.replace(r, "\\-"),
  (s, r) => s.replace(r, "[$1|$2|$10|$01|$0|$&|$`|$'|$$|$<n>|$<|$]"),
  (s, r) => s.replace(r, (...all) => JSON.stringify(all)),
  (s, r) => s.match(r),
  (s, r) => s.search(r),
  (s, r) => s.split(r),
  (s, r) => s.split(r, 2),
  (s, r) => [...s.matchAll(r)].map((m) => [m, m.index, m.groups]),
  (s, r) => [r.test(s), r.exec(s), r.flags],
];
const differences = [];
for (const flags of ["", "g", "y", "yg", "gu"]) {
  for (const subject of ["", "abaab", "b\u{1F600}aé"]) {
    for (const operation of operations) {
      const [fast, general] = [RegExp, General].map((Kind) => {
        const regexp = new Kind(source, flags);
        regexp.lastIndex = 1;
        /(z)/.test("xzy");
        let result;
        try { result = operation(subject, regexp); } catch (error) { result = error.message; }
        return JSON.stringify([result, regexp.lastIndex, RegExp.$1, RegExp.leftContext]);
      });
      if (fast !== general) differences.push(`/${source}/${flags} ${subject}: ${fast} ${general}`);
    }
  }
}
differences.join("\n");
"""


@pytest.mark.parametrize(
    "source",
    ["a", "^a", "(a)|(b)", "(?<n>a)b?", "(?:)", "a*?", "(a*)", "$", ".", "(?:(a)|b)+", "(?<=a.*)."],
)
def test_shortcuts_agree_with_the_general_algorithms(source):
    assert shapeling.eval(f"const source = {source!r};{COMPARE}") == ""


@pytest.mark.parametrize(
    ("code", "expected"),
    [
        ("RegExp.$1 + RegExp.input + RegExp.lastMatch", ""),
        (
            "/(b)(x)?(c)/.test('abcd'); ['$_','$&','$+','$`',\"$'\",'$1','$2','$9']"
            ".map((name) => RegExp[name]).join()",
            "abcd,bc,c,a,d,b,,",
        ),
        ("'a1b2'.replace(/(\\d)/g, ''); /x/.test('y'); RegExp.$1", "2"),
        ("/a/.test('ba'); RegExp.input = 'x'; RegExp.input + RegExp.leftContext", "xb"),
        ("RegExp.input = 'x'; 'a,b'.split(/,/); RegExp.input", "a,b"),
        ("new RegExp('/[/]\\\\/\\n\\\\\\n').source", r"\/[/]\/\n\n"),
        ("String(new RegExp('', 'ymg'))", "/(?:)/gmy"),
        ("Object.keys(/a/d.exec('a')).join()", "0,index,input,groups,indices"),
        ("RegExp.prototype.exec = () => null; 'a'.replace(/a/g, 'b')", "a"),
        ("const r = /a/; r.exec = () => null; String(r.test('a'))", "false"),
        ("const r = /a/g; 'aa'.replace(r, () => (r.compile('(b)'), 'x'))", "xx"),
        ("const r = /a/g; r.lastIndex = -5; String(r.exec('a').index)", "0"),
        ("String(/^a|b$/.test('a'.repeat(300) + 'b'.repeat(300)))", "true"),
        ("String(RegExp('(a|'.repeat(256) + ')*'.repeat(256)).exec('').length)", "257"),
    ],
)
def test_value(code, expected):
    assert shapeling.eval(code) == expected


@pytest.mark.parametrize(
    ("code", "message"),
    [
        ("RegExp('(', 'g')", "SyntaxError: Invalid regular expression: /(/g: Unterminated group"),
        ("RegExp('a', 'gg')", "SyntaxError: Invalid flags supplied to RegExp constructor 'gg'"),
        (
            "RegExp.prototype.exec.call({})",
            "TypeError: Method RegExp.prototype.exec called on incompatible receiver #<Object>",
        ),
        (
            "Object.create(/a/).global",
            "TypeError: RegExp.prototype.global getter called on non-RegExp object",
        ),
        (
            "'a'.replaceAll(/a/, '')",
            "TypeError: String.prototype.replaceAll called with a non-global RegExp argument",
        ),
        ("'a'.repeat(1e5).replace(/a/g, 'b'.repeat(1e5))", "RangeError: Invalid string length"),
    ],
)
def test_error(code, message):
    assert shapeling.eval(f"try {{ {code} }} catch (error) {{ String(error) }}") == message


def test_braces_in_a_replacement_are_text():
    assert shapeling.eval("'ab'.replace(/(a)|(b)/g, '{0}{$1}}$2$&$$')") == "{0}{a}}a${0}{}}bb$"
