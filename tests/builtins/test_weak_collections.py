"""Whatever is held weakly really goes, and nothing else does."""

import gc

import pytest

import shapeling
from shapeling.embed.realms import create_realm
from shapeling.limits.cpython.entry import enter
from shapeling.runtime.operations.conversions import to_string
from shapeling.runtime.scripts import evaluate_script
from shapeling.syntax.source import Source


def after_collection(setup, check):
    realm = create_realm()
    enter(evaluate_script, realm, Source(f"var ref, keep, log = []; (() => {{ {setup} }})()", ""))
    for _ in range(2):
        enter(realm.agent.run_until_idle)
        gc.collect()
    return to_string(enter(evaluate_script, realm, Source(check, "")))


@pytest.mark.parametrize(
    "setup",
    [
        "ref = new WeakRef({})",
        "ref = new WeakRef(Symbol())",
        "let k = {}; keep = new WeakSet([k]); ref = new WeakRef(k)",
        "let k = {}; keep = new WeakMap([[k, 1]]); ref = new WeakRef(k)",
        "let k = {}; keep = new WeakMap([[k, k]]); ref = new WeakRef(k)",
        "let k = Object.freeze([]); keep = new WeakMap([[k, { k }]]); ref = new WeakRef(k)",
        "let a = {}, b = {}; keep = new WeakMap([[a, b], [b, a]]); ref = new WeakRef(a)",
        "let v = {}; keep = new WeakMap([[Symbol(), v]]); ref = new WeakRef(v)",
        "let v = {}; keep = {}; new WeakMap([[keep, v]]); ref = new WeakRef(v)",
        "let v = {}, m = new WeakMap([[log, v]]); m.delete(log); keep = m; ref = new WeakRef(v)",
        "let v = {}; keep = new WeakMap([[log, v], [log, 1]]); ref = new WeakRef(v)",
        "let k = {}; keep = new Set([k, 1]); [...keep]; keep.delete(k); ref = new WeakRef(k)",
        "let t = {}; keep = new FinalizationRegistry(() => {}); keep.register(log, 1, t);"
        "ref = new WeakRef(t)",
    ],
)
def test_collected(setup):
    assert after_collection(setup, "ref.deref()") == "undefined"


@pytest.mark.parametrize("key", ["{}", "Symbol()", "Object.freeze({})", "new Proxy({}, {})"])
def test_a_value_lives_as_long_as_its_key_and_its_map(key):
    setup = f"keep = {key}; ref = new WeakMap([[keep, [7]]]); new WeakMap([[keep, [8]]])"
    assert after_collection(setup, "ref.get(keep)") == "7"


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("let k = {}; new WeakMap([[k, {}]]); Reflect.ownKeys(k).length", 0),
        (
            "let k = {}, m = new WeakMap([[k, {}]]); m.has({ ...k }) || m.has(Object.create(k))",
            False,
        ),
        ("let k = Object.freeze({}); new WeakMap([[k, {}]]); Object.isFrozen(k)", True),
        (
            "let k = {}; let m = new WeakMap([[k, undefined]]); [m.has(k), m.delete(k)]",
            [True, True],
        ),
        ("new WeakRef({ kept: true }).deref().kept", True),
    ],
)
def test_values(source, expected):
    assert shapeling.eval(source) == expected


def test_cleanup_comes_after_the_script_and_skips_what_was_unregistered():
    setup = """
        keep = new FinalizationRegistry(held => log.push(held));
        keep.register({}, 'collected');
        keep.register({}, 'cancelled', log);
        keep.register(keep, 'alive');
        log.push(keep.unregister(log));
    """
    assert after_collection(setup, "log") == "true,collected"
