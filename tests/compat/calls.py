"""Calls to the packages that have stand-ins, each with the answer that the real package gives.

The tests beside this file run them on the stand-ins, and the integration tests on the real ones.
"""

import asyncio
import base64
import io
import json
import logging
import pickle
from datetime import UTC, datetime
from importlib import import_module

import pytest


class Js2PyCalls:
    def test_eval_js_gives_python_values(self, js2py):
        assert js2py.eval_js("var a = 6; a * 7") == 42
        assert js2py.eval_js("'é' + 1.5") == "é1.5"
        assert js2py.eval_js("undefined") is js2py.eval_js("null") is None
        assert js2py.eval_js("(+(+!+[]+[+!+[]]+(!![]+[])[!+[]+!+[]+!+[]]+[+!+[]])+[])") == "110"

    @pytest.mark.parametrize(
        "source",
        [
            "function add(a, b) { return a + b }",
            "// Adds.\nfunction add(a, b) { function inner() {} return a + b };\n",
            "function (a, b) { return a + b }",
            "(function (a, b) { return a + b })",
            "function id(a) { return a }\nfunction add(a, b) { return id(a) + b }",
            "function add(a, b) { return a + b }\nadd",
        ],
    )
    def test_a_functions_source_gives_the_callable(self, js2py, source):
        add = js2py.eval_js(source)
        assert (add(1, 2), add("1", 2, 3)) == (3, "12")

    def test_a_call_after_the_function_gives_its_result(self, js2py):
        assert js2py.eval_js("function f() { return 2 }\nf()") == 2
        assert js2py.eval_js("function f() {}\nf()") is None

    def test_globals_are_attributes_and_items(self, js2py):
        scope = js2py.EvalJs({"base": 30, "nothing": None, "big": 2**60})
        assert scope.execute("var total = base + 1; function square(x) { return x * x }") is None
        assert (scope.total, scope["total"], scope.square(9)) == (31, 31, 81)
        scope.extra = {"list": [1, (2, 3)]}
        scope["more"] = 4
        assert scope.eval("extra.list[1][0] + more") == 6
        assert scope.eval("typeof nothing + typeof big") == "undefinednumber"
        with pytest.raises(js2py.PyJsException, match="ReferenceError: absent is not defined"):
            scope.absent  # noqa: B018

    def test_python_functions(self, js2py):
        js2py.disable_pyimport()
        scope = js2py.EvalJs(
            {
                "atob": lambda text: base64.b64decode(f"{text}").decode(),
                "pair": lambda value: [value, {"a": 1}],
                "fail": lambda: 1 / 0,
            }
        )
        assert scope.eval("atob('aGk=') + JSON.stringify(['x'].map(pair))") == 'hi[["x",{"a":1}]]'
        with pytest.raises(ZeroDivisionError):
            scope.eval("fail()")

    def test_pyimport_is_refused(self, js2py):
        js2py.disable_pyimport()
        with pytest.raises(js2py.PyJsException, match="SyntaxError"):
            js2py.eval_js("pyimport math")

    def test_objects_are_live(self, js2py):
        scope = js2py.EvalJs()
        counter = scope.eval("var c = { n: 1, step: function () { return ++this.n } }; c")
        assert isinstance(counter, js2py.base.JsObjectWrapper)
        counter.n = 10
        assert (counter.step(), counter["n"], counter.absent) == (11, 11, None)
        assert scope.eval("(function (o) { return o === c })")(counter) is True
        assert scope.eval("(function Point(x) { this.x = x })").new(3).x == 3

    def test_to_dict_and_to_list_go_all_the_way_down(self, js2py):
        value = js2py.eval_js("({ a: [1, { b: [null, undefined] }], 2: 'two' })")
        assert value.to_dict() == {"a": [1, {"b": [None, None]}], "2": "two"}
        assert value.a.to_list() == list(value.a) == [1, {"b": [None, None]}]
        assert (len(value.a), value.a[0], sorted(value)) == (2, 1, ["2", "a"])
        assert repr(value.a) == "[1, {'b': [None, None]}]"
        assert js2py.eval_js("({ f: function () { return 1 } })").to_dict()["f"]() == 1
        loop = js2py.eval_js("var a = {}; a.a = a; a").to_dict()
        assert loop["a"] is loop

    def test_a_value_passes_to_another_scope(self, js2py):
        apply = js2py.eval_js("function (f, o) { return f(o.a[0]) }")
        assert apply(js2py.eval_js("function (x) { return -x }"), js2py.eval_js("({a: [4]})")) == -4

    def test_run_file(self, js2py, tmp_path):
        path = tmp_path / "a.js"
        path.write_text("var word = 'é'; word + 1", encoding="utf-8")
        value, scope = js2py.run_file(str(path))
        assert (value, scope.word) == ("é1", "é")
        assert js2py.run_file(io.StringIO("word + 2"), scope) == ("é2", scope)

    def test_errors(self, js2py):
        error = import_module(f"{js2py.__name__}.internals.simplex").JsException
        assert error is js2py.internals.simplex.JsException is js2py.base.PyJsException
        with pytest.raises(error, match=r"^TypeError: x$"):
            js2py.eval_js("function () { throw new TypeError('x') }")()
        with pytest.raises(error, match=r"^SyntaxError"):
            js2py.EvalJs().execute("1 +")

    def test_the_console_prints(self, js2py, capsys):
        js2py.eval_js("console.log('hello')")
        assert "hello" in capsys.readouterr().out


