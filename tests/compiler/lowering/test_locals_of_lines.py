"""Each line says which locals it reads and writes, and Python's own parser agrees.

Outlined code and replaced loops share only the locals that their lines own up to.
"""

import ast
from pathlib import Path

import pytest

from shapeling.codegen import emitter
from shapeling.codegen.lines import Suite, render
from shapeling.compiler.dump import dump_python
from shapeling.syntax.parse import parse_module, parse_script
from shapeling.syntax.source import Source
from tools.differential.engines import run_in_mode
from tools.differential.generator import generate
from tools.differential.modes import MODES

PROGRAMS = sorted((Path(__file__).parents[2] / "cases" / "programs").glob("*.js"))
# What the generated programs and the cases leave out.
RARITIES = """
    import a, * as b from "a"; export default await import(a, import.meta);
    class A extends b { #x = 1; static [a] = class {}; static #m() {} static { this.#m() }
        constructor() { super(...arguments); super[a] += #x in this; delete super.x } }
    async function* f([x, , ...y], { [x]: z, ...rest }) {
        await using u = x; for await (using v of y) yield* v; return f`${z}${rest?.(new.target)}` }
"""


def codes(lines):
    for item in lines:
        if isinstance(item, tuple):
            yield item[0]
        else:
            yield from codes(item.lines if isinstance(item, Suite) else item)


def disagreements(lines):
    tree = ast.parse(render(lines)[0])
    names = [node for node in ast.walk(tree) if isinstance(node, ast.Name)]
    parameters = {(1, node.arg) for node in ast.walk(tree) if isinstance(node, ast.arg)}
    writes = {(each.lineno, each.id) for each in names if isinstance(each.ctx, ast.Store)}
    writes |= parameters - {(1, "_")}
    locals_ = {name for _, name in writes}
    reads = {(each.lineno, each.id) for each in names if isinstance(each.ctx, ast.Load)}
    numbered = list(enumerate(codes(lines), 1))
    wrong = writes ^ {(number, name) for number, code in numbered for name in code.writes}
    wrong |= {each for each in reads if each[1] in locals_} - {
        (number, name) for number, code in numbered for name in code.reads
    }
    return [(numbered[number - 1][1], name) for number, name in sorted(wrong)]


@pytest.fixture
def functions(monkeypatch):
    """The lines of each function that is printed."""
    printed = []
    monkeypatch.setattr(emitter, "render", lambda lines: printed.append(lines) or render(lines))
    return printed


def check(functions):
    assert functions
    assert [each for lines in functions for each in disagreements(lines)] == []


@pytest.mark.parametrize("mode", MODES)
def test_generated_programs(functions, mode):
    for seed in range(40):
        run_in_mode(mode, generate(seed), seed)
    check(functions)


@pytest.mark.parametrize("tier", ["baseline", "optimized"])
def test_written_programs(functions, tier):
    for path in PROGRAMS:
        dump_python(parse_script(Source(path.read_text("utf-8"), path.name)), tier)
    dump_python(parse_module(Source(RARITIES, "rarities.mjs")), tier)
    check(functions)


def test_a_line_that_hides_a_local_is_noticed():
    hiding = emitter.Emitter()
    hiding.emit("x = 1")
    hiding.emit("return x")
    hiding.finish("f", [])
    assert [(code.text, name) for code, name in disagreements(hiding.lines)] == [
        ("x = 1", "x"),
        ("return x", "x"),
    ]
