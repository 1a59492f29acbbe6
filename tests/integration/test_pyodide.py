"""The wheel, in CPython compiled to WebAssembly, where there are no threads and no processes."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

from tests.wasm.assembly import Func, module

ROOT = Path(__file__).parents[2]
PACKAGES = ["pyodide@314.0.8", "marked@18.4.2"]
MARKDOWN = "# Title\n\nSome *text*, `code` and [a link](page.html).\n\n- é\n- 😀\n"
GROW_AND_STORE = (
    "i32.const 20 memory.grow local.get 0 i32.const 6 i32.store local.get 0 i32.load i32.add"
)

RUNNER = """
import fs from "node:fs";
import { marked } from "marked";
import { loadPyodide } from "pyodide";

// With a local base URL, Pyodide has no CDN to fall back on.
const pyodide = await loadPyodide({ packageBaseUrl: `${process.cwd()}/wheels/` });
for (const name of fs.readdirSync("wheels").filter((each) => each.endsWith("-none-any.whl"))) {
    pyodide.unpackArchive(new Uint8Array(fs.readFileSync(`wheels/${name}`)), "wheel");
}
pyodide.mountNodeFS("/app", process.cwd());
pyodide.globals.set("markdown", process.argv[2]);
const results = await pyodide.runPythonAsync(fs.readFileSync("program.py", "utf8"));
console.log(JSON.stringify({ ...JSON.parse(results), node: marked(process.argv[2]) }));
"""

PROGRAM = """
import asyncio, json, sys
import shapeling

async def double(n):
    await asyncio.sleep(0.001)
    return n * 2

context = shapeling.Context(module_root="/app")
context.globals["double"] = double
results = {
    "platform": sys.platform,
    "html": context.import_module("marked")["marked"](markdown),
    "timer": context.eval("new Promise(r => setTimeout(r, 5, 1))").result(),
    "awaited": await context.eval("new Promise(r => setTimeout(r, 5, 2)).then(double)"),
    "long": context.eval("let sum = 0;" + "sum += 1;" * 1000),
    "year": context.eval("new Date(2026, 5, 1).getFullYear()"),
    "recursion": context.eval("try { (function f() { f() })() } catch (e) { e.name }"),
    "delegation": context.eval("try { [...function* g() { yield* g() }()] } catch (e) { e.name }"),
}
with open("/app/grow.wasm", "rb") as file:
    results["wasm"] = context.load_wasm(file.read()).f(70_001)
try:
    context.eval("for (;;);", time_limit=0.1)
except shapeling.LimitError as error:
    results["limit"] = type(error).__name__
json.dumps(results)
"""


@pytest.fixture(scope="module")
def results(tmp_path_factory):
    folder = tmp_path_factory.mktemp("pyodide")

    def run(*command):
        return subprocess.check_output(command, cwd=folder, encoding="utf-8", timeout=600)

    run(sys.executable, "-m", "pip", "wheel", "--quiet", "--wheel-dir", "wheels", ROOT)
    run("npm", "install", "--silent", "--ignore-scripts", "--prefix", ".", *PACKAGES)
    (folder / "runner.mjs").write_text(RUNNER)
    (folder / "program.py").write_text(PROGRAM)
    (folder / "grow.wasm").write_bytes(module(f=Func("i:i", GROW_AND_STORE)))
    wheels = [wheel.name for wheel in (folder / "wheels").iterdir()]
    return {**json.loads(run("node", "runner.mjs", MARKDOWN)), "wheels": wheels}


def test_no_wheel_is_native_but_what_only_the_repl_imports(results):
    assert any(name.startswith("shapeling-") for name in results["wheels"])
    native = {
        name.split("-")[0] for name in results["wheels"] if not name.endswith("-none-any.whl")
    }
    assert native <= {"wcwidth"}  # prompt_toolkit brings it.


def test_a_library_gives_what_it_does_in_node(results):
    assert results["platform"] == "emscripten"
    assert results["html"].startswith("<h1>Title</h1>")
    assert results["html"] == results["node"]


def test_timers_coroutines_and_dates_work(results):
    assert (results["timer"], results["awaited"], results["year"]) == (1, 4, 2026)


def test_runaway_scripts_are_stopped(results):
    assert (results["recursion"], results["limit"]) == ("RangeError", "TimeLimitError")
    assert results["delegation"] == "RangeError"


def test_a_script_that_is_long_enough_for_the_disk_cache_runs(results):
    assert results["long"] == 1000


def test_webassembly_runs_inside_webassembly(results):
    assert results["wasm"] == 7
