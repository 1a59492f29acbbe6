"""Ropes and slices: they behave as flat strings, and copy little more than they touch."""

import random

import pytest

from shapeling import Context, MemoryLimitError
from shapeling.objects.values import ConsString
from shapeling.runtime.operations import long_strings
from shapeling.runtime.operations.long_strings import substring
from shapeling.runtime.operations.operators import concat, concat_all

LONG = ConsString.MIN_SLICE_LENGTH

CALLS = r"""
const flat = [" ab\u20ac \u{1f600}c\n", ..."word ".repeat(7000), "xy\u{1f600} \n"].join("");
const n = flat.length, differences = [];
const makers = {
  suffix: () => ("w\ud83d" + flat).split("").join("").slice(2),
  middle: () => ["zz", flat, "\ude00zz"].join("").slice(2, -3),
  rope: () => flat.slice(0, 6) + (flat.slice(6, n - 4) + flat.slice(n - 4, n - 1)) + flat[n - 1],
};
function check(use) {
  const expected = JSON.stringify([use(flat)]);
  for (const [kind, make] of Object.entries(makers)) {
    if (JSON.stringify([use(make())]) !== expected) differences.push(`${kind}: ${use}`);
  }
}
const positions = [-n - 1, -4, 0, 5, n - 4, n, undefined];
for (const a of positions) {
  for (const name of ["at", "charAt", "charCodeAt", "codePointAt"]) check((s) => s[name](a));
  check((s) => s[a]);
  for (const name of ["slice", "substr", "substring"]) {
    for (const b of [-1, 7, n + 9]) check((s) => s[name](a, b));
  }
  for (const name of ["indexOf", "lastIndexOf", "includes", "startsWith", "endsWith"]) {
    for (const search of ["", " ab", "\ude00", "z", "word ".repeat(20)]) {
      check((s) => s[name](search, a));
    }
  }
}
for (const name of ["trim", "trimStart", "trimEnd", "toString"]) check((s) => s[name]());
for (const name of ["padStart", "padEnd"]) check((s) => s[name](n + 3, "-"));
for (const by of ["", " ", "z", undefined, /\s/]) {
  for (const limit of [0, 3]) check((s) => s.split(by, limit));
}
for (const pattern of [/^ (a)(x)?/d, /\b./, /(?<!.) /, /^w/m, /\s*\b/, /.$/su, /z/, "b", "z"]) {
  check((s) => [s.search(pattern), RegExp.leftContext, RegExp.rightContext]);
  check((s) => (s = s.match(pattern)) && [s, s.index, s.input, s.indices]);
  for (const by of ["", "[$`$&]", (...all) => all.join().length]) {
    check((s) => s.replace(pattern, by));
  }
}
check((s) => Array.from({ length: 3 }, ((r) => () => [r.exec(s), r.lastIndex])(/\S/gu)));
check((s) => [...s]);
check((s) => [s < " ab", s > " ab", s <= flat, s == " ", s == flat, `<${s}|${s}>`]);
differences.join("\n");
"""


def test_ropes_and_slices_behave_as_flat_strings(monkeypatch):
    monkeypatch.setattr("shapeling.builtins.regexp.sliced.MAX_COPIED", 0)
    assert Context().eval(CALLS) == ""


@pytest.fixture
def copies(monkeypatch):
    """The length of each rope or slice that is flattened, and of each long part that is copied."""
    lengths, flatten = [], ConsString.flatten

    def flatten_noted(self):
        lengths.append(0 if self.flat else self.length)
        return flatten(self)

    monkeypatch.setattr(ConsString, "flatten", flatten_noted)
    monkeypatch.setattr(long_strings, "counted", lambda part: lengths.append(len(part)) or part)
    return lengths


@pytest.mark.parametrize(
    "step",
    [
        "s = `${s}<li>${i}</li>`",
        "s = s.concat('<li>', i).toString()",
        "s = s.padEnd(s.length + 3)",
        "s += 'ab'; s.endsWith('bab'); s[s.length - 1]; s.slice(-3)",
        "s = s.slice(9); if (!s || s == 'a' || s < 'a') break",
        "s = s.substring(s.indexOf(' ')).trim()",
        "s = s.substr(/^[^ ]+ /.exec(s)[0].length)",
        "s = s.slice(s.search(/\\b /) + 1)",
        "s = s.replace(/^\\S+ /, '')",
        "s = s.slice(s.split(' ', 1)[0].length + 1); for (const c of s) break",
    ],
)
def test_a_step_does_not_copy_the_whole_string(copies, step):
    Context().eval(
        f"var s = 'w\\u20acrd1234 '.repeat(5e4); for (var i = 0; i < 2000; i++) {{ {step} }}"
    )
    assert sum(copies) < 2_000_000


def test_a_slice_that_is_read_again_and_again_is_flattened_once(copies):
    Context().eval("var s = 'ab'.repeat(1e5).slice(1); for (var i = 0; i < 1e4; i++) s.charAt(i)")
    assert sum(copies) == 199_999


def test_short_strings_are_plain():
    text = "ab" * LONG
    assert type(substring(text, 1, LONG)) is str
    assert type(substring(text, 1, len(text))) is ConsString
    assert type(concat_all(["a" * 1000, "b", "c" * 1000])) is str


def test_any_part_of_a_rope_reads_as_that_of_its_text():
    rng = random.Random(0)
    for _ in range(200):
        text = "".join(rng.choices("abc", k=50)) * 1400
        rope = substring("--" + text, 2, len(text) + 2)
        for _ in range(rng.randint(0, 30)):
            piece = "".join(rng.choices("xyz", k=rng.randint(1, 4)))
            at_end = rng.random() < 0.7
            rope, text = (
                (concat(rope, piece), text + piece)
                if at_end
                else (concat(piece, rope), piece + text)
            )
        start = rng.choice([0, len(text) - 40]) + rng.randint(0, 45)
        end = start + rng.randint(-2, 40)
        assert substring(rope, start, max(end, 0)) == text[start : max(end, 0)]


def test_small_slices_do_not_keep_their_parents():
    context = Context(memory_limit=32 << 20)
    context.eval(
        "var kept = []; for (let i = 0; i < 100; i++) kept.push(`${i}`.repeat(2e6).slice(-4e4))"
    )
    assert context.eval("kept[99].length") == 40_000


def test_the_parents_of_large_slices_count_against_the_limit():
    with pytest.raises(MemoryLimitError):
        Context(memory_limit=32 << 20).eval(
            "for (const a = []; ; ) a.push('ab'.repeat(1e6).slice(9))"
        )
