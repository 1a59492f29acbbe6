import os
import stat
import zlib

import pytest

import shapeling
from shapeling.compiler import translating, trees
from shapeling.compiler.cache import disk_cache
from shapeling.compiler.cache.code_cache import code_cache, eval_cache
from shapeling.runtime.interpreter.activations import Activation
from shapeling.syntax.parse import PARSERS

LIBRARY = (
    """
const scale = 3;
class Point { #x = 2; get x() { return this.#x * scale } }
function sum(n) { let total = 0; for (let i = 0; i < n; i++) total += i % 7; return total }
function peek(name) { const secret = 5; return eval(name) }
function fail() { throw new Error("here") }
var ready = sum(3);
"""
    + "// padding\n" * 400
)
USE = "[ready, new Point().x, sum(5000), peek('secret + scale'), String(fail).length].join()"
RESULT = "3,6,14995,8,43"
posix_only = pytest.mark.skipif(os.name != "posix", reason="needs file modes")


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    code_cache.clear()
    monkeypatch.setenv("SHAPELING_CACHE_DIR", str(tmp_path / "cache"))
    yield tmp_path / "cache"
    code_cache.clear()


@pytest.fixture
def work(monkeypatch):
    """What has been parsed whole, turned into bytecode, or compiled."""
    log = []
    parse, build, compile_function = PARSERS["script"], trees.build, translating.compile_function
    monkeypatch.setitem(PARSERS, "script", lambda *a: log.append(a[0].text) or parse(*a))

    def build_and_log(node, source, name):
        if source.filename != "<anonymous>":  # Eval code is not kept on disk.
            log.append(f"bytecode of {name}")
        return build(node, source, name)

    def compile_and_log(text):
        if not text.startswith("def eval("):
            log.append(text)
        return compile_function(text)

    monkeypatch.setattr(trees, "build", build_and_log)
    monkeypatch.setattr(translating, "compile_function", compile_and_log)
    return log


def load(text=LIBRARY, filename="library.js"):
    context = shapeling.Context()
    context.eval(text, filename=filename)
    return context


def test_contexts_share_code_and_nothing_else(work):
    first = load()
    assert first.eval(USE) == RESULT
    first.eval("ready = 0; Point.prototype.y = 1")
    work.clear()
    second = load()
    assert second.eval(USE) == RESULT
    assert work == []
    assert second.eval("new Point().y") is None


def test_dynamic_functions_share_code_and_nothing_else(monkeypatch):
    made = 'Function("a", "let n = 0; return () => n += a")'
    assert shapeling.eval(f"const f = {made}(2); f(), f()") == 4
    built, build = [], trees.build
    monkeypatch.setattr(trees, "build", lambda *a: built.append(a[1].text) or build(*a))
    assert shapeling.eval(f"const f = {made}(5); f()") == 5
    assert built == [f"const f = {made}(5); f()"]


def test_eval_code_is_cached_by_where_it_stands():
    text = "function f(a) { return eval('a') } function g(b, a) { return eval('a') }"
    assert shapeling.eval(f"{text}; [f(1), g(2, 3), f(4), g(5, 6)]") == [1, 3, 4, 6]


def test_a_function_of_cached_eval_code_still_sees_dead_zones():
    text = """
        function f(calls) {
          const g = eval(" ".repeat(500) + "() => late");
          if (calls) try { return g() } catch (error) { return error.name }
          let late;
        }
        f(false), f(true)"""
    assert shapeling.eval(text) == "ReferenceError"


def test_a_later_process_does_no_work(work):
    assert load().eval(USE + " " * 5000) == RESULT
    code_cache.clear()
    work.clear()
    assert load().eval(USE + " " * 5000) == RESULT
    assert work == []


def test_code_that_never_ran_is_compiled_without_parsing_the_rest(work):
    load()
    code_cache.clear()
    work.clear()
    assert load().eval(USE) == RESULT
    assert LIBRARY not in work