class ExecJSCalls:
    def test_eval_takes_an_expression(self, execjs):
        assert execjs.eval("'red é'.split(' ')") == ["red", "é"]
        assert execjs.eval("{ a: new Date(0), b: undefined, c: NaN }") == {
            "a": "1970-01-01T00:00:00.000Z",
            "c": None,
        }
        assert execjs.eval("") is execjs.eval("() => 1") is None

    def test_exec_takes_a_function_body(self, execjs):
        assert execjs.exec_("var a = 2; return a * 3") == 6
        assert execjs.exec_("1 + 1") is None

    def test_the_source_reruns_for_each_call(self, execjs):
        program = execjs.compile(
            "let calls = 0; const tools = { add: (a, b) => [++calls, a + b.n] } // The end."
        )
        assert program.call("tools.add", 1, {"n": 2}) == [1, 3]
        assert program.call("tools.add", "a", {"n": float("inf")}) == [1, "aInfinity"]
        assert program.eval("calls") == program.exec_("return calls") == 0

    def test_require_reads_from_cwd(self, execjs, tmp_path):
        (tmp_path / "node_modules").mkdir()
        (tmp_path / "node_modules/twice.js").write_text("module.exports = x => 2 * x")
        source = """
            var window = global, twice = require("twice");
            function f(x) { try { require("absent") } catch (e) { return [twice(x), e.code] } }
            module.exports = { f };
        """
        assert execjs.compile(source, cwd=str(tmp_path)).call("f", 4) == [8, "MODULE_NOT_FOUND"]

    def test_the_console_is_silent(self, execjs, capfd):
        assert execjs.exec_("console.log('noise'); return btoa('a')") == "YQ=="
        assert capfd.readouterr() == ("", "")

    def test_errors(self, execjs):
        with pytest.raises(execjs.ProgramError, match=r"^TypeError: x$"):
            execjs.exec_("throw new TypeError('x')")
        with pytest.raises(execjs.ProgramError, match=r"^SyntaxError"):
            execjs.eval("1 +")
        with pytest.raises(execjs.Error, match="ReferenceError: absent is not defined"):
            execjs.compile("").call("absent")

    def test_runtimes(self, execjs):
        assert "Node" in execjs.get().name
        assert execjs.get(execjs.runtime_names.Node).compile("var a = 1").eval("a") == 1
        with pytest.raises(execjs.RuntimeUnavailableError):
            execjs.get("Rhinoceros")


