"""A function that is parsed again on its own must compile to the very same Python and bytecode."""

import pickle
from pathlib import Path

import pytest

from shapeling.compiler.bytecode import build
from shapeling.compiler.lowering import translate
from shapeling.compiler.lowering.state import Options
from shapeling.syntax.outlines import ScopeOutliner, literal_of, top_level
from shapeling.syntax.parse import PARSERS
from shapeling.syntax.reparse import reparse_function
from shapeling.syntax.source import Source

SCRIPTS = [
    "var v; let l; function f() { return [v, l, unknown, this] }",
    "{ let early = () => x, x = 1, late = () => x; function hoisted() { return x } }",
    "(function own(a, b = () => own, ...c) { return () => [own, arguments, new.target, this] })",
    "(function own() { var own; return () => own }); (function unused() {})",
    "function yield() { return 1 } async function await() { await 1 }",
    "async function* f() { class A extends (await b) { [yield]() {} x = () => this } }",
    "function f(await) { class A extends await { constructor() { (() => super())() } } }",
    "class A { a\nstatic { this.b = () => A } static c = () => 1; static { f(() => 2) } #p() {}"
    " [k] = 1; m(o) { return () => #p in o && super.m(this.#p) } get g() {} set g(v) {} }",
    "class A { #x; m() { class B extends ((o) => o.#x) { #x; n = () => this.#x } } }",
    "for (var f = () => a in b);",
    "with (o) { (function () { return p }) }",
    "function f(a) { eval(s); return function g() { return a + b + eval(t) } }",
    "for (let i = 0; i < 2; i++) try {} catch (e) { fs.push(async () => i + e) }",
    "({ async *m() { yield await super.m }, get [() => 1]() {}, f: x => y => x + y })",
    "function f() { 'use strict'; { function g() { return g } } } if (a) function h() {}",
    "function f(a) { arguments; return () => `${a}${() => /}/}` }",
]
OTHERS = [
    ("module", "import a from 'a'; export default function () { return [a, import.meta] }"),
    ("module", "export let b = class extends (await c) { d = () => b }"),
    ("commonjs", "function f() { return require } exports.g = () => [this, arguments]; return"),
]
CASES = sorted((Path(__file__).parents[2] / "cases" / "programs").glob("m*.js"))


def compare_functions(text, goal):
    source = Source(text, "test.js")
    outliner = ScopeOutliner()

    def lower(node):
        return translate(node, source, "", "call", Options({}, eager=True))

    def bytecode(node):
        built = build(node, source, "")
        return built and repr(built[0])

    pending = [lower(top_level(PARSERS[goal](source)))]
    count = 0
    while pending:
        for node, _ in pending.pop().nodes.functions.values():
            outer = pickle.loads(pickle.dumps(outliner.scope(node.scope.outer)))
            original = lower(node)
            again = lower(reparse_function(source, literal_of(node), outer))
            assert again.text == original.text
            assert pickle.loads(pickle.dumps(again.links)) == original.links
            pending.append(original)
            assert bytecode(reparse_function(source, literal_of(node), outer)) == bytecode(node)
            count += 1
    return count


@pytest.mark.parametrize(("goal", "text"), [("script", text) for text in SCRIPTS] + OTHERS)
def test_same_code(goal, text):
    assert compare_functions(text, goal)


def test_same_code_for_whole_programs():
    assert sum(compare_functions(path.read_text("utf-8"), "script") for path in CASES)