def test_a_loop_at_the_top_level_that_only_later_runs_long():
    text = "var total = 0; for (let i = 0; i < limit; i++) total += i; total" + " " * 5000
    assert load("var limit = 3").eval(text) == 3
    code_cache.clear()
    assert load("var limit = 3000").eval(text) == 4498500


def test_positions_name_the_file_of_this_load():
    with pytest.raises(shapeling.JSError):
        load().call("fail")
    code_cache.clear()
    with pytest.raises(shapeling.JSError) as caught:
        load(filename="other.js").call("fail")
    assert "at fail (other.js:6:25)" in caught.value.stack


def test_the_key_covers_source_options_and_engine(monkeypatch):
    files = [disk_cache.file_for(*key) for key in [("a", 1), ("b", 1), ("a", 2), ("\ud800", 1)]]
    monkeypatch.setattr(shapeling, "__version__", "0")
    monkeypatch.setattr(disk_cache, "_engine_identity", disk_cache._engine_identity.__wrapped__)
    files.append(disk_cache.file_for("a", 1))
    assert len({file.path for file in files}) == len({file.key for file in files}) == 5


def test_the_engine_is_known_by_the_text_of_its_files(tmp_path, monkeypatch):
    identity, source = disk_cache._engine_identity.__wrapped__, tmp_path / "syntax" / "b" / "c.py"
    monkeypatch.setattr(shapeling, "__path__", [str(tmp_path)])
    for each in (folders := disk_cache._SCRIPT_FOLDERS):
        (tmp_path / each / "b").mkdir(parents=True)
    source.write_text("x = 1")
    before = identity(folders)
    os.utime(source, (0, 0))
    assert identity(folders) == before
    source.write_text("x = 2")
    os.utime(source, (0, 0))
    assert identity(folders) != before


@pytest.mark.parametrize("way", ["script", "module", "commonjs"])
def test_a_file_shows_nothing_of_its_source(folder, way):
    text = LIBRARY + "var secret_name = 'secret text'"
    context = shapeling.Context(loader=lambda name: text)
    if way == "script":
        context.eval(text, filename="secret.js")
    else:
        context.import_module("secret.mjs") if way == "module" else context.require("secret.cjs")
    code_cache.clear()
    [path] = folder.iterdir()
    content = path.read_bytes()
    assert b"secret" not in content
    assert len(zlib.compress(content)) > len(content)  # As only noise is.


def test_a_file_opens_only_with_its_own_key():
    mine, other = (disk_cache.file_for(text, None) for text in "ab")
    sealed = disk_cache.seal(b"payload", mine.key)
    assert disk_cache.unseal(sealed, mine.key) == b"payload"
    assert disk_cache.unseal(sealed, other.key) is None
    assert disk_cache.seal(b"payload", mine.key) != sealed
    assert mine.key.hex()[:8] not in mine.path


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: b"",
        lambda data: data[: len(data) // 2],
        lambda data: data[:-20] + bytes([data[-20] ^ 1]) + data[-19:],
        lambda data: b"\0" * len(data),
    ],
)
def test_a_damaged_file_is_replaced(folder, work, damage):
    load()
    code_cache.clear()
    [path] = folder.iterdir()
    path.write_bytes(damage(path.read_bytes()))
    work.clear()
    assert load().eval(USE) == RESULT
    assert LIBRARY in work
    code_cache.clear()
    work.clear()
    load()
    assert work == []


def test_a_folder_that_cannot_be_made(folder):
    folder.write_text("a file is in the way")
    assert load().eval(USE) == RESULT


@posix_only
def test_files_are_private(folder):
    load()
    [path] = folder.iterdir()
    assert (stat.S_IMODE(folder.stat().st_mode), stat.S_IMODE(path.stat().st_mode)) == (
        0o700,
        0o600,
    )


