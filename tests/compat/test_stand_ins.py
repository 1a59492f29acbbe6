import ast
import json
import pickle
import subprocess
import sys
from importlib import import_module
from pathlib import Path

import pytest

import shapeling
import shapeling.compat

pytest.register_assert_rewrite("tests.compat.calls")
from tests.compat import calls  # noqa: E402

NAMES = ("js2py", "execjs", "dukpy", "quickjs", "py_mini_racer")


def stand_in(name):
    return pytest.fixture(name=name)(lambda: import_module(f"shapeling.compat.{name}"))


js2py, execjs, dukpy, quickjs, py_mini_racer = map(stand_in, NAMES)


class TestJs2Py(calls.Js2PyCalls):
    def test_modern_syntax_and_lexical_globals(self, js2py):
        scope = js2py.EvalJs()
        scope.execute("const sizes = Uint8Array.of(1, 2), $double = x => 2 * x")
        assert (scope.sizes.to_list(), scope["$double"](2)) == ([1, 2], 4)

    def test_other_python_objects_are_refused(self, js2py):
        with pytest.raises(TypeError, match="cannot pass a Python complex"):
            js2py.EvalJs({"number": 1j})

    def test_other_callables_get_python_values(self, js2py):
        got = []
        js2py.EvalJs({"take": got.append}).execute("take(true); take(undefined); take('a')")
        assert list(map(type, got)) == [bool, type(None), str]

    def test_a_primitive_argument_is_also_pythons_own(self, js2py):
        def describe(name, count, missing):
            copies = pickle.loads(pickle.dumps([name, count, missing]))
            assert list(map(type, copies)) == [str, int, type(None)]
            return f"{name.upper()} {'*' * count} {count + 1} {json.dumps({name: count})}"

        assert js2py.EvalJs({"f": describe}).eval("f('tea', 2)") == 'TEA ** 3 {"tea": 2}'

    @pytest.mark.parametrize("source", calls.REFERENCES)
    def test_no_handle_gets_out(self, js2py, source):
        got = []
        scope = js2py.EvalJs({"take": lambda value: got.append(value.to_python())})
        got += [scope.eval(f"var value = {source}; take(value); value"), scope.eval("[value]")[0]]
        assert [type(each) for each in got] == [js2py.base.JsObjectWrapper] * 3
        assert all(map(scope.eval("other => other === value"), got))
        assert got[0].constructor is not None and repr(got[0])

    def test_require_reads_under_the_working_directory(self, js2py, tmp_path, monkeypatch):
        (tmp_path / "app/node_modules").mkdir(parents=True)
        (tmp_path / "app/node_modules/tea.js").write_text("exports.at = require('path').join")
        (tmp_path / "outside.js").write_text("")
        monkeypatch.chdir(tmp_path / "app")
        scope = js2py.EvalJs(enable_require=True)
        assert scope.eval("require('tea').at('a', 'b')") == js2py.require("tea").at("a", "b")
        with pytest.raises(js2py.PyJsException, match="leads outside the module root"):
            scope.eval("require('../outside.js')")


class TestExecJS(calls.ExecJSCalls):
    def test_require_stays_inside_cwd(self, execjs, tmp_path):
        (tmp_path / "app").mkdir()
        (tmp_path / "outside.js").write_text("module.exports = 1")
        assert execjs.eval("require('./outside.js')", cwd=tmp_path) == 1
        with pytest.raises(execjs.ProgramError, match=r"outside\.js"):
            execjs.eval("require('../outside.js')", cwd=tmp_path / "app")


class TestDukpy(calls.DukpyCalls):
    def test_the_environment_stays_hidden(self, dukpy):
        assert dukpy.evaljs("process.env") == {}

    @pytest.mark.parametrize("name", ["../outside", "link", "secret.txt", "{root}/outside.js"])
    def test_require_reads_only_modules_in_its_folders(self, dukpy, tmp_path, monkeypatch, name):
        (tmp_path / "lib").mkdir()
        (tmp_path / "lib/secret.txt").write_text("1")
        (tmp_path / "outside.js").write_text("")
        (tmp_path / "lib/link.js").symlink_to(tmp_path / "outside.js")
        monkeypatch.chdir(tmp_path)
        interpreter = dukpy.JSInterpreter()
        interpreter.loader.register_path("lib")
        for each in (name.format(root=tmp_path), "outside"):
            with pytest.raises(dukpy.JSRuntimeError, match=r"cannot find module.*register_path"):
                interpreter.evaljs("require(dukpy.name)", name=each)

    def test_a_module_may_have_a_byte_order_mark(self, dukpy, tmp_path):
        (tmp_path / "tea").mkdir()
        (tmp_path / "tea/package.json").write_text('{ "main": "a.js" }\r\n', encoding="utf-8-sig")
        (tmp_path / "tea/a.js").write_bytes(b"\xef\xbb\xbfmodule.exports = `a\r\nb`\r\n")
        interpreter = dukpy.JSInterpreter()
        interpreter.loader.register_path(tmp_path)
        assert interpreter.evaljs("require('tea')") == "a\nb"

    def test_a_damaged_package_is_named(self, dukpy, tmp_path):
        (tmp_path / "tea").mkdir()
        (tmp_path / "tea/package.json").write_text("{ main: 1 }")
        interpreter = dukpy.JSInterpreter()
        interpreter.loader.register_path(tmp_path)
        with pytest.raises(dukpy.JSRuntimeError, match=r"package\.json of tea: .* column 3"):
            interpreter.evaljs("require('tea')")


