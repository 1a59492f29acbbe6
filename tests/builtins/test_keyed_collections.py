"""Map and Set: keys that Python confuses, and iteration while the table changes."""

import random

import pytest

import shapeling
from shapeling.builtins.ordered_table import OrderedTable

KEYS = "[0, false, 1, true, 1n, '1', NaN, null, undefined, 1.5, '', 0n]"
ROPE = "let half = 'x'.repeat(300), rope = half + half, flat = half.repeat(2);"


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        (f"new Set({KEYS}).size", 12),
        (f"let k = {KEYS}; [...new Set(k)].every((v, i) => Object.is(v, k[i]))", True),
        (
            f"let k = {KEYS}, m = new Map(k.map((v, i) => [v, i])); k.map(v => m.get(v))",
            [*range(12)],
        ),
        (f"let k = {KEYS}, s = new Set(k); k.every(v => s.delete(v) && !s.has(v))", True),
        ("let m = new Map([[0 / 0, 1], [Math.sqrt(-1), 2]]); [m.size, m.get(+'x')]", [1, 2]),
        ("[new Set([1]).has(true), new Map([[false, 1]]).has(0)]", [False, False]),
        ("new Map([[0.5 + 0.5, 'a']]).get(1)", "a"),
        ("Object.is([...new Set([-0])][0], 0)", True),
        (f"{ROPE} new Map([[flat, 1]]).get(rope) + new Map([[half + half, 2]]).get(flat)", 3),
        ("[...new Set([true, 1]).difference(new Set([1]))]", [True]),
        ("[...Map.groupBy([1, 2], v => v === 1 ? true : 1).keys()].join()", "true,1"),
        ("let a = new Map([[1, 2]]), b = new Map(a); b.set(3, 4); [a.size, b.size]", [1, 2]),
        ("let s = new Set([1]); s[Symbol.iterator] = () => [7].values(); [...new Set(s)]", [7]),
        (
            "Object.getPrototypeOf(new Map().keys()).next = () => ({ done: true });"
            "new Map(new Map([[1, 2]])).size",
            0,
        ),
        (
            "let n = 0; class S extends Set { add(v) { n++; return super.add(v) } }"
            "new S([1, 2]); n",
            2,
        ),
        ("let s = new Set([1]), i = s.values(); [...i]; s.add(2); i.next().done", True),
        (
            "let m = new Map, seen = []; m.set(0, 0);"
            "for (let [k] of m) { m.delete(k); if (k < 500) m.set(k + 1, 0); seen.push(k) } seen",
            [*range(501)],
        ),
    ],
)
def test_values(source, expected):
    assert shapeling.eval(source) == expected


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("new Map([1])", "Iterator value 1 is not an entry object"),
        (
            "Map.prototype.get.call(new Set)",
            "Method Map.prototype.get called on incompatible receiver #<Set>",
        ),
        ("Set.prototype.has.call(1)", "Method Set.prototype.has called on incompatible receiver 1"),
        (
            "new Map().keys().next.call(new Set().keys())",
            "Method Map Iterator.prototype.next called on incompatible receiver",
        ),
    ],
)
def test_messages(source, message):
    with pytest.raises(shapeling.JSError, match=message):
        shapeling.eval(source)


def empty_table():
    table = OrderedTable()
    table.table, table.order = {}, None
    return table


@pytest.mark.parametrize("seed", range(5))
def test_iterators_agree_with_a_list_that_is_never_compacted(seed):
    generator = random.Random(seed)
    table, entries, cursors = empty_table(), [], []
    for _ in range(6000):
        key, action = generator.randrange(60), generator.random()
        if action < 0.4:
            table.put(key, None)
            entries += [key] * (key not in entries)
        elif action < 0.8:
            assert table.remove(key) == (key in entries)
            entries = [None if each == key else each for each in entries]
        elif action < 0.802:
            table.clear()
            entries = [None] * len(entries)
        elif action < 0.82 or not cursors:
            cursors.append([table.live_keys(), 0])
        else:
            cursor = generator.choice(cursors)
            ahead = [i for i in range(cursor[1], len(entries)) if entries[i] is not None]
            assert next(cursor[0], None) == (entries[ahead[0]] if ahead else None)
            if ahead:
                cursor[1] = ahead[0] + 1
            else:
                cursors.remove(cursor)


def test_a_queue_neither_grows_nor_scans_its_deleted_keys():
    table = empty_table()
    for key in range(5000):
        table.put(key, None)
        if key >= 100:
            assert table.remove(next(table.live_keys()))
            assert table.order.keys[table.order.first] == key - 99
            assert len(table.order.keys) < 300
