"""Iterator helpers."""

import pytest

import shapeling

PRELUDE = """
const log = [];
function* count(name, limit = Infinity) {
  try { for (let i = 0; i < limit; i++) yield i } finally { log.push(name) }
}
"""

RESULTS = [
    ("count().filter(n => n % 2).map(n => n * n).drop(1).take(2).toArray()", [9, 25]),
    ("[...count('a', 5).chunks(2)]", [[0, 1], [2, 3], [4]]),
    ("[...count('a', 3).windows(2)]", [[0, 1], [1, 2]]),
    ("[...count('a', 1).windows(2, 'allow-partial')]", [[0]]),
    ("[...Iterator.concat([1], new Set([2]), count('a', 1))]", [1, 2, 0]),
    ("[...Iterator.zip([[1], [2, 3]], { mode: 'longest', padding: [0] })]", [[1, 2], [0, 3]]),
    ("[...Iterator.zipKeyed({ a: [1, 2], 0: [3] })]", [{"0": 3, "a": 1}]),
    ("[[NaN, -0].values().includes(NaN), [1].values().includes(true)]", [True, False]),
    (
        "for (const _ of count('outer').flatMap(() => count('inner'))) break; log",
        ["inner", "outer"],
    ),
    ("const [_] = Iterator.zip([count('a'), count('b')]); log", ["b", "a"]),
    ("try { count('a').map(() => { throw 1 }).next() } catch {} log", ["a"]),
    ("Object.isFrozen(Object.freeze(count().take(1)))", True),
    # The shortcuts for built-in collections must notice an inherited `return`.
    (
        """Iterator.prototype.return = function () { log.push(String(this)); return {} };
        for (const source of [[1], new Map([[1, 1]]), new Set([1]), "a"]) {
          for (const _ of source) break;
        }
        delete Iterator.prototype.return; log""",
        [f"[object {name} Iterator]" for name in ("Array", "Map", "Set", "String")],
    ),
]

MESSAGES = [
    ("new Iterator()", "Abstract class Iterator not directly constructable"),
    ("Iterator.prototype.map.call(1)", "Iterator.prototype.map called on non-object"),
    ("count().take(-1)", "-1 must be positive"),
    ("count().drop(2 ** 53)", "9007199254740992 must be at most Number.MAX_SAFE_INTEGER"),
    ("count().chunks('2')", '"2" is not an integer'),
    ("count().windows(0)", "0 must be between 1 and 4294967295"),
    ("[].values().reduce(() => {})", "Reduce of a done iterator with no initial value"),
    ("const i = count().map(() => i.next()); i.next()", "Generator is already running"),
    (
        "[...Iterator.zip([[], [1]], { mode: 'strict' })]",
        "Iterators have different lengths in strict mode",
    ),
]


@pytest.mark.parametrize(("source", "expected"), RESULTS)
def test_result(source, expected):
    assert shapeling.eval(PRELUDE + source) == expected


@pytest.mark.parametrize(("source", "expected"), MESSAGES)
def test_message(source, expected):
    assert shapeling.eval(f"{PRELUDE} try {{ {source} }} catch (e) {{ e.message }}") == expected
