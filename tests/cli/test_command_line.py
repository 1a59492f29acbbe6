import os
import subprocess
import sys

import pytest

import shapeling

COMMAND = [sys.executable, "-m", "shapeling"]


@pytest.mark.parametrize(
    ("code", "output"),
    [
        ("1 + 1", "2"),
        ("-1 / Infinity", "-0"),
        ("-Infinity", "-Infinity"),
        ("'text'", "text"),
        ("['text', { a: 1n }]", "[ 'text', { a: 1n } ]"),
        ("", "undefined"),
        ("Promise.resolve().then(() => console.log('job')); 'value'", "value\njob"),
    ],
)
def test_eval_prints_the_value(cli, code, output):
    assert cli("eval", code) == (0, f"{output}\n", "")


def test_preloads_run_first_in_the_same_scope(cli):
    files = {"a": "let n = 1", "b": "Promise.resolve().then(() => n++)", "c": "console.log(n)"}
    arguments = ["run", "--script", "--preload", "a.js", "--preload", "b.js", "c.js"]
    assert cli(*arguments, **files) == (0, "2\n", "")


def test_a_bom_crlf_and_a_hashbang_change_nothing(cli):
    script = "\ufeff#!/usr/bin/env node\r\nconsole.log(`a\r\nb`.length, new Error().stack)\r\n"
    assert cli("run", "--script", "a.js", a=script) == (0, "3 Error\n    at a.js:3:12\n", "")


def test_an_uncaught_error_shows_its_line_and_stack(cli):
    script = "console.log('before');\nfunction f() {\n  null.x;\n}\nf();"
    assert cli("run", "--script", "a.js", a=script) == (
        1,
        "before\n",
        "a.js:3:8\n  null.x;\n       ^\n\n"
        "Uncaught TypeError: Cannot read properties of null (reading 'x')\n"
        "    at f (a.js:3:8)\n    at a.js:5:1\n",
    )


@pytest.mark.parametrize("command", [("run", "--script"), ("dump",)])
def test_a_syntax_error_shows_its_line(cli, command):
    report = "a.js:1:5\n1 + ;\n    ^\n\nSyntaxError: Unexpected token ';'\n"
    assert cli(*command, "a.js", a="1 + ;") == (1, "", report)


@pytest.mark.parametrize(
    ("script", "report"),
    [
        ("throw { code: 1 }", "Uncaught { code: 1 }"),
        ("Error.prepareStackTrace = () => { throw 1 }; throw Error('x')", "Uncaught Error: x"),
        ("Promise.reject(7)", "Uncaught (in promise) 7"),
        ("(function f() { f() })()", "Uncaught RangeError: Maximum call stack size exceeded"),
        ("[" * 100_000, "Uncaught [RangeError: Maximum call stack size exceeded]"),
    ],
    ids=["object", "hook", "rejection", "recursion", "nesting"],
)
def test_a_failing_script_exits_with_1(cli, script, report):
    status, _, errors = cli("run", "--script", "a.js", a=script)
    assert status == 1
    assert report in errors.splitlines()


def test_a_rejection_that_is_handled_later_is_fine(cli):
    script = "const p = Promise.reject(1); Promise.resolve().then(() => p.catch(() => {}))"
    assert cli("run", "--script", "a.js", a=script) == (0, "", "")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("fine.js", "fine.js is not a command. To run it: shapeling run fine.js"),
        ("--no-cache run fine.js", "options go after the command: shapeling run --no-cache"),
        ("run", "required: FILE"),
        ("run missing.js", "cannot read missing.js: No such file or directory"),
        ("run .", "cannot read .: Is a directory"),
        ("run --preload fine.js latin.js", "latin.js is not UTF-8 text (byte 0xe9 on line 1)"),
        ("--preload latin.js", "latin.js is not UTF-8 text"),
        ("run --script missing.js", "cannot read missing.js: No such file or directory"),
        ("run --script --preload fine.js .", "cannot read .: Is a directory"),
        ("run --script latin.js", "latin.js is not UTF-8 text (byte 0xe9 on line 1)"),
        ("dump wide.js", "wide.js is not UTF-8 text (it starts with UTF-16's byte order mark)"),
        ("run --time 1 fine.js", "unrecognized arguments: --time"),
        ("run --time-limit 0 fine.js", "'0' is not a positive number of seconds"),
        ("run --time-limit nan fine.js", "'nan' is not a positive number of seconds"),
        ("run --memory-limit lots fine.js", "'lots' is not a size such as 512K, 128M or 2G"),
        ("run --heap-snapshot no/heap fine.js", "cannot write no/heap: there is no folder no"),
        ("explain --fail-on slow fine.js", "'slow' is not one of megamorphic, polymorphic"),
        ("explain --top 0 fine.js", "'0' is not a positive whole number"),
    ],
)
def test_bad_usage_exits_with_2_and_runs_nothing(cli, arguments, message):
    files = {"fine": "console.log(1)", "latin": b"'\xe9'", "wide": "1".encode("utf-16")}
    status, output, errors = cli(*arguments.split(), **files)
    assert (status, output) == (2, "")
    assert message in errors


def test_dump_prints_python_and_runs_nothing(cli):
    status, output, errors = cli("dump", "a.js", a="function f(o) { return o.width } throw 1")
    assert (status, errors) == (0, "")
    assert "width" in output
    compile(output, "a.py", "exec")


def test_version(cli):
    assert cli("--version") == (0, f"shapeling {shapeling.__version__}\n", "")


@pytest.mark.skipif(sys.flags.dev_mode, reason="development mode shows the traceback")
def test_a_bug_in_the_engine_is_reported_without_a_traceback(cli, monkeypatch):
    monkeypatch.setattr("shapeling.cli.commands.evaluate_script", lambda *_: [][0])
    status, _, errors = cli("eval", "1")
    assert status == 1
    assert errors.startswith("shapeling: internal error: IndexError: list index out of range (at ")


def test_standard_input_and_output_are_utf8_in_any_locale():
    done = subprocess.run(
        [*COMMAND, "run", "--script", "-"],
        input="console.log('é😀\\ud800'); throw 'ü'".encode(),
        env={**os.environ, "LC_ALL": "C", "PYTHONIOENCODING": "ascii", "PYTHONUTF8": "0"},
        capture_output=True,
    )
    assert (done.stdout.decode(), done.stderr.decode()) == ("é😀\ufffd\n", "Uncaught 'ü'\n")


def test_a_closed_pipe_ends_the_script_quietly():
    endless = [*COMMAND, "eval", "for (;;) try { console.log('y') } catch {}"]
    with subprocess.Popen(endless, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        try:
            assert process.stdout.readline() == b"y\n"
            process.stdout.close()
            assert process.wait(timeout=120) == 141
            assert process.stderr.read() == b""
        finally:
            process.kill()


def test_the_locale_and_the_time_zone_can_be_set(cli):
    code = "new Date(0).toLocaleString()"
    options = "--locale", "de-DE", "--time-zone", "Asia/Tokyo"
    assert cli("eval", *options, code) == (0, "1.1.1970, 09:00:00\n", "")
    for option, value in (("--locale", "de_DE"), ("--time-zone", "Nowhere")):
        status, _, error = cli("eval", option, value, code)
        assert status == 2 and f"{option}: '{value}' is not a" in error
