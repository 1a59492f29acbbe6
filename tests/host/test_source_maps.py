import base64
import json
import os
import pickle
import subprocess
import sys

import pytest

import shapeling

GENERATED = 'function t(){throw new Error("no")}t();'
ORIGINAL = '// Types\nfunction check(): never {\n  throw new Error("no");\n}\ncheck();\n'
# `function`, its name, `throw`, `new`, and the call.
MAP = {
    "version": 3,
    "sources": ["../src/check.ts"],
    "names": ["check"],
    "mappings": "AACA,SAASA,IACP,MAAM,gBAERA",
}


@pytest.fixture
def bundle(tmp_path):
    for folder in ("dist", "src"):
        (tmp_path / folder).mkdir()
    (tmp_path / "src/check.ts").write_text(ORIGINAL)
    (tmp_path / "dist/a.js.map").write_text(json.dumps(MAP))
    (tmp_path / "dist/a.js").write_text(f"{GENERATED}\n//# sourceMappingURL=a.js.map\n")
    return tmp_path / "dist/a.js"


def thrown(run, *arguments, **options):
    with pytest.raises(shapeling.JSError) as caught:
        run(*arguments, **options)
    return caught.value


def command(bundle, *arguments):
    line = [sys.executable, "-m", "shapeling", *arguments, "dist/a.js"]
    return subprocess.run(line, cwd=bundle.parents[1], capture_output=True, encoding="utf-8")


def test_a_stack_has_the_original_names_and_places(bundle):
    original = bundle.parents[1] / "src/check.ts"
    error = thrown(shapeling.Context(source_maps=True).run_file, bundle)
    assert error.stack == f"Error: no\n    at check ({original}:3:9)\n    at {original}:5:1"
    assert (error.filename, error.line, error.column) == (str(original), 3, 9)
    assert f"at t ({bundle}:1:20)" in thrown(shapeling.Context().run_file, bundle).stack


@pytest.mark.parametrize("suffix", [".cjs", ".mjs"])
def test_a_module_is_followed_too(bundle, suffix):
    context = shapeling.Context(source_maps=True, module_root=bundle.parent)
    assert (
        "check.ts:3:9)"
        in thrown(context.run_module, bundle.rename(bundle.with_suffix(suffix))).stack
    )


def test_an_inline_map_needs_no_file():
    encoded = base64.b64encode(json.dumps(MAP).encode()).decode()
    text = f"{GENERATED}\n//# sourceMappingURL=data:application/json;charset=utf-8;base64,{encoded}"
    function = pickle.loads(pickle.dumps(shapeling.Function("1", setup=text, source_maps=True)))
    assert "at check (../src/check.ts:3:9)" in thrown(function).stack


def test_files_as_people_save_them(bundle):
    clean = command(bundle, "run", "--enable-source-maps").stderr
    assert 'check.ts:3:9\n  throw new Error("no");\n        ^' in clean
    for path in (bundle, bundle.with_suffix(".js.map"), bundle.parents[1] / "src/check.ts"):
        path.write_bytes(b"\xef\xbb\xbf" + path.read_bytes().replace(b"\n", b"\r\n"))
    assert command(bundle, "run", "--enable-source-maps").stderr == clean


@pytest.mark.parametrize(
    ("damage", "problem"),
    [
        (lambda path: path.unlink(), "there is no such file"),
        (lambda path: (path.unlink(), os.mkfifo(path)), "there is no such file"),
        (lambda path: path.write_text(json.dumps(MAP)[:30]), "it is not valid JSON"),
        (lambda path: path.write_text("[" * 100_000), "it is not valid JSON"),
        (lambda path: path.write_text(json.dumps(MAP | {"mappings": "?"})), "not Base64 VLQ"),
        (lambda path: os.truncate(path, 300 * 2**20), "it is larger than 256 MB"),
    ],
)
def test_a_bad_map_gives_one_warning_and_the_generated_places(bundle, caplog, damage, problem):
    damage(bundle.with_suffix(".js.map"))
    context = shapeling.Context(source_maps=True)
    for _ in range(2):
        assert f"at t ({bundle}:1:20)" in thrown(context.run_file, bundle).stack
    (warning,) = caplog.messages
    assert str(bundle) in warning and problem in warning


def test_explain_and_the_stack_share_their_one_warning(bundle):
    bundle.write_text(f"for (const o of [{{}}, []]) o.x;{bundle.read_text()}")
    bundle.with_suffix(".js.map").unlink()
    result = command(bundle, "explain", "--enable-source-maps")
    assert result.stderr.count("shapeling: warning: cannot use the source map") == 1
    assert "1. dist/a.js:1:29  load of o.x" in result.stdout


def test_a_script_cannot_have_a_map_read_that_it_could_not_read(bundle, caplog):
    text = f"{GENERATED}\n//# sourceMappingURL={bundle.with_suffix('.js.map').as_uri()}"
    context = shapeling.Context(source_maps=True, node=True)
    by_script = "(text, filename) => require('vm').runInThisContext(text, { filename })"
    context._define_require()
    assert "check.ts" not in thrown(context.eval, text).stack
    assert "check.ts" not in thrown(context.eval(by_script), bundle.read_text(), str(bundle)).stack
    assert all("not in a folder that this context may read" in each for each in caplog.messages)
    granted = shapeling.Context(source_maps=True, allow_read=[bundle.parent])
    assert "check.ts" in thrown(granted.eval, text).stack


def test_a_map_cannot_put_any_file_into_a_report(bundle):
    (bundle.parent / "secret").write_text("hunter2 " * 10 + "\n" * 9)
    (bundle.parent / "link.ts").symlink_to("secret")
    bundle.write_text("for (const o of [{}, []]) o.x;\n//# sourceMappingURL=a.js.map")
    for name in ("secret", "link.ts"):
        bundle.with_suffix(".js.map").write_text(
            json.dumps(MAP | {"sources": [name], "mappings": "AAAA"})
        )
        result = command(bundle, "explain", "--html", "a.html")
        assert f"1. dist/{name}:1:1" in result.stdout and "o.x;" in result.stdout
        assert "hunter2" not in result.stdout + (bundle.parents[1] / "a.html").read_text()


@pytest.mark.parametrize(("padding", "place"), [(0, "check.ts:3:"), (2**20, "a.js:1:")])
def test_the_stack_of_a_stop_gets_only_a_small_map(bundle, caplog, padding, place):
    bundle.write_text(bundle.read_text().replace('throw new Error("no")', "for (;;) {}".ljust(21)))
    bundle.with_suffix(".js.map").write_text(json.dumps(MAP) + " " * padding)
    with pytest.raises(shapeling.TimeLimitError) as caught:
        shapeling.Context(source_maps=True, time_limit=0.5).run_file(bundle)
    assert place in caught.value.stack.splitlines()[1]
    assert caplog.messages == []