class DukpyCalls:
    def test_variables_and_results_are_json(self, dukpy):
        assert dukpy.evaljs("dukpy['a'].b[0] + dukpy.c", a={"b": (1,)}, c="é") == "1é"
        assert dukpy.evaljs("[new Date(0), NaN, undefined, { a: undefined }]") == [
            "1970-01-01T00:00:00.000Z",
            None,
            None,
            {},
        ]
        assert dukpy.evaljs("undefined") is dukpy.evaljs("NaN") is None
        assert dukpy.evaljs("typeof dukpy.n", n=2**70) == "number"

    def test_code_is_a_string_a_file_or_a_list(self, dukpy):
        assert dukpy.evaljs(io.StringIO("1 + 1")) == dukpy.evaljs(io.BytesIO(b"2")) == 2
        assert dukpy.evaljs(["var a = 1", io.StringIO("a += 2"), "(a * 2)"]) == 6

    def test_an_interpreter_keeps_its_scope_but_not_its_variables(self, dukpy):
        interpreter = dukpy.JSInterpreter()
        interpreter.evaljs("let a = dukpy.n; Promise.resolve().then(() => a++); null", n=1)
        assert interpreter.evaljs("[a, dukpy]") == [2, {}]
        assert dukpy.evaljs("typeof a + typeof process.env") == "undefinedobject"

    def test_call_python(self, dukpy):
        interpreter = dukpy.JSInterpreter()
        interpreter.export_function("echo", lambda *arguments: arguments)
        interpreter.export_function("nothing", lambda: None)
        interpreter.export_function("fail", lambda: 1 / 0)
        assert interpreter.evaljs("call_python('echo', { a: [1] }, NaN)") == [{"a": [1]}, None]
        assert interpreter.evaljs("typeof call_python('nothing')") == "undefined"
        assert interpreter.evaljs("try { call_python('fail') } catch (e) { 'caught' }") == "caught"
        with pytest.raises(dukpy.JSRuntimeError, match="division by zero"):
            interpreter.evaljs("call_python('fail')")
        with pytest.raises(dukpy.JSRuntimeError, match="ReferenceError: No Python Function named"):
            interpreter.evaljs("call_python('absent')")

    @pytest.mark.parametrize(
        ("code", "message"),
        [
            ("FindProxyForURL()", "^ReferenceError: FindProxyForURL is not defined\n"),
            ("1 +", "^SyntaxError"),
            ("throw 1", "^1$"),
            ("Promise.reject(new TypeError('x')); 2", "^TypeError: x"),
            ("var a = {}; a.a = a", "^TypeError.*circular"),
        ],
    )
    def test_errors(self, dukpy, code, message):
        with pytest.raises(dukpy.JSRuntimeError, match=message):
            dukpy.evaljs(code)

    def test_the_console_goes_to_logging(self, dukpy, caplog):
        with caplog.at_level(logging.INFO):
            dukpy.evaljs("console.log('a', 1); console.error('100%')")
        assert caplog.record_tuples == [
            ("dukpy.interpreter", logging.INFO, "a 1"),
            ("dukpy.interpreter", logging.ERROR, "100%"),
        ]


class QuickJSCalls:
    def test_eval_get_and_set(self, quickjs):
        context = quickjs.Context()
        context.set("a", 40)
        assert context.eval("var b = a + 2; 'é' + b") == "é42"
        assert (context.get("b"), context.get("absent"), context.eval("10n")) == (42, None, 10)
        assert context.eval("typeof console + typeof setTimeout") == "undefinedundefined"

    def test_objects(self, quickjs):
        context = quickjs.Context()
        value = context.parse_json('{"a": [1, null]}')
        assert isinstance(value, quickjs.Object)
        context.set("value", value)
        assert context.eval("(o, n) => o === value && o.a[n]")(value, 0) == 1
        assert json.loads(context.get("value").json()) == {"a": [1, None]}
        assert context.eval("g => g === globalThis")(context.globalThis) is True
        with pytest.raises(quickjs.JSException, match="not a function"):
            value()
        with pytest.raises(quickjs.JSException, match="SyntaxError"):
            context.parse_json("{")
        with pytest.raises(ValueError, match="context"):
            quickjs.Context().eval("x => x")(value)

    def test_add_callable(self, quickjs):
        context = quickjs.Context()
        context.add_callable("show", lambda value, suffix: value.json() + suffix)
        context.add_callable("fail", lambda: 1 / 0)
        assert context.eval("show([1], '!')") == "[1]!"
        with pytest.raises(quickjs.JSException):
            context.eval("fail()")
        with pytest.raises(TypeError, match="must be callable"):
            context.add_callable("one", 1)

    def test_pending_jobs(self, quickjs):
        context = quickjs.Context()
        context.eval("var a = 0; Promise.resolve().then(() => a++).then(() => a++)")
        while context.execute_pending_job():
            pass
        assert context.get("a") == 2

    def test_modules(self, quickjs):
        context = quickjs.Context()
        for _ in range(2):
            context.module("export const a = '#%'; globalThis.all = (globalThis.all ?? '') + a")
        assert context.get("all") == "#%#%"

    def test_the_time_limit(self, quickjs):
        context = quickjs.Context()
        context.set_time_limit(0.05)
        with pytest.raises(quickjs.JSException, match="InternalError: interrupted"):
            context.eval("for (;;);")
        context.set_time_limit(-1)
        assert context.eval("for (var end = Date.now() + 80; Date.now() < end; ); 1") == 1

    def test_the_memory_limit(self, quickjs):
        context = quickjs.Context()
        context.set_memory_limit(2**22)
        with pytest.raises(quickjs.JSException, match="InternalError: out of memory"):
            context.eval("'x'.repeat(2e7).length")
        context.set_memory_limit(-1)
        assert context.eval("'x'.repeat(2e7).length") == 2e7

    def test_errors(self, quickjs):
        context = quickjs.Context()
        context.set_max_stack_size(2**18)
        with pytest.raises(quickjs.StackOverflow):
            context.eval("(function f() { f() })()")
        with pytest.raises(quickjs.JSException, match=r"^RangeError: x\n    at ") as caught:
            context.eval("throw new RangeError('x')")
        assert type(caught.value) is quickjs.JSException

    def test_function(self, quickjs):
        code = "let calls = 0; function f(o, n) { return { sum: double(o.a[0] + n), n: ++calls } }"
        function = quickjs.Function("f", code)
        function.add_callable("double", lambda n: 2 * n)
        assert function({"a": [1]}, 2) == {"sum": 6, "n": 1}
        function.gc()
        assert function({"a": [1]}, 0, run_gc=False) == {"sum": 2, "n": 2}
        endless = quickjs.Function("f", "function f() { for (;;); }")
        endless.set_time_limit(0.05)
        with pytest.raises(quickjs.JSException, match="interrupted"):
            endless()


