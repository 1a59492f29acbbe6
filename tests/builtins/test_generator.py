"""Generators of both kinds, above all where `yield*` and for-of skip the result objects."""

import gc

import pytest

import shapeling

RESULTS = [
    (
        """function* g() {}
        const shared = Object.getPrototypeOf(g.prototype), seen = [];
        for (const prototype of [g.prototype, {}, null, {}]) {
          g.prototype = prototype;
          seen.push(Object.getPrototypeOf(g()) === (prototype ?? shared));
        }
        Object.defineProperty(g, "prototype", { value: Math });
        seen.every(Boolean) && Object.getPrototypeOf(g()) === Math""",
        True,
    ),
    ("function* g() { return yield 1 } const i = g(); i.next(); i.next(5).value", 5),
    (
        """function* inner() { return 2 * (yield 1) }
        function* outer() { return 1 + (yield* inner()) }
        const i = outer(); i.next(); i.next(10)""",
        {"value": 21, "done": True},
    ),
    (
        "function* g() { yield* [1, 2]; yield* 'ab'; yield* new Set([3]) } [...g()].join('')",
        "12ab3",
    ),
    (
        """const result = { done: false };
        function* inner() { yield* { [Symbol.iterator]: () => ({ next: () => result }) } }
        function* outer() { yield* inner() }
        outer().next() === result""",
        True,
    ),
    (
        """function* g() { try { yield 1 } finally { yield 2 } }
        const i = g(); i.next(); [i.return(3), i.next(), i.return(4)].map(r => r.value + r.done)""",
        [2, 4, 5],
    ),
    (
        """function* g() { try { yield 1 } finally { yield 2 } }
        const i = g(); i.next(); i.return(3); [...i].length""",
        0,
    ),
    (
        """function* g() { yield 1; yield 2 }
        const shared = Object.getPrototypeOf(g.prototype), next = shared.next;
        shared.next = function () { const r = next.call(this); r.value *= 10; return r };
        [...g()]""",
        [10, 20],
    ),
    (
        """function* inner() { yield 1 }
        const i = inner(), o = (function* () { yield* i })();
        o.next(); i.return = () => ({ done: true, value: "patched" }); o.return().value""",
        "patched",
    ),
    (
        """function* g(n) { if (n) yield* g(n - 1); else yield "bottom" }
        g(100).next().value""",
        "bottom",
    ),
    (
        """const g = (async function* () { try { yield 1; yield 2 } finally { yield 3 } })();
        Promise.all([g.next(), g.return(4), g.next(), g.return(Promise.resolve(5)), g.next()])
          .then(results => results.map(r => `${r.value} ${r.done}`))""",
        ["1 false", "3 false", "4 true", "5 true", "undefined true"],
    ),
    (
        """const g = (async function* () { await 0 })(), all = [];
        for (let i = 0; i < 15000; i++) all.push(g.next());
        Promise.all(all).then(results => results.every(r => r.done))""",
        True,
    ),
    ("Array.fromAsync((async function* () { yield 1; yield* [2] })(), async n => n * 2)", [2, 4]),
]

MESSAGES = [
    ("const i = (function* () { i.next() })(); i.next()", "Generator is already running"),
    ("const i = (function* () { yield* i })(); i.next()", "Generator is already running"),
    (
        "(function* () {})().next.call({})",
        "Method [Generator].prototype.next called on incompatible receiver #<Object>",
    ),
    (
        "const i = (function* () { yield* [1] })(); i.next(); i.throw()",
        "The iterator does not provide a 'throw' method.",
    ),
    ("function* g() { yield* g() } g().next()", "Maximum call stack size exceeded"),
]


@pytest.mark.parametrize(("source", "expected"), RESULTS)
def test_result(source, expected):
    assert shapeling.eval(source) == expected


@pytest.mark.parametrize(("source", "expected"), MESSAGES)
def test_message(source, expected):
    assert shapeling.eval(f"try {{ {source} }} catch (error) {{ error.message }}") == expected


def test_a_collected_generator_runs_no_more_code():
    context = shapeling.Context()
    context.eval(
        """var log = [];
        function* inner() { try { yield 1; yield 2 } finally { log.push("inner") } }
        var kept = inner();
        (function* () { try { yield* kept } finally { log.push("outer") } })().next();
        (async () => { try { await new Promise(() => {}) } finally { log.push("async") } })();
        0"""
    )
    gc.collect()
    assert context.eval("log.join() + kept.next().value") == "2"
