"""The runner, against a miniature suite of its own."""

import os
import re
import signal
import subprocess
import time

import pytest

from tools.suites.checkout import SuiteError
from tools.suites.expectations import FailureList
from tools.suites.pool import run_in_workers
from tools.test262 import __main__ as runner
from tools.test262.execution import run_case
from tools.test262.suite import CHECKOUT, Case, find_cases, parse_case

# pytest-xdist has a thread of its own, which the forked workers never need.
pytestmark = pytest.mark.filterwarnings("ignore:.*use of fork:DeprecationWarning")

FILES = {
    "features.txt": "# Proposals\nlegacy-regexp\ndecorators\n## Standard language features\nMap\n",
    "harness/assert.js": "function assert(ok) { if (!ok) throw new Test262Error('not so') }",
    "harness/sta.js": "function Test262Error(message) { this.message = message }",
    "harness/extra.js": "var extra = 1",
    "harness/doneprintHandle.js": """function $DONE(e) {
        print(e ? 'Test262:AsyncTestFailure:' + e : 'Test262:AsyncTestComplete') }""",
    "test/language/good_FIXTURE.js": "export default 1",
    "test/language/bad_FIXTURE.js": "0++",
}
SLOPPY = "assert((function () { return this })())"


def write(root, files):
    for name, text in files.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text(text)


def with_header(header, body=""):
    return f"/*---\n{header}\n---*/\n{body}"


def negative(phase, error_type, flags=""):
    return f"negative:\n  phase: {phase}\n  type: {error_type}\nflags: [{flags}]"


@pytest.fixture
def root(tmp_path):
    write(tmp_path / "suite", FILES)
    return tmp_path / "suite"


@pytest.mark.parametrize(
    ("header", "body", "failure"),
    [
        ("", "assert(true)", None),
        ("", "assert(false)", "Test262Error: not so"),
        ("", SLOPPY, "in strict mode only: Test262Error: not so"),
        ("flags: [noStrict]", SLOPPY, None),
        ("flags: [onlyStrict]", SLOPPY, "Test262Error: not so"),
        ("", "assert(!this.seen); this.seen = true", None),
        ("flags: [raw]", "assert", "ReferenceError: assert is not defined"),
        ("includes: [extra.js]", "assert(extra)", None),
        ("flags: [async]", "Promise.resolve().then($DONE)", None),
        ("flags: [async]", "$DONE(); $DONE('late')", "late"),
        ("flags: [async]", "", "$DONE was never called"),
        ("flags: [async]", "import('./good_FIXTURE.js').then(() => $DONE())", None),
        ("flags: [module]", "import one from './good_FIXTURE.js'; assert(one)", None),
        ("flags: [module]", "await 0; assert(false)", "Test262Error: not so"),
        (negative("parse", "SyntaxError"), "0++", None),
        (
            negative("parse", "SyntaxError"),
            "eval('0++')",
            "expected a SyntaxError in the parse phase, got no error",
        ),
        (negative("resolution", "SyntaxError", "module"), "import './bad_FIXTURE.js'", None),
        (
            negative("resolution", "SyntaxError", "module"),
            "throw new SyntaxError('x')",
            "expected a SyntaxError in the resolution phase, got SyntaxError: x",
        ),
        (negative("runtime", "TypeError"), "null.x", None),
        (
            negative("runtime", "TypeError"),
            "throw new Error('x')",
            "expected a TypeError in the runtime phase, got Error: x",
        ),
        ("", "assert($262.global === this && $262.createRealm().global.Array !== Array)", None),
        ("", "$262.evalScript('let a = 1'); assert(a); $262.gc()", None),
        ("", "var b = new ArrayBuffer(1); $262.detachArrayBuffer(b); assert(b.detached)", None),
    ],
)
def test_verdicts(root, header, body, failure):
    text = with_header(header, body)
    write(root, {"test/language/t.js": text})
    assert run_case(root, parse_case("language/t.js", text)) == failure


def test_a_python_exception_is_named_with_its_place(root, monkeypatch):
    monkeypatch.setattr("tools.test262.execution.evaluate_script", lambda *_: [][0])
    write(root, {"test/language/t.js": ""})
    failure = run_case(root, parse_case("language/t.js", ""))
    assert failure.startswith("Python IndexError: list index out of range (at ")
    assert "test_test262_runner.py:" in failure


def test_metadata_is_read_in_either_list_style():
    header = "info: |\n    flags: [raw]\nflags: [a, b] # why\nfeatures:\n  - Map\n  - Set.x\nid: 1"
    assert parse_case("t.js", with_header(header)) == Case(
        "t.js", ("a", "b"), (), ("Map", "Set.x"), None
    )