class MiniRacerCalls:
    @pytest.fixture
    def racer(self, py_mini_racer):
        with py_mini_racer.MiniRacer() as racer:
            yield racer

    def test_eval(self, py_mini_racer, racer):
        assert racer.eval("let a = 6; a * 7") == 42
        assert racer.eval("'é' + a") == "é6"
        assert racer.eval("null") is None
        assert racer.eval("undefined") is py_mini_racer.JSUndefined
        assert racer.eval("new Date(1000)") == datetime.fromtimestamp(1, UTC)
        assert bytes(racer.eval("new Uint8Array([1, 2])")) == b"\1\2"

    def test_call_and_execute_give_json(self, racer):
        racer.eval("var tools = { pair: (a, b) => [a, b, undefined] }")
        assert racer.call("tools.pair", {"a": (1,)}, "é") == [{"a": [1]}, "é", None]
        assert racer.call("isNaN", float("nan")) is True
        assert racer.execute("{ a: new Date(0) }") == {"a": "1970-01-01T00:00:00.000Z"}

        class Encoder(json.JSONEncoder):
            def default(self, value):
                return sorted(value)

        assert racer.call("String", {2, 1}, encoder=Encoder) == "1,2"
        with pytest.raises(Exception, match="Unexpected return value type"):
            racer.execute("undefined")

    def test_objects_are_live(self, py_mini_racer, racer):
        value = racer.eval("var o = { list: [1], f(n) { return this.list.length + n } }; o")
        assert isinstance(value, py_mini_racer.JSObject)
        assert list(value) == ["list", "f"]
        value["list"].append(2)
        value["added"] = 3
        assert (list(value["list"]), racer.eval("o.added")) == ([1, 2], 3)
        assert value["f"](10, this=value) == 12
        with pytest.raises(py_mini_racer.JSKeyError):
            value["absent"]

    def test_promises(self, py_mini_racer, racer):
        later = "new Promise(resolve => setTimeout(() => resolve(5), 5))"
        assert racer.eval(later).get() == racer.eval(later).get(timeout=60) == 5
        with pytest.raises(py_mini_racer.JSPromiseError, match="reason: Error: x"):
            racer.eval("Promise.reject(new Error('x'))").get()
        with pytest.raises(py_mini_racer.JSTimeoutException):
            racer.eval("new Promise(resolve => setTimeout(resolve, 60000))").get(timeout=0.02)

    def test_a_promise_can_be_awaited(self, py_mini_racer):
        async def wait():
            with py_mini_racer.MiniRacer() as racer:
                return await racer.eval("new Promise(resolve => setTimeout(() => resolve(5), 5))")

        assert asyncio.run(wait()) == 5

    def test_a_timeout_is_in_milliseconds_and_for_one_call(self, py_mini_racer, racer):
        racer.eval("function spin() { for (;;); }")
        with pytest.raises(py_mini_racer.JSTimeoutException):
            racer.eval("spin()", timeout=50)
        with pytest.raises(py_mini_racer.JSTimeoutException):
            racer.call("spin", timeout_sec=0.05)
        assert racer.eval("for (var end = Date.now() + 80; Date.now() < end; ); 1") == 1

    def test_memory_limits(self, py_mini_racer, racer):
        racer.set_soft_memory_limit(2**30)
        assert not racer.was_hard_memory_limit_reached()
        with pytest.raises(py_mini_racer.JSOOMException):
            racer.eval("for (let a = []; ; ) a.push(Array(1e5).fill(0))", max_memory=20_000_000)
        assert racer.was_hard_memory_limit_reached()

    @pytest.mark.parametrize(
        ("code", "kind", "message"),
        [
            ("throw new TypeError('x')", "JSEvalException", "TypeError: x"),
            ("1 +", "JSParseException", "SyntaxError: Unexpected end of input"),
        ],
    )
    def test_errors_pickle(self, py_mini_racer, racer, code, kind, message):
        with pytest.raises(py_mini_racer.JSEvalException) as caught:
            racer.eval(code)
        copy = pickle.loads(pickle.dumps(caught.value))
        assert type(copy) is getattr(py_mini_racer, kind)
        assert message in str(copy)
