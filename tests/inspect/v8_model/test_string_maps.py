"""The expected maps are those that Node 20's %DebugPrint shows for the same expressions."""

import pytest

import shapeling.inspect
from shapeling.inspect.v8_model.strings import StringMaps

PRELUDE = """var short = "abcdefghij".toUpperCase(), long = (short + short + short).toLowerCase(),
    wide = ("—" + long).toUpperCase(), huge = long.repeat(2000), k"""

CASES = {
    "internalized string": [
        "'a literal'",
        "long[0]",
        "wide[3]",
        "long.split('c')[0]",
        "'abc def'.split(' ')[0]",
        "'abc'.toLowerCase()",
        "JSON.parse('[\"abc\"]')[0]",
        "Object.prototype.toString.call([])",
        "Object.keys({ [long + 1]: 1 })[0]",
        "Object.entries({ [long + 1]: 1 })[0][0]",
        "(() => { for (const key in { [long + 1]: 1 }) return key })()",
        "(function named() {}).name",
    ],
    "sequential string": [
        "short",
        "short + 1",
        "`${123}`",
        "long.slice(0, 12)",
        "[long, long].join('')",
        "long.replace(/c/g, x => 'y')",
        "long.replace(/c/g, '$&x')",
        "/../.exec(long)[0]",
        "JSON.parse('[\"abcdefghijklmnop\"]')[0]",
    ],
    "cons string": [
        "long + 1",
        "`${short}abc`",
        "huge + long",
        "(long + 1).slice(0)",
        "(long + 1) + ''",
        "(long + 1).replace(/q/g, '')",
        "long.replace(/c/g, 'x')",
        "short.repeat(3)",
        "short.padStart(20)",
    ],
    "sliced string": [
        "long.slice(1)",
        "huge.substring(1)",
        "long.replace(/^a/, '')",
        "/b.*/.exec(long)[0]",
    ],
    "thin string": ["(k = short + 'q', ({})[k], k)", "(k = long.slice(1), k in {}, k)"],
    "two-byte internalized string": ["'—a'"],
    "two-byte sequential string": ["wide", "wide[0]", "wide.slice(2, 6)"],
    "two-byte cons string": ["wide.slice(2) + long"],
    "two-byte sliced string": ["wide.slice(2, 26)"],
}


@pytest.mark.parametrize(
    ("expression", "expected"), [(each, name) for name, cases in CASES.items() for each in cases]
)
def test_a_strings_map_depends_on_how_it_was_made(expression, expected):
    context = shapeling.inspect.Context()
    function = context.eval(f"{PRELUDE}; var f = s => s.length; f({expression}); f")
    (entry,) = shapeling.inspect.describe(function).feedback[0].entries
    assert entry.primitive == expected


def test_the_table_lets_go_of_dead_strings_and_keeps_the_others():
    strings, kept = StringMaps(), "kept" * 10
    strings.note(kept, "cons")
    for number in range(100_000):
        strings.note(f"{number:20}", "sliced")
    assert len(strings._entries) < 10_000
    assert strings.map_of(kept) == "cons string"