def test_the_target_set(root):
    for feature in ("Map", "legacy-regexp", "decorators", "Temporal"):
        write(root, {f"test/built-ins/{feature}.js": with_header(f"features: [{feature}]")})
    write(root, {"test/intl402/a.js": "", "test/staging/a.js": "", "test/annexB/a/b.js": ""})
    built_ins = [f"built-ins/{name}.js" for name in ("Map", "Temporal", "legacy-regexp")]
    paths = ["annexB/a/b.js", *built_ins, "intl402/a.js"]
    assert [case.path for case in find_cases(root)] == paths
    assert [case.path for case in find_cases(root, ["built-ins/M"])] == ["built-ins/Map.js"]


def test_a_crash_or_a_hang_loses_only_its_own_test():
    def run(case):
        while case.path == "spins":
            pass
        if case.path == "blocks":
            time.sleep(600)
        if case.path == "crashes":
            os.kill(os.getpid(), signal.SIGKILL)
        return

    def results(timeout, *paths):
        cases = [parse_case(path, "") for path in paths]
        return [result.failure for result in run_in_workers(cases, run, 1, timeout)]

    assert results(60, "a", "crashes", "b") == [None, "the worker crashed with SIGKILL", None]
    assert results(0.1, "blocks") == ["hung for 0.4 s"]
    # On a busy machine, the clock may get there first.
    assert results(0.1, "spins")[0] in ("timed out after 0.1 s of CPU time", "hung for 0.4 s")


def test_updating_the_list_keeps_its_reasons(tmp_path):
    file = tmp_path / "list.txt"
    file.write_text("# Header\n\n# First\nb.js\na.js\n\n# Second\nc.js\n")
    FailureList(file).update({"a.js", "d.js"}, {"c.js"})
    assert file.read_text() == "# Header\n\n# First\na.js\nb.js\n\n# Not explained yet.\nd.js\n"


@pytest.fixture
def run(root, tmp_path, monkeypatch, capsys):
    monkeypatch.setenv("TEST262", str(root))
    monkeypatch.setattr(runner, "EXPECTED_FAILURES", tmp_path / "expected.txt")
    monkeypatch.setattr(runner, "LAST_FAILURES", tmp_path / "last.txt")

    return lambda *arguments: (runner.main(list(arguments)), capsys.readouterr().out)


def test_the_sample_is_a_fixed_part_under_the_same_ratchet(root, run):
    def ran(*arguments):
        return set(re.findall(r"language/\d+\.js", run("--verbose", *arguments)[1]))

    write(root, {f"test/language/{number}.js": "assert(false)" for number in range(100)})
    sample = ran("--sample")
    assert 5 <= len(sample) <= 15 and run("--sample")[0] == 1
    assert (run("--update")[0], run("--sample")[0]) == (0, 0)
    write(root, {"test/language/00.js": ""} | {f"test/{path}": "" for path in sample})
    assert ran("--sample") == sample and run("--sample")[0] == 1


def test_the_ratchet_turns_both_ways(root, run):
    write(root, {"test/language/a/one.js": "", "test/language/ab/two.js": "assert(false)"})
    status, output = run()
    assert status == 1
    assert "FAIL language/ab/two.js: Test262Error: not so\n" in output
    assert ["total", "1", "1", "2", "50.00%"] in [line.split()[:5] for line in output.splitlines()]
    assert run("language/a")[0] == 0
    assert "one.js" not in run("--failed", "--verbose")[1]
    assert (run("--update")[0], run()[0]) == (0, 0)

    write(root, {"test/language/ab/two.js": ""})
    status, output = run()
    assert (status, output.splitlines()[0]) == (1, "FIXED language/ab/two.js")
    assert (run("--update")[0], run()[0]) == (0, 0)
    assert run("language/none")[0] == 2


def test_the_suite_is_fetched_at_the_pinned_commit(root, tmp_path):
    def git(*arguments):
        identity = ["-c", "user.name=Test", "-c", "user.email=test@example.org"]
        command = ["git", *identity, "-c", "commit.gpgsign=false", *arguments]
        return subprocess.check_output(command, cwd=root, text=True).strip()

    git("init", "--quiet")
    git("add", ".")
    git("commit", "--message=Pinned")
    pinned = git("rev-parse", "HEAD")
    git("rm", "harness/extra.js")
    git("commit", "--message=Later")

    clone = tmp_path / "cache" / "test262"
    with pytest.raises(SuiteError, match="git fetch"):
        CHECKOUT._replace(repository=str(tmp_path / "nowhere"), commit=pinned).ensure(clone)
    assert list(clone.parent.iterdir()) == []
    CHECKOUT._replace(repository=root.as_uri(), commit=pinned).ensure(clone)
    assert (clone / "harness/extra.js").exists()
    with pytest.raises(SuiteError, match=f"check out {pinned}"):
        CHECKOUT._replace(repository=root.as_uri(), commit=pinned).ensure(root)
