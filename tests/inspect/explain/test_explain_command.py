import json
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[3]
SLOW, FAST = "examples/explain/slow.js", "examples/explain/fast.js"


def explain(*arguments, **environment):
    return subprocess.run(
        [sys.executable, "-m", "shapeling", "explain", *map(str, arguments)],
        cwd=ROOT,
        env={**os.environ, **environment},
        capture_output=True,
        encoding="utf-8",
        timeout=120,
    )


@pytest.fixture(scope="module")
def slow():
    return explain(SLOW)


def test_the_slow_example_is_explained(slow):
    assert (slow.returncode, slow.stderr) == (0, "")
    assert "Cause: missing key" in slow.stdout
    assert "Cause: dictionary mode" in slow.stdout
    assert f"{SLOW}:26  a property was deleted (`draft`)" in slow.stdout


def test_its_twin_prints_the_same_and_is_clean(slow):
    fast = explain("--fail-on", "polymorphic", "--fail-on", "dictionary", FAST)
    assert fast.returncode == 0
    output, report = fast.stdout.split("\n\n")
    assert slow.stdout.startswith(output)
    assert report.startswith("Nothing to fix.")


def test_the_manual_shows_real_output(slow):
    manual = (ROOT / "docs/explain.md").read_text(encoding="utf-8")
    shown = re.search(r"\$ shapeling explain .*\n((?s:.)*?)```", manual)[1]
    for part in shown.split("[...]\n"):
        assert part in slow.stdout


def test_reports_are_the_same_in_every_run(tmp_path):
    script, results = tmp_path / "a.js", set()
    script.write_text("""
        const read = o => o.x, words = "the quick brown fox jumps over a lazy dog".split(" ");
        for (const word of words) { const o = {[word]: 1, [Symbol()]: 1}; read(o); delete o[word] }
        for (const word of words) read(Object.fromEntries([[word, 1]]));""")
    for seed in "123":
        paths = tmp_path / f"{seed}.json", tmp_path / f"{seed}.html"
        options = ["--no-cache"] * (seed == "3")
        result = explain(
            "--json", paths[0], "--html", paths[1], *options, script, PYTHONHASHSEED=seed
        )
        results.add((result.stdout, *(path.read_bytes() for path in paths)))
    ((_, report, _),) = results
    assert json.loads(report)["sites"][0]["state"] == "megamorphic"


@pytest.mark.parametrize(
    ("source", "failing"),
    [
        ("for (const o of [{}, {a: 1}]) o.x", {"polymorphic"}),
        ("for (const k of 'abcde') ({[k]: 1}).x", {"polymorphic", "megamorphic"}),
        ("delete ({a: 1, b: 1}).a", {"dictionary"}),
    ],
)
def test_fail_on(tmp_path, source, failing):
    (tmp_path / "a.js").write_text(source)
    kinds = ("megamorphic", "polymorphic", "dictionary")
    result = explain(*(f"--fail-on={kind}" for kind in kinds), tmp_path / "a.js")
    assert result.returncode == 1
    assert set(re.findall(r"--fail-on (\w+): found", result.stderr)) == failing


def test_a_failed_run_is_still_reported(tmp_path):
    (tmp_path / "a.mjs").write_text("for (const o of [{}, {a: 1}]) o.x; for (;;);")
    result = explain("--time-limit", "1", tmp_path / "a.mjs")
    assert result.returncode == 3
    assert "a.mjs:1:33  load of o.x" in result.stdout


def test_a_bad_path_is_refused_before_the_run(tmp_path):
    (tmp_path / "old.json").write_text("kept")
    result = explain("--json", tmp_path / "old.json", "--html", tmp_path / "no/a.html", SLOW)
    assert (result.returncode, result.stdout) == (2, "")
    assert "cannot write" in result.stderr
    assert (tmp_path / "old.json").read_text() == "kept"