class TestQuickJS(calls.QuickJSCalls):
    def test_callables_work_under_a_time_limit(self, quickjs):
        context = quickjs.Context()
        context.set_time_limit(60)
        context.add_callable("one", lambda: 1)
        assert context.eval("one()") == 1


class TestMiniRacer(calls.MiniRacerCalls):
    def test_the_module_of_older_releases(self):
        from shapeling.compat.py_mini_racer import py_mini_racer

        assert py_mini_racer.MiniRacer().call("Math.max", 1, 2) == 2

    def test_no_handle_gets_out_through_a_slice_or_a_callable(self, py_mini_racer, racer):
        assert type(racer.eval("[{}, {}]")[1:][0]) is py_mini_racer.JSMappedObject
        assert racer.eval("o => o.f([])")({"f": lambda value: type(value).__module__}).startswith(
            py_mini_racer.__name__
        )
        forged = racer.eval("new (class { #a; get [Symbol.toStringTag]() { return 'Date' } })")
        assert type(forged) is py_mini_racer.JSMappedObject

    def test_an_object_belongs_to_one_context(self, py_mini_racer, racer):
        with pytest.raises(py_mini_racer.JSValueError, match="another context"):
            racer.eval("x => x")(py_mini_racer.MiniRacer().eval("[]"))

    def test_a_promises_timeout_stops_a_runaway_timer(self, py_mini_racer, racer):
        promise = racer.eval("new Promise(() => setTimeout(() => { for (;;); }))")
        with pytest.raises(py_mini_racer.JSTimeoutException):
            promise.get(timeout=0.5)

    @pytest.mark.parametrize(
        "source",
        [
            "new (class { #a; get [Symbol.toStringTag]() { for (;;); } })",
            "new (class { get [Symbol.toStringTag]() { return 'Date' } toJSON() { for (;;); } })",
            "new (class extends Uint8Array { get buffer() { for (;;); } })",
        ],
    )
    def test_a_timeout_covers_the_getters_of_a_result(self, py_mini_racer, racer, source):
        with pytest.raises(py_mini_racer.JSTimeoutException):
            racer.eval(source, timeout=200)
        with pytest.raises(py_mini_racer.JSTimeoutException):
            racer.eval(f"() => {source}")(timeout_sec=0.2)

    def test_undefined_pickles_as_itself(self, py_mini_racer):
        assert pickle.loads(pickle.dumps(py_mini_racer.JSUndefined)) is py_mini_racer.JSUndefined

    def test_a_timeout_pickles(self, py_mini_racer, racer):
        with pytest.raises(py_mini_racer.JSTimeoutException) as caught:
            racer.eval("for (;;);", timeout=10)
        copy = pickle.loads(pickle.dumps(caught.value))
        assert (type(copy), copy.args) == (caught.type, caught.value.args)


def test_install_registers_the_original_names():
    script = """if True:
        import sys
        import shapeling.compat

        shapeling.compat.install("quickjs")
        assert "quickjs" in sys.modules and "dukpy" not in sys.modules
        shapeling.compat.install()
        assert "shapeling.runtime" not in sys.modules

        import dukpy, execjs, js2py, quickjs
        from dukpy.evaljs import JSInterpreter
        from execjs._exceptions import ProgramError
        from execjs.runtime_names import Node
        from js2py.base import JsObjectWrapper
        from js2py.internals.simplex import JsException
        from py_mini_racer import py_mini_racer
        from py_mini_racer.py_mini_racer import MiniRacer

        assert isinstance(js2py.eval_js("[]"), JsObjectWrapper)
        assert JsException is js2py.PyJsException and MiniRacer is py_mini_racer.MiniRacer
        print(*(each.__name__ for each in (js2py, execjs, dukpy, quickjs, py_mini_racer)))
    """
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert done.stderr == ""
    names = [*NAMES[:-1], "py_mini_racer.py_mini_racer"]
    assert done.stdout.split() == [f"shapeling.compat.{name}" for name in names]


def test_install_refuses_an_unknown_name():
    with pytest.raises(ValueError, match="no stand-in for 'pyv8': choose from dukpy, execjs"):
        shapeling.compat.install("pyv8")


def test_the_stand_ins_use_only_the_public_api():
    used = set()
    for path in Path(shapeling.compat.__file__).parent.rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_bytes())):
            match node:
                case ast.Attribute(ast.Name("shapeling"), name):
                    used.add(name)
                case ast.ImportFrom(module=str(name)) | ast.alias(name):
                    assert not name.startswith("shapeling."), path
    assert "Context" in used
    assert used <= set(shapeling.__all__)
