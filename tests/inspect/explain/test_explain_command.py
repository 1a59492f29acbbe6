import json
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[3]
SLOW, FAST = "examples/explain/slow.js", "examples/explain/fast.js"
STRINGS = "'ab', 'ab' + 1, 'abcdefghijklm' + 1, 'abcdefghijklmnop'.slice(1), '€€'"


def explain(*arguments, cwd=ROOT, **environment):
    return subprocess.run(
        [sys.executable, "-m", "shapeling", "explain", *map(str, arguments)],
        cwd=cwd,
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
        (f"for (const s of [{STRINGS}, []]) s.length", {"polymorphic"}),
    ],
)
def test_fail_on(tmp_path, source, failing):
    (tmp_path / "a.js").write_text(source)
    kinds = ("megamorphic", "polymorphic", "dictionary")
    result = explain(*(f"--fail-on={kind}" for kind in kinds), tmp_path / "a.js")
    assert result.returncode == 1
    assert set(re.findall(r"--fail-on (\w+): found", result.stderr)) == failing


def test_what_cannot_be_changed_does_not_fail(tmp_path):
    table = "const table = Object.create(null), key = 'a'; table[key] = 1;"
    (tmp_path / "a.js").write_text(f"{table} for (const s of [{STRINGS}]) s.length", "utf-8")
    result = explain("--fail-on=megamorphic,polymorphic,dictionary", tmp_path / "a.js")
    assert "Nothing to fix." in result.stdout and "the right store for a table" in result.stdout
    assert (result.returncode, result.stderr) == (0, "")
    assert "1 megamorphic" in result.stdout


def test_the_json_keeps_every_key_of_its_version(tmp_path):
    explain("--json", tmp_path / "a.json", SLOW)
    report = json.loads((tmp_path / "a.json").read_text())
    site = next(each for each in report["sites"] if each["cause"] == "missing key")
    place = "file line column"
    released = [
        (report["summary"], "sites monomorphic polymorphic megamorphic accesses slow_accesses"),
        (site, f"{place} length function kind expression state accesses slow_accesses"),
        (site, "map_count maps cause why fix"),
        (site["maps"][1], "id label accesses made_at location difference"),
        (site["maps"][1]["made_at"], place),
        (report["dictionary_falls"][0], f"{place} store rule key objects slow_accesses why fix"),
    ]
    assert report["version"] == 1
    assert all(set(keys.split()) <= set(part) for part, keys in released)
    assert site["original"] is None
    assert not any(key.startswith("_") for key in site)


@pytest.mark.parametrize(
    ("glob", "left"),
    [
        ("node_modules", {"main.js"}),
        ("node_modules/**", {"main.js"}),
        ("**/node_modules/**", {"main.js"}),
        ("*/node_modules/*", {"main.js"}),
        ("./node_modules/", {"main.js"}),
        ("main.js", {"node_modules/dep/index.js"}),
        ("dep/index.js", {"main.js", "node_modules/dep/index.js"}),
        ("*.js", set()),
    ],
)
def test_exclude(tmp_path, glob, left):
    slow = "for (const o of [{}, {a: 1, b: 1}]) { o.x; delete o.a } [Date, Array].map(f => f());"
    (tmp_path / "node_modules/dep").mkdir(parents=True)
    (tmp_path / "node_modules/dep/index.js").write_text(slow)
    (tmp_path / "main.js").write_text(f"{slow} require('dep')")
    arguments = ["--exclude", glob, "--fail-on=polymorphic,dictionary", "--json=a.json", "main.js"]
    result = explain(*arguments, cwd=tmp_path)
    report = json.loads((tmp_path / "a.json").read_text())
    for key in ("sites", "dictionary_falls", "calls"):
        assert {each["file"] for each in report[key]} == left
    assert report["summary"]["excluded"] == 3 * (2 - len(left))
    assert result.returncode == bool(left)


def test_an_option_after_the_file_goes_to_the_script_and_says_so(tmp_path):
    (tmp_path / "a.js").write_text("console.log(process.argv.slice(2).join())")
    result = explain("a.js", "--html", "out.html", cwd=tmp_path)
    assert result.stdout.startswith("--html,out.html\n")
    assert "shapeling explain --html ... a.js" in result.stderr
    assert explain("a.js", "--", "--html", cwd=tmp_path).stderr == ""


def test_a_script_may_make_contexts_of_its_own(tmp_path):
    inner = "let n = 0; for (const o of [{}, {a: 1}]) n += ('a' in o) + `x${n}`.length; n"
    (tmp_path / "a.js").write_text(f"console.log(require('vm').runInNewContext({inner!r}))")
    result = explain(tmp_path / "a.js")
    assert (result.stdout[:2], result.stderr) == ("5\n", "")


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
