"""What the cases in tests/cases/errors cannot show: caches, tiers, modules, and sizes."""

import re

import pytest

import shapeling
from shapeling.runtime.errors import call_printer
from tools.differential.engines import run_in_mode


def message(source):
    return shapeling.eval(f"var o = {{}}; try {{ {source} }} catch (error) {{ error.message }}")


def async_frames(source):
    """`source` calls `late` and awaits it."""
    with shapeling.Context() as context:
        context.eval(
            "var stack; async function late() { await null; stack = new Error().stack }" + source,
            filename="a.js",
        )
        return re.findall(r"at async (.*)", context.eval("stack"))


@pytest.mark.parametrize("mode", ["baseline", "optimized"])
def test_each_tier_gives_the_same_place(mode):
    program = """function Point(x) { this.a = x; this.b = x }
    Object.defineProperty(Point.prototype, "b", { set() { throw new Error() } });
    for (const run of [() => new Point(1), () => [].x.y, () => { for (let i = 0; ; i++) 1n + i }])
      try { run() } catch (error) { print(error.stack.match(/:\\d+:\\d+/g).slice(0, 2).join("")) }
    """
    places = [":2:65:1:40", ":3:55:4:13", ":3:92:4:13"]
    assert [line.split()[-1].strip("'\"") for line in run_in_mode(mode, program)] == places


def test_cached_code_keeps_its_url_and_spells_its_callees():
    source = """function f(o) { return o /* */ . m (1) }
    try { f({}) } catch (error) { error.stack } //# sourceURL=shown.js"""
    for filename in ("first.js", "second.js"):
        with shapeling.Context() as context:
            assert context.eval(source, filename=filename).split("\n")[:2] == [
                "TypeError: o.m is not a function",
                "    at f (shown.js:1:34)",
            ]


def test_modules_have_urls_and_a_source_url_resolves_nothing(tmp_path):
    root = tmp_path.resolve() / "an app"
    (root / "other").mkdir(parents=True)
    (root / "late.mjs").write_text("export async function late() { await 0; return new Error() }")
    (root / "other/late.mjs").write_text("throw 'the wrong one'")
    (root / "main.mjs").write_text(
        "const { late } = await eval('import(`./late.mjs`) //# sourceURL=other/main.mjs');\n"
        "export const { stack } = await late();"
    )
    with shapeling.Context(module_root=root) as context:
        assert context.import_module("./main.mjs").stack.split("\n")[1:3] == [
            f"    at late ({root.as_uri()}/late.mjs:1:48)",
            f"    at async {root.as_uri()}/main.mjs:2:26",
        ]


def test_an_await_in_outlined_code_is_one_frame():
    source = "(async function deep() {" + "for (const i of [1]) {" * 40 + "\nawait late()"
    assert async_frames(source + "}" * 41 + ")()") == ["deep (a.js:2:1)"]


def test_a_cycle_of_promises_ends():
    source = """Error.stackTraceLimit = Infinity;
    let resolve; const promise = new Promise((r) => (resolve = r));
    late().then(resolve); promise.then(resolve);"""
    assert async_frames(source) == []


@pytest.mark.parametrize(
    "callee",
    [
        "o" + ".valueOf()" * 3000,
        f"'{'x' * 10_000}'",
        f"[{'1, ' * 10_000}]",
        f"({'1 + o + ' * 1000}1)",
    ],
    ids=["chain", "string", "array", "sum"],
)
def test_a_huge_callee_keeps_its_end(callee):
    text = message(f"{callee}.absent()")
    assert text.startswith(call_printer.INTERMEDIATE)
    assert text.endswith(".absent is not a function")
    assert len(text) < 2 * call_printer.MAX_LENGTH


def test_a_long_run_of_evaluations_has_an_origin():
    source = """var make = "(function () { return (0, eval)(make) })", f = eval(make);
    for (let i = 0; i < 2000; i++) f = f();
    make = "new Error().stack"; f().split("\\n")[1].split("eval at").length"""
    assert shapeling.eval(source) == 2003


def test_a_vm_context_falls_back_on_the_hook_of_its_creator():
    source = """Error.prepareStackTrace = () => "outer";
    const run = process.getBuiltinModule("vm").runInNewContext;
    run("new Error().stack") + run("Error.prepareStackTrace = () => 'own'; new Error().stack")"""
    with shapeling.Context(node=True) as context:
        assert context.eval(source) == "outerown"
