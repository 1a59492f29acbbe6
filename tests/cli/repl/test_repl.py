import os
import re
import subprocess
import sys

import pytest

import shapeling
from shapeling.cli.repl.colors import colorize
from shapeling.cli.repl.completion import find_completions
from shapeling.cli.repl.entries import is_unfinished


@pytest.fixture
def repl(cli, tmp_path):
    """Pipes lines in, and gives the status, the lines of output and the errors."""

    def run(*lines, options=(), **files):
        path = tmp_path / "input"
        path.write_bytes("\n".join(lines).encode(errors="surrogateescape"))
        saved = os.dup(0)
        try:
            with path.open("rb") as file:
                os.dup2(file.fileno(), 0)
            status, output, errors = cli(*options, **files)
        finally:
            os.dup2(saved, 0)
            os.close(saved)
        return status, output.splitlines(), errors

    return run


def test_each_entry_prints_its_value(repl):
    lines = ["\ufeff1 + 1\r", "", "`a\r", "😀`", "{ a: 1,", "b: 2 }", "{ let a = 3; a }", ".5"]
    assert repl(*lines) == (0, ["2", "'a\\n😀'", "{ a: 1, b: 2 }", "3", "0.5"], "")


def test_a_long_entry(repl):
    assert repl("[", *["  1,"] * 3000, "].length", "  2") == (0, ["3000", "2"], "")


def test_declarations_outlast_a_top_level_await(repl):
    status, output, _ = repl(
        "const { a } = await new Promise(r => setTimeout(r, 5, { a: 1 })); class B {}",
        "function c() { return a } var d = await 2; for await (const e of [3]) e",
        "[a, B, c(), globalThis.d, typeof e]",
        "await 1; Promise.resolve(2)",
    )
    assert (status, output[1:]) == (
        0,
        ["3", "[ 1, [class B], 1, 2, 'undefined' ]", "Promise { 2 }"],
    )


def test_a_name_can_be_declared_again(repl):
    lines = ["const a = absent", "const a = 1, f = () => a", "f()", "let a = 2", "a++, f()"]
    assert repl(*lines)[1] == ["undefined", "1", "undefined", "3"]


def test_the_latest_value_and_error_have_names_until_a_script_takes_them(repl):
    lines = ["6", "_ * 7", "throw 5", "_error", "_ = 'mine'", "1", "_"]
    assert repl(*lines)[1] == ["6", "42", "5", "'mine'", "1", "'mine'"]


@pytest.mark.parametrize(
    ("line", "report"),
    [
        ("null.x", "REPL1:1:6\nnull.x\n     ^\n\nUncaught TypeError: Cannot read properties"),
        ("1 +* 2", "SyntaxError: Unexpected token '*'"),
        ("await Promise.reject(3)", "Uncaught 3"),
        ("Promise.reject(4)", "Uncaught (in promise) 4"),
        ("setTimeout(() => { throw 5 })", "Uncaught 5"),
        ("await new Promise(() => {})", "nothing is left to run"),
        ("import a from 'a'", "In the REPL, write: const { name } = await import("),
        (".lode a.js", "there is no command .lode"),
        (".load", ".load needs the name of a file"),
        (".load absent.js", "cannot read absent.js"),
    ],
)
def test_an_error_is_reported_once_and_the_next_entry_runs(repl, line, report):
    status, output, errors = repl(line, "'next'")
    assert (status, output[-1], errors.count(report)) == (1, "'next'", 1)


def test_an_unfinished_last_entry_is_an_error(repl):
    status, _, errors = repl("f(")
    assert status == 1
    assert "SyntaxError: Unexpected end of input" in errors


def test_input_that_is_not_utf8(repl):
    message = "shapeling: [stdin] is not UTF-8 text (byte 0xe9 on line 2)\n"
    assert repl("1", "'\udce9'") == (2, ["1"], message)


def test_the_time_limit_is_for_each_entry(repl):
    assert repl("for (;;);", "1", options=["--time-limit", "0.2"]) == (
        3,
        ["1"],
        "shapeling: the time limit of 0.2 s was exceeded\n",
    )


