import gc
import io
import subprocess
import sys
import threading
import weakref
from concurrent.futures import ThreadPoolExecutor

import pytest

import shapeling
from shapeling import Context, JSError


def test_one_shot_eval_gives_plain_data():
    result = shapeling.eval("({ doubled: [1, 2, 3].map(x => x * 2) })")
    assert type(result) is dict
    assert type(result["doubled"]) is list
    assert result == {"doubled": [2, 4, 6]}


def test_one_shot_eval_waits_for_a_promise():
    assert shapeling.eval("(async () => [await 1])()") == [1]
    with pytest.raises(JSError, match="RangeError: no"):
        shapeling.eval("Promise.reject(new RangeError('no'))")


def test_a_context_keeps_its_globals_and_shares_nothing():
    first, second = Context(), Context()
    first.eval("var a = 1; let b = 2; Array.prototype.extra = 3")
    assert first.eval("a + b + [].extra") == 6
    assert second.eval("[typeof a, typeof b, typeof [].extra]") == ["undefined"] * 3


def test_call_finds_any_global_and_keeps_this():
    context = Context()
    context.eval(
        """
        function add(a, b) { return a + b }
        const shop = { till: { total: 5, plus(n) { return this.total + n } } };
        let strict = function () { "use strict"; return this === undefined };
        """
    )
    assert context.call("add", 1, 2) == 3
    assert context.call("shop.till.plus", 2) == 7
    assert context.call("strict") is True
    assert context.call("JSON.stringify", {"a": [1, None]}) == '{"a":[1,null]}'


@pytest.mark.parametrize(
    ("name", "error"),
    [
        ("missing", "ReferenceError: missing is not defined"),
        ("Math.PI", "TypeError: Math.PI is not a function"),
        ("Math.no.such", "TypeError: Cannot read properties of undefined (reading 'such')"),
        ("parseInt('1')", "ReferenceError: parseInt('1') is not defined"),
    ],
)
def test_call_says_what_is_wrong_with_a_name(name, error):
    with pytest.raises(JSError) as caught:
        Context().call(name)
    assert str(caught.value) == error


def test_globals_are_live():
    context = Context()
    context.eval("function read() { return typeof setting === 'undefined' ? 'unset' : setting }")
    for value in (1, "two"):
        context.globals["setting"] = value
        assert context.call("read") == value
    del context.globals["setting"]
    assert context.call("read") == "unset"
    assert list(context.globals) == ["read"]


def test_promise_jobs_run_before_a_call_returns_even_after_a_throw():
    context = Context()
    context.eval("var log = []; Promise.resolve().then(() => log.push(1))")
    with pytest.raises(JSError):
        context.eval("Promise.resolve().then(() => log.push(2)); throw 0")
    assert context.eval("log.join()") == "1,2"


def test_promise_jobs_do_not_run_in_the_middle_of_a_script():
    context = Context()
    context.globals["reenter"] = lambda: context.eval("log.push('inner')")
    context.eval("var log = []; Promise.resolve().then(() => log.push('job')); reenter()")
    assert context.eval("log") == ["inner", "job"]


def test_run_file_reads_utf8_with_a_bom_and_a_hashbang(tmp_path):
    path = tmp_path / "script.js"
    path.write_bytes("\ufeff#!/usr/bin/env node\r\n['é😀', '😀'.length]\r\n".encode())
    assert Context().run_file(path) == ["é😀", 2]


def test_run_file_refuses_what_it_cannot_read(tmp_path):
    path = tmp_path / "latin.js"
    with pytest.raises(FileNotFoundError):
        Context().run_file(path)
    path.write_bytes(b"1;\n'caf\xe9'")
    with pytest.raises(UnicodeError, match=r"latin.js is not UTF-8 text \(byte 0xe9 on line 2\)"):
        Context().run_file(path)


def test_source_must_be_text():
    with pytest.raises(TypeError, match="source must be a str, not bytes"):
        shapeling.eval(b"1")


def test_a_closed_context_refuses_scripts_but_its_handles_last():
    with Context() as context:
        point = context.eval("({ x: 1 })")
    with pytest.raises(ValueError, match="closed"):
        context.eval("1")
    assert point["x"] == 1


