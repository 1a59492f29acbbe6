"""Promises and async functions: job order, and shortcuts that must give way to patches."""

import pytest

import shapeling
from shapeling.embed.realms import create_realm
from shapeling.runtime.scripts import evaluate_script
from shapeling.syntax.source import Source

# Logs 1 to 9, one in each round of jobs, so that other entries show in which round they came.
TICKS = """
let clock = Promise.resolve();
for (let tick = 1; tick <= 9; tick++) clock = clock.then(() => log.push(tick));
clock.then(() => log.join(""))
"""

# Each ends a protector without changing what scripts can see.
DEOPTIMIZATIONS = [
    "",
    "{ const then = Promise.prototype.then;"
    "  Promise.prototype.then = function (a, b) { return then.call(this, a, b) } }",
    "Object.defineProperty(Promise.prototype, 'constructor', { get: () => Promise });",
    "Object.defineProperty(Promise, Symbol.species, { value: Promise });",
    "{ const resolve = Promise.resolve; Promise.resolve = v => resolve.call(Promise, v) }",
]

ORDERS = [
    ("(async () => { await 0; x() })()", "x123456789"),
    ("(async () => { await {}; await Promise.resolve(); x() })()", "1x23456789"),
    ("(async () => { await { then: f => f() }; x() })()", "1x23456789"),
    ("(async () => Promise.resolve())().then(x)", "12x3456789"),
    ("new Promise(f => f(Promise.reject())).catch(x)", "12x3456789"),
    ("Promise.resolve().finally(() => {}).then(x)", "123x456789"),
    ("Promise.all([1, Promise.resolve()]).then(x)", "1x23456789"),
    ("Promise.all([]).then(x)", "x123456789"),
    ("Promise.allSettled([Promise.reject(), { then: f => f() }]).then(x)", "12x3456789"),
    ("Promise.any([Promise.reject(), 1]).then(x)", "1x23456789"),
    ("Promise.race([new Promise(() => {}), 1]).then(x)", "1x23456789"),
    ("(async () => { for await (const _ of [1, 2]) x() })()", "1x23x456789"),
    ("(async function* () { yield 1 })().next().then(x)", "1x23456789"),
    ("(async function* () { return 1 })().next().then(x)", "1x23456789"),
    ("(async function* () {})().return(1).then(x)", "1x23456789"),
    ("(async function* () { yield* [1] })().next().then(x)", "12x3456789"),
]

RESULTS = [
    ("Promise.all([1, , Promise.resolve(3)]).then(a => a.join())", "1,,3"),
    ("Promise.any([Promise.reject(1), Promise.reject(2)]).catch(e => e.errors)", [1, 2]),
    (
        "Promise.allSettled([1, Promise.reject(2)])",
        [{"status": "fulfilled", "value": 1}, {"status": "rejected", "reason": 2}],
    ),
    ("const p = Promise.resolve(1); p.then = f => f(2); Promise.all([p])", [2]),
    ("const p = Promise.resolve(1); p.then = f => f(2); (async () => await p)()", 1),
    ("const p = Promise.resolve(1); p.then = f => f(2); (async () => p)()", 2),
    ("class P extends Promise {}; P.resolve().then().finally() instanceof P", True),
    (
        """const p = Promise.resolve();
        Object.defineProperty(p, "constructor", { get() { throw 1 } });
        (async () => {
          let caught = 0;
          for (let i = 0; i < 12000; i++) try { await p } catch (e) { caught += e }
          return caught;
        })()""",
        12000,
    ),
    (
        "let p = Promise.resolve(0); for (let i = 0; i < 20000; i++) p = p.then(n => n + 1); p",
        20000,
    ),
]

MESSAGES = [
    ("Promise()", "Promise constructor cannot be invoked without 'new'"),
    ("new Promise(1)", "Promise resolver 1 is not a function"),
    ("Promise.all.call(1)", "Promise.all called on non-object"),
    ("Promise.any([])", "All promises were rejected"),
    (
        "Promise.prototype.then.call({})",
        "Method Promise.prototype.then called on incompatible receiver #<Object>",
    ),
    (
        "const p = Promise.resolve().then(() => p); await p",
        "Chaining cycle detected for promise #<Promise>",
    ),
    ("Promise.resolve.call(class {})", "Promise resolve or reject function is not callable"),
    ("const n = 1; for await (const _ of n);", "n is not async iterable"),
]

UNHANDLED = [
    ("Promise.reject(1)", [1]),
    ("Promise.reject(1).catch(() => {})", []),
    ("Promise.reject(1).then(() => {})", [1]),
    ("const p = Promise.reject(1); Promise.resolve().then(() => p.catch(() => {}))", []),
    ("(async () => { try { await Promise.reject(1) } catch { throw 2 } })()", [2]),
    ("Promise.all([Promise.reject(1), Promise.reject(2)])", [1]),
]


@pytest.mark.parametrize("prelude", DEOPTIMIZATIONS)
@pytest.mark.parametrize(("source", "expected"), ORDERS)
def test_job_order(prelude, source, expected):
    script = f"{prelude}; const log = [], x = () => log.push('x'); {source}; {TICKS}"
    assert shapeling.eval(script) == expected


@pytest.mark.parametrize(("source", "expected"), RESULTS)
def test_result(source, expected):
    assert shapeling.eval(source) == expected


@pytest.mark.parametrize(("source", "expected"), MESSAGES)
def test_message(source, expected):
    body = source if ";" in source else f"return {source}"
    assert shapeling.eval(f"(async () => {{ {body} }})().catch(e => e.message)") == expected


@pytest.mark.parametrize(("source", "reasons"), UNHANDLED)
def test_unhandled_rejections(source, reasons):
    realm = create_realm()
    evaluate_script(realm, Source(source, "test.js"))
    realm.agent.run_jobs()
    assert [promise.result for promise in realm.agent.unhandled_rejections] == reasons