def test_files_and_modules(repl):
    files = {"a": "let a = 1", "b": "let b = 2", "c": "exports.c = 3", "d.mjs": "export let d = 4"}
    last = "[a, b, require('./c').c, (await import('./d.mjs')).d]"
    result = repl(".load b.js", last, options=["--preload", "a.js"], **files)
    assert result == (0, ["[ 1, 2, 3, 4 ]"], "")


def test_the_ways_out(repl):
    timer = "void setTimeout(console.log, {}, 'late')"
    assert repl(timer.format(200)) == (0, ["undefined", "late"], "")
    assert repl(timer.format(60000), ".exit", "1") == (0, ["undefined"], "")
    assert repl("process.exit(4)", "1") == (4, [], "")


def test_timers_fire_while_a_pipe_stays_open():
    command = [sys.executable, "-m", "shapeling"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        try:
            process.stdin.write(b"void setTimeout(() => process.exit(4), 50)\n")
            process.stdin.flush()
            assert process.wait(timeout=120) == 4
        finally:
            process.kill()


@pytest.mark.parametrize(
    "text",
    [
        "function f() {",
        "f(1,",
        "f(g(1",
        "function f(a",
        "[1",
        "1 +",
        "a.",
        "`a",
        "`${a",
        "/* a",
        "'a\\",
        "try {}",
        "if (a)",
        "class A {",
        "{ a: 1, b: 2",
        "{ a: 1, b() {}",
        "await",
        "f( // )",
    ],
)
def test_unfinished_entries(text):
    assert is_unfinished(text)


@pytest.mark.parametrize(
    "text",
    ["", "1", "// {", "'{'", "/[(]/", "{}", "f(1 2", "'a", "/a", "}", "let a; let a", "@", ".help"],
)
def test_finished_or_hopeless_entries(text):
    assert not is_unfinished(text)


@pytest.fixture(scope="module")
def complete():
    context = shapeling.Context()
    context.eval("""
        var ran = false;
        const spy = () => { ran = true; return {} };
        const thing = {
            alpha: 1, alps: [{ peak: 1 }], "al pha": 1, nothing: null,
            get getter() { return spy() },
            proxy: new Proxy({ target: 1 }, new Proxy({}, { get: spy })),
            error: new Error(), huge: new Uint8Array(1e7),
        };
        Error.prepareStackTrace = spy;
        const loop = {};
        Object.setPrototypeOf(loop, new Proxy(loop, {}));
    """)
    bridge = context._open_bridge()

    def find(text):
        start, names = bridge.run(find_completions, bridge.realm, text)
        assert text.endswith(start)
        assert context.eval("ran") is False
        return names

    return find


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("thi", ["thing", "this"]),
        ("f(...thin", ["thing"]),
        ("1 + thing.al", ["alpha", "alps"]),
        ("[...thing?.alps[0].pe", ["peak"]),
        ("thing['alpha'].toF", ["toFixed"]),
        ("thing\n  .hasOwn", ["hasOwnProperty"]),
        ("this.Math.fl", ["floor"]),
        ("'a b'.padS", ["padStart"]),
        ("[1, 2].flatM", ["flatMap"]),
        ("thing.huge.suba", ["subarray"]),
        ("thing.proxy.tar", ["target"]),
        ("thing.error.stack.spl", ["split"]),
        ("thing.getter.", []),
        ("thing.nothing.", []),
        ("spy().", []),
        ("spy().thing.", []),
        ("spy()[0].", []),
        ("absent.", []),
        ("loop.", []),
    ],
)
def test_completion_runs_no_script_code(complete, text, names):
    assert complete(text) == names


def test_colors_mark_values_and_leave_keys_alone():
    text = "{ a1: -1.5, '2': 'x, 3', null: null, f: [Function: f], u: [ undefined ] }"
    colored = colorize(text)
    assert re.sub(r"\x1b\[\d+m", "", colored) == text
    assert re.findall(r"\x1b\[(\d+)m(.*?)\x1b\[0m", colored) == [
        ("33", "-1.5"),
        ("32", "'2'"),
        ("32", "'x, 3'"),
        ("1", "null"),
        ("36", "[Function: f]"),
        ("90", "undefined"),
    ]
