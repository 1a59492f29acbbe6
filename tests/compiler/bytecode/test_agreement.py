"""The interpreter and compiled code have to agree on positions, on feedback and on depth."""

from unittest.mock import patch

import pytest

import shapeling
from shapeling.compiler import Compiler
from shapeling.compiler.bytecode import build
from shapeling.embed.realms import create_realm
from shapeling.limits.cpython.entry import enter
from shapeling.objects import feedback
from shapeling.runtime.interpreter import activations
from shapeling.runtime.scripts import evaluate_script
from shapeling.syntax.parse import parse_script
from shapeling.syntax.source import Source
from tools.differential.engines import run_in_mode

PRELUDE = """
function fail() { throw new Error() }
var nothing, bad = { valueOf: fail, toString: fail, get x() { fail() }, set x(v) { fail() } };
var unclosable = { [Symbol.iterator]: () => ({ next: () => ({}), return: fail }) };
"""
FAILURES = [
    "missing",
    "nothing.a.b",
    "var v = 1 + nothing[0]",
    "nothing.a = 1",
    "nothing()",
    "bad.y(1)",
    "new bad.y",
    "bad['x'] += 1",
    "var v = bad; v++",
    "var v = bad; 1, --v",
    "1 < bad",
    "-bad",
    "`a${1}b${bad}`",
    "fail`a`",
    "1 in 2",
    "1 instanceof 2",
    "early; let early",
    "const c = 1; c = 2",
    "'use strict'; undeclared = 1",
    "'use strict'; delete [].length",
    "var [a] = 1",
    "var [a = 1] = unclosable",
    "var { a, x } = bad",
    "var { a } = null",
    "[bad.x] = [1]",
    "fail(...1)",
    "[0, ...bad]",
    "({ a: 1, ...bad })",
    "({ [bad]: 1 })",
    "bad?.x",
    "for (var v of 1);",
    "for (var v of unclosable) break",
    "for (bad.x in { a: 1 });",
    "for (var i = 0; ; i++) if (i > 2000) nothing.a",
    "try { nothing.a } finally { Math.abs(1) }",
    "for (var v of new Set([1])) nothing.a",
    "class A extends bad {}",
    "new class { a = fail() }",
    "(class { static { fail() } })",
    "new class extends Object { constructor() { this.a } }",
    "new class extends Object { constructor() { super(); super() } }",
    "new class extends Object { constructor() {} }",
    "(class { static #a; static m(o) { o.#a } }).m({})",
    "({ __proto__: bad, m() { return super.x } }).m()",
    "(function (a = fail()) {})()",
    "switch (1) { case fail(): }",
    "eval('0, fail()')",
]


@pytest.mark.parametrize("code", FAILURES)
def test_an_error_has_the_same_stack_in_each_tier(code):
    program = f"{PRELUDE} function f() {{ {code} }} try {{ f() }} catch (e) {{ print(e.stack) }}"
    [expected] = run_in_mode("baseline", program)
    assert "at f (program.js:5:" in expected
    for mode in ("interpreted", "hasty", "optimized"):
        assert run_in_mode(mode, program) == [expected], mode


def test_the_interpreter_learns_what_the_sites_would():
    text = """(function f(o, list, text, half) {
      this.a = o.a + half, o.b = -half, o.fresh = { made: list[0]++ }, list[5] = text[0];
      var { b } = o;
      o.wide = o.b * 2 ** 40 | list[9];
      return [text.length < 3, o instanceof f, Math.abs(b), new Object, ~o["b"] == null];
    })"""
    hints = {}
    for tier in ("auto", "baseline"):
        realm = create_realm(compiler=Compiler(tier, cache=False))
        call = f"var f = {text}; f({{ a: 1, b: 2 }}, [1], 'ab', 0.5); f"
        shared = enter(evaluate_script, realm, Source(call, "test.js")).shared
        hints[tier] = shared.routine.hints() if tier == "auto" else shared.feedback.current_hints()
    # Lowering knows some types without asking a site.
    assert {name: hints["auto"].get(name) for name in hints["baseline"]} == hints["baseline"]
    assert len(hints["baseline"]) > 20
    assert any(bits & feedback.MOSTLY_DOUBLE for bits in hints["auto"].values())


@pytest.mark.parametrize(
    "text", ["with (a) b", "eval(a)", "{ using a = b }", "delete a", "f() = 1", "1" + " + 1" * 200]
)
def test_what_the_interpreter_does_not_do_is_left_to_the_compiler(text):
    source = Source(text, "test.js")
    assert build(parse_script(source), source, "") is None


def test_code_that_runs_once_is_not_compiled():
    with patch.object(Compiler, "compile", side_effect=AssertionError):
        text = "class A { #b = [1, 2].map(x => x * 2); get b() { return this.#b } } new A().b + ''"
        assert shapeling.Context(cache=False).eval(text) == "2,4"


def test_a_function_that_is_too_large_to_get_hot_recurses_as_deep_as_any(monkeypatch):
    monkeypatch.setattr(activations, "RUNS_BEFORE_COMPILING", 10**9)
    text = "function down(n) { if (n) { return 1 + down(n - 1) } return 0 } down(10000)"
    assert shapeling.Context(cache=False).eval(text) == 10000
