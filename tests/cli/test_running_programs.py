import json
import os
import subprocess
import sys

import pytest

from shapeling.cli.arguments import parse_arguments

COMMAND = [sys.executable, "-m", "shapeling"]
KIND = "console.log(typeof require, this === undefined, this === globalThis)"
COMMONJS, MODULE, SCRIPT = (
    "function false false\n",
    "undefined true false\n",
    "undefined false true\n",
)


@pytest.mark.parametrize(
    ("arguments", "files", "kind"),
    [
        ("a.js", {"a.js": KIND}, COMMONJS),
        ("a.mjs", {"a.mjs": KIND}, MODULE),
        ("a.js", {"a.js": KIND, "package.json": '{"type": "module"}'}, MODULE),
        ("a.cjs", {"a.cjs": KIND, "package.json": '{"type": "module"}'}, COMMONJS),
        ("a", {"a.js": KIND}, COMMONJS),
        ("app", {"app/b.mjs": KIND, "app/package.json": '{"main": "b.mjs"}'}, MODULE),
        ("-- -a.js", {"-a.js": KIND}, COMMONJS),
        ("--script a.mjs", {"a.mjs": KIND}, SCRIPT),
    ],
)
def test_a_file_runs_as_what_node_takes_it_for(cli, arguments, files, kind):
    assert cli("run", *arguments.split(), **files) == (0, kind, "")


def test_modules_come_from_outside_the_current_folder_too(cli, tmp_path, monkeypatch):
    files = {
        "node_modules/greet/index.js": "module.exports = name => `hello ${name}`",
        "app/main.mjs": "import greet from 'greet'; console.log(greet(await 'you'))",
    }
    assert cli("run", "app/main.mjs", **files) == (0, "hello you\n", "")
    monkeypatch.chdir(tmp_path / "app")
    assert cli("eval", "require('greet')('me')") == (0, "hello me\n", "")


def test_all_that_follows_the_file_goes_to_the_script(cli, tmp_path):
    arguments = ["--", "--script", "-h", "--version", "", "é"]
    script = "console.log(JSON.stringify(process.argv.slice(1)))"
    status, output, _ = cli("run", "a.js", *arguments, a=script)
    assert (status, json.loads(output)) == (0, [str(tmp_path / "a.js"), *arguments])


@pytest.mark.parametrize("name", ["a.cjs", "a.mjs"])
def test_a_module_may_have_a_bom_crlf_and_a_hashbang(cli, name):
    script = "\ufeff#!/usr/bin/env node\r\nconsole.log(`a\r\nb`.length)\r\n"
    assert cli("run", name, **{name: script}) == (0, "3\n", "")


def test_it_finishes_when_no_job_or_timer_is_left(cli):
    script = """
        clearTimeout(setTimeout(() => console.log("never"), 1e9));
        process.on("exit", code => console.log("exit", code));
        setTimeout(() => process.stdout.write("timer "), 5);
        queueMicrotask(() => process.stdout.write("job "));
    """
    assert cli("run", "a.js", a=script) == (0, "job timer exit 0\n", "")


@pytest.mark.parametrize(
    ("script", "status"),
    [
        ("process.exitCode = 5", 5),
        ("try { process.exit(4) } finally { console.log('no') }", 4),
        ("setTimeout(() => process.exit()); setTimeout(() => console.log('no'), 50)", 0),
        ("await 1; process.exit(6)", 6),
    ],
)
def test_a_script_chooses_its_status(cli, script, status):
    assert cli("run", "a.mjs", **{"a.mjs": script}) == (status, "", "")


@pytest.mark.parametrize(
    ("name", "script", "report"),
    [
        ("a.js", "queueMicrotask(() => console.log('no')); throw 1", "Uncaught 1"),
        ("a.js", "setTimeout(() => { throw 'late' })", "Uncaught 'late'"),
        ("a.js", "setTimeout(() => Promise.reject())", "Uncaught (in promise) undefined"),
        ("a.js", "require('./b.js')", "SyntaxError: Unexpected token ';'"),
        ("a.js", "require('./c.js')", "Uncaught Error: Cannot find module './c.js'"),
        ("a.mjs", "await 1; throw new RangeError('x')", "Uncaught RangeError: x"),
        ("a.mjs", "await import('./b.js')", "SyntaxError: Unexpected token ';'"),
    ],
)
def test_a_failure_ends_the_program_at_once(cli, name, script, report):
    script = f"setTimeout(() => console.log('no'), 60000); {script}"
    status, output, errors = cli("run", name, b="1 + ;", **{name: script})
    assert (status, output) == (1, "")
    assert report in errors.splitlines()


def test_an_await_that_cannot_end_is_a_failure(cli):
    status, _, errors = cli("run", "a.mjs", **{"a.mjs": "await new Promise(() => {})"})
    assert status == 1
    assert "a top-level await is still waiting" in errors