@posix_only
def test_a_folder_that_others_can_write_is_not_read(folder, work):
    load()
    code_cache.clear()
    folder.chmod(0o777)
    work.clear()
    load()
    assert LIBRARY in work


def test_the_folder_is_bounded_and_other_files_are_left(folder, monkeypatch):
    load()
    [first] = folder.iterdir()
    os.utime(first, (0, 0))
    (folder / "notes.txt").write_text("mine")
    monkeypatch.setattr(disk_cache, "MAX_TOTAL_SIZE", max(first.stat().st_size, 4096) * 3 // 2)
    load(LIBRARY + "// changed")
    assert not first.exists()
    assert sorted(path.suffix for path in folder.iterdir()) == [".jscode", ".txt"]


def test_memory_is_bounded(monkeypatch, work):
    monkeypatch.setattr(code_cache, "max_scripts", 2)
    for text in ("1", "2", "1", "3", "1", "2"):
        assert shapeling.eval(text) == int(text)
    assert [each for each in work if each.isdigit()] == ["1", "2", "3", "2"]


def test_nothing_is_written_for_snippets_or_when_turned_off(folder, monkeypatch):
    shapeling.eval("1 + 1")
    shapeling.Context(cache=False).eval(LIBRARY)
    monkeypatch.setenv("SHAPELING_NO_DISK_CACHE", "1")
    load()
    code_cache.clear()
    assert not folder.exists()


HOT = "let total = 0; for (let i = 0; i < 5000; i++) total += i % 7;"


@pytest.mark.parametrize("text", [HOT + "total", f"Function('{HOT} return total')()"])
def test_a_snippet_that_gets_hot_is_not_compiled_again(work, text):
    for is_first in (True, False):
        work.clear()
        assert shapeling.eval(text) == 14995
        assert any(each.startswith("def loop(") for each in work) == is_first
        code_cache.clear()
        eval_cache.clear()


# The rest is never run. It keeps the function in the interpreter, which hands over only its loop.
COUNT = (
    "function count(start, last) { let total = start;"
    "  for (let i = 0; i < 2000; i++) { last = i & 1; total += last }"
    f" if (count) return total; {'count.x++;' * 500} }}"
)


@pytest.mark.parametrize(
    ("calls", "compilations"),
    [
        ([(1, 1), (2, -1), (3, 0.5), (4, "a")], 1),  # The loop assigns `last` before it reads it.
        ([(-5000, 0), (1, 0), (-2000, 0)], 1),
        ([(1, 0), (0.5, 0), (1, 0), (0.5, 0)], 2),
        ([(1, 0), (-5000, 0), (0.5, 0), (2**52, 0), (None, 0), (1, 0), (0.5, 0)], 4),
    ],
)
def test_a_loop_is_compiled_again_only_for_types_that_it_does_not_admit(work, calls, compilations):
    for is_first in (True, False):
        work.clear()
        context = load(COUNT)
        for start, last in calls:
            assert context.call("count", start, last) == (start or 0) + 1000
        assert sum(each.startswith("def loop(") for each in work) == compilations * is_first
        code_cache.clear()


def test_a_later_process_starts_a_hot_function_in_its_compiled_code(monkeypatch):
    assert load().eval("for (var i = 0; i < 500; i++) sum(2); sum(3)") == 3
    code_cache.clear()
    context, interpreted, start = load(), [], Activation.__init__
    monkeypatch.setattr(Activation, "__init__", lambda *a: interpreted.append(a[1]) or start(*a))
    assert context.call("sum", 3) == 3
    assert interpreted == []


def test_writing_seldom_looks_at_the_other_files(folder, monkeypatch):
    trims = []
    monkeypatch.setattr(disk_cache, "trim", trims.append)
    for number in range(40):
        shapeling.eval(f"{number}" + " " * 5000)
    assert len([*folder.iterdir()]) == 40
    assert len(trims) < 6
