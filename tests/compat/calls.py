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

# One of each kind of handle, and a symbol.
REFERENCES = [
    "({})",
    "[]",
    "() => 1",
    "Object.assign(() => 1, { a: 1 })",
    "(function* () {})()",
    "[].keys()",
    "Promise.resolve()",
    "new Map([[1, 2]])",
    "new Set([1])",
    "new Error('x')",
    "/a/",
    "new (class { #hidden })",
    "new Proxy({}, {})",
    "Symbol('a')",
    "new Date(0)",
    "new Float32Array(1)",
    "new ArrayBuffer(1)",
]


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

    def test_a_function_gets_each_argument_as_a_script_value(self, js2py):
        got = []
        scope = js2py.EvalJs({"take": lambda value: got.append(value)})
        scope.execute("[1, 1.5, 'é', true, null, undefined].forEach(take)")
        assert [each.to_python() for each in got] == [1, 1.5, "é", True, None, None]
        assert [each.value for each in got] == [1.0, 1.5, "é", True, None, None]
        assert " ".join(each.to_string().value for each in got) == "1 1.5 é true null undefined"
        assert [each.is_undefined() for each in got[-2:]] == [False, True]
        assert [each.is_null() for each in got[-2:]] == [True, False]
        assert [bool(each) for each in got] == [True] * 4 + [False] * 2
        assert all(isinstance(each, js2py.base.PyJs) and each.is_primitive() for each in got)

    def test_arguments_are_padded(self, js2py):
        def show(first, second, third=3):
            return [each.typeof() for each in (first, second, third)]

        scope = js2py.EvalJs({"show": show})
        assert scope.eval("show.name + (show.length > 1)") == "showtrue"
        assert scope.eval("show(1).join()") == "number,undefined,undefined"
        assert scope.eval("show(1, '', null, 4).join()") == "number,string,object"

    @pytest.mark.parametrize(
        ("function", "arguments", "expected"),
        [
            (lambda a, b: a + b, "'1', 2", "12"),
            (lambda a, b: a * b, "'3', 2", 6),
            (lambda a, b: a / b, "1, 0", float("inf")),
            (lambda a, b: a == b, "null, undefined", True),
            (lambda a: 1 if a else 0, "NaN", 0),
            (lambda a: a.to_number().value, "'0x10'", 16),
            (lambda o: o.to_python().to_dict()["a"][0], "{ a: [7] }", 7),
            (lambda o: o.get("a")[0].to_py(), "{ a: [7] }", 7),
            (lambda o: ",".join(key.value for key in o), "[5, 6]", "0,1"),
            (lambda o: sum(item.value for item in o.to_list()) + len(o), "[5, 6]", 13),
            (lambda o: o.callprop("toFixed", 1), "2", "2.0"),
            (lambda o: o.Class + o.TYPE, "[]", "ArrayObject"),
            (max, "1, 2", 2),
            (lambda f: f(1, 2).to_python(), "function (a, b) { return a + b }", 3),
        ],
    )
    def test_what_a_function_does_with_its_arguments(self, js2py, function, arguments, expected):
        assert js2py.EvalJs({"f": function}).eval(f"f({arguments})") == expected

    def test_window_is_the_global_object(self, js2py):
        scope = js2py.EvalJs({"b": 2}, enable_require=False)
        assert scope.eval("window.a = 1; a + window.b + typeof require") == "3undefined"

    def test_a_scope_has_to_dict(self, js2py):
        scope = js2py.EvalJs()
        scope.execute("var order = { items: [1] }")
        assert scope.to_dict()["order"] == {"items": [1]}
        assert "Object" not in scope.to_dict()

    def test_files(self, js2py, tmp_path):
        path, names = str(tmp_path / "a.js"), {}
        js2py.write_file_contents(path, "function greet() { return 'é' }")
        js2py.import_js(path, "library", names)
        assert names["library"].greet() == "é"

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

    def test_an_exit(self, execjs):
        exceptions = import_module(f"{execjs.__name__}._exceptions")
        assert exceptions.ProgramError is execjs._exceptions.ProgramError is execjs.ProgramError
        with pytest.raises(exceptions.ProcessExitedWithNonZeroStatus) as caught:
            execjs.exec_("console.log('out'); console.error('why'); process.exit(3)")
        error = pickle.loads(pickle.dumps(caught.value))
        assert (error.status, error.stdout, error.stderr) == (3, "out\n", "why\n")

    def test_the_environment_names_a_runtime(self, execjs, monkeypatch):
        names = import_module(f"{execjs.__name__}.runtime_names")
        monkeypatch.setenv("EXECJS_RUNTIME", names.Node)
        assert execjs.get_from_environment().eval("1") == 1
        monkeypatch.setenv("EXECJS_RUNTIME", names.JScript)
        assert execjs.get_from_environment() is None
        with pytest.raises(execjs.RuntimeUnavailableError):
            execjs.get(names.JScript)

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

    def test_globals(self, dukpy):
        interpreter = dukpy.JSInterpreter()
        interpreter.evaljs("var order = []; queueMicrotask(() => order.push(2)); order.push(1)")
        assert interpreter.evaljs("order") == [1, 2]
        assert interpreter.evaljs("performance.now() >= 0 && performance.timeOrigin > 0")
        assert interpreter.evaljs("new DOMException('x', 'AbortError').code") == 20
        assert interpreter.evaljs("String(new InternalError('x'))") == "InternalError: x"
        assert interpreter.evaljs("typeof setTimeout + typeof module") == "undefinedundefined"

    def test_require_reads_from_registered_folders(self, dukpy, tmp_path):
        files = {
            "tea/package.json": '{ "main": "lib/start" }',
            "tea/lib/start.js": "exports.price = require('./price') + require('path')",
            "tea/lib/price/index.js": "module.exports = 3",
            "path.js": "module.exports = ' €'",
        }
        for name, text in files.items():
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_text(text, encoding="utf-8")
        interpreter = dukpy.JSInterpreter()
        with pytest.raises(dukpy.JSRuntimeError, match="cannot find module: tea"):
            interpreter.evaljs("require('tea')")
        interpreter.loader.register_path(str(tmp_path))
        assert interpreter.evaljs("require('tea')") == {"price": "3 €"}
        assert interpreter.evaljs("require('tea') === require('tea/lib/start.js')")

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

    @pytest.mark.parametrize("source", REFERENCES)
    def test_whatever_is_not_primitive_is_an_object(self, quickjs, source):
        context, got = quickjs.Context(), []
        context.add_callable("take", got.append)
        got += [context.eval(f"var value = {source}; take(value); value"), context.get("value")]
        assert [type(each) for each in got] == [quickjs.Object] * 3
        assert all(map(context.eval("other => other === value"), got))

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

    def test_undefined_is_not_null(self, py_mini_racer, racer):
        undefined = py_mini_racer.JSUndefined
        assert isinstance(undefined, py_mini_racer.JSUndefinedType) and not undefined
        assert list(racer.eval("[undefined, null]")) == [undefined, None]
        assert dict(racer.eval("({ a: undefined, b: null })")) == {"a": undefined, "b": None}
        assert racer.eval("() => {}")() is racer.eval("Promise.resolve()").get() is undefined
        assert racer.eval("(a, b) => `${a} ${b}`")(undefined, None) == "undefined null"
        this = racer.eval("(function () { 'use strict'; return this })")
        assert (this(), this(this=None)) == (undefined, None)

    @pytest.mark.parametrize("source", REFERENCES)
    def test_whatever_is_not_primitive_has_one_of_its_classes(self, py_mini_racer, racer, source):
        value = racer.eval(f"var value = {source}; value")
        assert isinstance(value, py_mini_racer.JSObject | datetime | memoryview)
        assert type(racer.eval("[value]")[0]) is type(racer.eval("() => value")()) is type(value)
        if isinstance(value, py_mini_racer.JSObject):
            assert racer.eval("other => other === value")(value) is True

    def test_an_object_is_a_mapping_of_its_properties(self, py_mini_racer, racer):
        assert list(racer.eval("({ 1: 2, a: 3, __proto__: { b: 4 } })")) == [1, "a", "b"]
        pairs = racer.eval("new Map([[1, 2]])")
        assert (list(pairs), pairs["size"]) == ([], 1)
        assert isinstance(racer.eval("Symbol()"), py_mini_racer.JSSymbol)
        assert bytes(racer.eval("new Uint16Array([1, 0x202]).subarray(1)")) == b"\2\2"
        with pytest.raises(py_mini_racer.JSKeyError):
            del pairs["absent"]
        with pytest.raises(py_mini_racer.JSArrayIndexError):
            del racer.eval("[1]")[1]

    def test_wrap_py_function(self, py_mini_racer):
        async def pick(record, key):
            return record[key]

        async def wait():
            with py_mini_racer.mini_racer() as racer:
                async with racer.wrap_py_function(pick) as function:
                    racer.eval("this")["pick"] = function
                    return await racer.eval("pick({ a: [4] }, 'a').then(list => list[0])")

        assert asyncio.run(wait()) == 4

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
        with pytest.raises(py_mini_racer.JSPromiseError) as caught:
            racer.eval("Promise.reject(5)").get()
        assert caught.value.reason == "5"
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
