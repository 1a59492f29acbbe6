"""Code that is nested or chained beyond what CPython compiles."""

from unittest.mock import patch

import pytest

from shapeling.compiler.dump import dump_python
from shapeling.compiler.lowering import loops
from shapeling.limits.cpython.entry import enter
from shapeling.syntax.parse import parse_script
from shapeling.syntax.source import Source
from tools.differential.engines import run_in_mode

# Each gives the value of what it wraps, if that is 1.
EXPRESSIONS = [
    "o?.same(%s)",
    "(o?.same)(%s)",
    "o.list?.[%s]",
    "(o ? %s : 0)",
    "(!o ? 0 : %s)",
    "(o && %s)",
    "(null ?? %s)",
    "([y = %s] = [], y)",
    "({ y = %s } = {}, y)",
    "(y = null, y ||= %s)",
    "(1 * %s | 0)",
    "arguments[%s]",
]
# Each runs what it wraps once.
STATEMENTS = [
    "if (o) %s",
    "for (let i = 0; i < 1; i++) %s",
    "for (const i of [1]) %s",
    "do { %s } while (false);",
    "try { %s } finally { y++; }",
    "try { throw 1; } catch { %s }",
    "switch (1) { case 0: case 1: %s; case 2: y++; case 3: }",
    "with ({}) %s",
]
OBJECT = "{ same: (x) => x, list: [0, 1] }"


def nest(template, depth, inner):
    before, after = template.split("%s")
    return before * depth + inner + after * depth


@pytest.mark.parametrize("template", EXPRESSIONS)
def test_nested_expression(template):
    code = nest(template, 100, "o?.list[1]")
    program = f"function f(o) {{ var y; print({code}); }} f({OBJECT}, 1);"
    assert run_in_mode("optimized", program) == ["number 1"]


@pytest.mark.parametrize("template", STATEMENTS)
def test_yield_and_jumps_cross_nested_statements(template):
    inner = "{ [[y]] = [[o?.same(yield 1)]]; if (y == 2) break out; return 3; }"
    program = f"""
        function* f(o) {{ var y; out: {{ {nest(template, 65, inner)} yield 0; }} return 4; }}
        for (const sent of [2, 5]) {{
          const run = f({OBJECT});
          print(run.next().value, run.next(sent).value);
        }}"""
    assert run_in_mode("optimized", program) == ["number 1, number 4", "number 1, number 3"]


@pytest.mark.parametrize(
    ("program", "expected"),
    [
        (f"var x = 2998; print({''.join(f'x == {i} ? {-i} : ' for i in range(3000))}0)", -2998),
        (f"var o = {{ n: 1 }}; o.o = o; print(o{'.o' * 3000}.n)", 1),
        (f"print(' a '{'.trim()' * 3000}.length)", 1),
        (f"var n = 0, f = () => (n++, f); f{'()' * 3000}; print(n)", 3000),
    ],
    ids=["conditionals", "properties", "methods", "calls"],
)
def test_long_chain(program, expected):
    assert run_in_mode("baseline", program) == [f"number {expected}"]


def test_generated_code_grows_in_step_with_nesting():
    def size(depth):
        source = Source(f"var {nest('[%s]', depth, 'z')} = [];", "")
        return len(enter(lambda: dump_python(parse_script(source))))

    assert size(800) < 4.5 * size(200)


def test_blocks_nest_1500_deep():
    program = f"function f(x) {{ {nest('if (x) { %s }', 1500, 'print(1);')} }} f(1);"
    assert run_in_mode("baseline", program) == ["number 1"]


def test_the_work_for_nested_loops_grows_in_step_with_them():
    def attempts(depth):
        loops_ = "".join(f"for (var i{n} = 0; i{n} < 1; i{n}++) " for n in range(depth))
        with patch.object(loops, "_attempt", wraps=loops._attempt) as attempt:
            program = f"(function () {{ var n = 0; {loops_} n++; print(n); }})();"
            assert run_in_mode("optimized", program) == ["number 1"]
        return attempt.call_count

    assert attempts(80) < 2.5 * attempts(40)


@pytest.mark.parametrize("mode", ["baseline", "optimized"])
@pytest.mark.parametrize(("last", "shown"), [("'s'", "string s"), ("null", "object null")])
def test_each_run_of_a_long_table_gives_a_new_array(mode, last, shown):
    program = f"""const table = () => [{"1.5, " * 100}{last}];
        table()[0] = 0; print(table()[0], table()[100], table().length);"""
    assert run_in_mode(mode, program) == [f"number 1.5, {shown}, number 101"]