def test_a_dropped_context_is_freed():
    class Marker:
        def __call__(self):
            return 1

    marker = Marker()
    with Context() as context:
        context.globals["marker"] = marker
        context.eval("class A { m() { return [marker(), 'a'.at(0), new Map()] } }; new A().m()")
    alive = weakref.ref(marker)
    del marker
    gc.collect()
    assert alive() is None


def test_console_prints_to_the_current_streams(capsys):
    shapeling.eval("console.log('a', [1], '😀\\ud800'); console.error('b')")
    assert capsys.readouterr() == ("a [ 1 ] 😀\ufffd\n", "b\n")


def test_console_escapes_what_a_stream_cannot_encode(monkeypatch):
    stream = io.TextIOWrapper(io.BytesIO(), encoding="ascii", newline="")
    monkeypatch.setattr(sys, "stdout", stream)
    shapeling.eval("console.log('é')")
    assert stream.buffer.getvalue() == b"\\xe9\n"


def test_threads_take_turns():
    context = Context()
    context.eval(
        "var n = 0; function bump() { var m = n; for (var i = 0; i < 9e3; i++); n = m + 1 }"
    )
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda _: context.call("bump"), range(200)))
    assert context.eval("n") == 200


def test_the_interpreter_is_left_as_it_was_found():
    def settings():
        return sys.getrecursionlimit(), gc.get_threshold(), threading.active_count()

    before = settings()
    with pytest.raises(JSError, match="RangeError: Maximum call stack size exceeded"):
        shapeling.eval("(function f() { f() })()")
    assert settings() == before


def test_importing_the_package_does_not_import_the_engine():
    code = "import sys, shapeling; print([m for m in sys.modules if m.startswith('shapeling.')])"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "[]\n"


def test_every_public_name_is_there():
    assert {*shapeling.__all__, "eval"} <= set(dir(shapeling))
    assert all(getattr(shapeling, name) is not None for name in shapeling.__all__)
    assert not hasattr(shapeling, "missing")


def test_modules_load_from_the_root(tmp_path):
    (tmp_path / "half.js").write_text("exports.half = n => n / 2")
    (tmp_path / "main.mjs").write_text(
        "import { half } from './half.js';"
        "export const answer = globalThis.ran = await new Promise(r => setTimeout(r, 1, half(84)))"
    )
    (tmp_path / "bad.mjs").write_text("\nexport 1")
    context = Context(module_root=tmp_path)
    assert context.require("./half")["half"](8) == 4
    assert dict(context.import_module("./main.mjs")) == {"answer": 42}
    with pytest.raises(shapeling.JSSyntaxError) as caught:
        context.import_module("./bad.mjs")
    assert (caught.value.line, caught.value.column) == (2, 8)
    context = Context(module_root=tmp_path)
    context.run_module(tmp_path / "main.mjs")
    assert context.globals["ran"] == 42
    with pytest.raises(JSError, match="module_root"):
        Context().require(str(tmp_path / "half.js"))


def test_the_loader_is_a_callback():
    context = Context(loader={"greet": "export default '😀'"}.__getitem__)
    assert context.import_module("greet")["default"] == "😀"
    with pytest.raises(JSError) as caught:
        context.import_module("other")
    assert type(caught.value.__cause__) is KeyError


def test_host_globals_can_be_left_out():
    source = "[typeof console, typeof setTimeout, typeof URL]"
    assert Context().eval(source) == ["object", "function", "function"]
    assert Context(host_globals=False).eval(source) == ["undefined"] * 3


def test_run_pending_takes_a_limit():
    context = shapeling.Context()
    context.eval("setTimeout(() => { for (;;); })")
    with pytest.raises(shapeling.TimeLimitError):
        while context.run_pending(time_limit=0.05) is not None:
            pass


def test_a_symbol_is_a_token_that_goes_back():
    context = shapeling.Context()
    token = context.eval("Symbol.iterator")
    assert isinstance(token, shapeling.Symbol)
    assert context.eval("each => each === Symbol.iterator")(token) is True