@pytest.mark.parametrize(
    "script",
    [
        "try { for (;;); } finally { console.log('no') }",
        "setInterval(() => {}, 10)",
        "process.on('exit', () => { for (;;); })",
    ],
)
def test_the_time_limit_exits_with_3(cli, script):
    status, output, errors = cli("run", "--time-limit", "0.1", "a.js", a=script)
    assert (status, output) == (3, "")
    assert errors.startswith("shapeling: the time limit of 0.1 s was exceeded\n")


def test_the_time_limit_is_for_the_whole_program(cli):
    script = "for (const end = Date.now() + 100; Date.now() < end; );"
    arguments = ["--preload=a.js"] * 4
    assert cli("run", "--time-limit=0.25", *arguments, "a.js", a=script)[0] == 3


def test_the_memory_limit_exits_with_3(cli):
    message = "shapeling: the memory limit of 8 MiB was exceeded\n"
    message += "    at new ArrayBuffer (<anonymous>)\n    at [eval]:1:1\n"
    assert cli("eval", "--memory-limit", "8M", "new ArrayBuffer(1e9)") == (3, "", message)


@pytest.mark.parametrize(
    ("text", "size"),
    [("128M", 2**27), ("128mb", 2**27), ("1.5 GiB", 3 * 2**29), ("2k", 2048), ("1000", 1000)],
)
def test_sizes(text, size):
    assert parse_arguments(["run", "--memory-limit", text, "a.js"]).memory_limit == size


def test_natives_syntax_needs_its_flag(cli):
    script = "console.log(%HaveSameMap({ a: 1 }, { a: 2 }))"
    assert cli("run", "--allow-natives-syntax", "a.js", a=script) == (0, "true\n", "")
    status, _, errors = cli("run", "a.js")
    assert status == 1
    assert "SyntaxError: Unexpected token '%'" in errors


def test_a_heap_snapshot_is_written_even_after_a_failure(cli, tmp_path):
    script = "globalThis.kept = new class Keepsake {}; throw 1"
    assert cli("run", "--heap-snapshot", "a.heapsnapshot", "a.js", a=script)[0] == 1
    assert "Keepsake" in json.loads((tmp_path / "a.heapsnapshot").read_bytes())["strings"]


def test_explain_passes_its_options_on(cli, tmp_path):
    script = """
        const read = o => o.x;
        for (let i = 0; i < 200; i++) read({ ["k" + (i % 9)]: 0, x: 1 });
        console.log(process.argv[2]);
    """
    status, output, _ = cli("explain", "--json=a.json", "--html=a.html", "a.js", "hi", a=script)
    assert (status, output.splitlines()[0]) == (0, "hi")
    assert "megamorphic" in (tmp_path / "a.json").read_text(encoding="utf-8")
    assert "megamorphic" in (tmp_path / "a.html").read_text(encoding="utf-8")
    assert cli("explain", "--fail-on", "dictionary,megamorphic", "a.js")[0] == 1


@pytest.mark.parametrize("script", ["export const f = o => o.width", "return o.width"])
def test_dump_takes_modules_too(cli, script):
    status, output, _ = cli("dump", "a.js", a=script)
    assert status == 0
    assert "width" in output


def test_no_cache_writes_no_code(tmp_path):
    (tmp_path / "a.js").write_text("".join(f"function f{n}() {{}}\n" for n in range(2000)))
    cache = tmp_path / "cache"
    env = {**os.environ, "SHAPELING_CACHE_DIR": str(cache)}
    env.pop("SHAPELING_NO_DISK_CACHE", None)
    subprocess.run([*COMMAND, "run", "--no-cache", tmp_path / "a.js"], env=env, check=True)
    assert not cache.exists()
    subprocess.run([*COMMAND, "run", tmp_path / "a.js"], env=env, check=True)
    assert any(cache.iterdir())


def test_standard_input_arguments_and_bytes_in_any_locale():
    script = """
        console.log(typeof require, process.argv.slice(1), process.argv[2].length);
        process.stdout.write(new Uint8Array([255]));
    """
    done = subprocess.run(
        [*COMMAND, "run", "-", "é".encode()],
        input=script.encode(),
        env={**os.environ, "LC_ALL": "C", "PYTHONIOENCODING": "ascii", "PYTHONUTF8": "0"},
        capture_output=True,
    )
    assert (done.stdout, done.stderr) == ("function [ '-', 'é' ] 1\n".encode() + b"\xff", b"")


@pytest.mark.parametrize(
    ("arguments", "unwanted"),
    [
        (["--help"], ["shapeling.runtime", "shapeling.syntax"]),
        (["eval", "1"], ["prompt_toolkit", "pygments", "rich", "asyncio", "shapeling.inspect"]),
        ([], ["prompt_toolkit", "pygments"]),
    ],
)
def test_a_command_imports_only_what_it_needs(arguments, unwanted):
    command = [sys.executable, "-X", "importtime", "-m", "shapeling", *arguments]
    done = subprocess.run(command, input="", capture_output=True, text=True, check=True)
    imported = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert "shapeling.cli.main" in imported
    assert imported.isdisjoint(unwanted)
