import ast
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
