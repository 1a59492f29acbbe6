"""What the outside suites leave out, or what has to hold without them."""

import subprocess
import sys

import pytest

import shapeling
from tests.wasm.assembly import Func, module

BINARY = module(
    name="demo",
    imports=[("back", ":")],
    tags=["i"],
    variables=[("l", "i64.const -1")],
    inner=Func("i:i", "i32.const 1 local.get 0 i32.div_u"),
    outer=Func("i:i", "local.get 0 call 1"),
    pair=Func("lf:fl", "local.get 1 local.get 0"),
    same=Func("e:e", "local.get 0"),
    calls=Func(":", "call 0"),
    catches=Func(":i", "try :i call 0 i32.const 0 catch 0 catch_all i32.const -1 end"),
    throws=Func("i:", "local.get 0 throw 0"),
    recurses=Func(":", "try call 8 catch_all end"),
    vector=Func("v:", ""),
    load=Func("i:i", "local.get 0 i32.load"),
    indirect=Func("i:", "local.get 0 call_indirect :,0"),
)
SETUP = """
var back = () => {}, imports = { env: { back: () => back() } };
var module = new WebAssembly.Module(bytes), e = new WebAssembly.Instance(module, imports).exports;
var thrown = (f) => { try { f() } catch (error) { return error } };
var respond = (type, status) => new Response(bytes, { headers: { "content-type": type }, status });
"""


def evaluate(source, **options):
    context = shapeling.Context(**options)
    context.globals["bytes"] = BINARY
    context.eval(SETUP)
    result = context.eval(source, filename="main.js")
    result = result.result() if isinstance(result, shapeling.JSPromise) else result
    return result.to_python() if isinstance(result, shapeling.Handle) else result


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("e.pair(2n ** 63n, 0.1).map(String)", ["0.10000000149011612", "-9223372036854775808"]),
        ("e.outer('1', 2) + e.outer(2 ** 32 + 1.5) + e.outer(true)", 3),
        ("[e, 0, undefined, null].every((each) => e.same(each) === each)", True),
        ("[e.outer.name, e.pair.length, e.table.get(2) === e.outer]", ["2", 2, True]),
        ("typeof e.global0.value + e.global0.value", "bigint-1"),
        ("Object.isFrozen(e) && Object.getPrototypeOf(e) === null", True),
        ("thrown(() => e.pair(1, 1)).message", "Cannot convert 1 to a BigInt"),
        ("thrown(e.vector).name", "TypeError"),
        ("WebAssembly.Module.imports(structuredClone(module))[0].name", "back"),
        ("[bytes, bytes.buffer, bytes.subarray(1)].map(WebAssembly.validate)", [True, True, False]),
    ],
)
def test_values_cross(source, expected):
    assert evaluate(source) == expected


def test_growing_detaches_the_buffer_and_nothing_else_does():
    source = """
      const before = e.memory.buffer, view = new Uint8Array(before).fill(7);
      const refused = [() => before.transfer(), () => structuredClone(0, { transfer: [before] })];
      [refused.map((f) => thrown(f).name), e.memory.buffer === before, e.memory.grow(0),
       before.detached, view.length, e.memory.buffer.byteLength, e.load(0)]
    """
    assert evaluate(source) == [
        ["TypeError", "DataCloneError"],
        True,
        1,
        True,
        0,
        65536,
        0x07070707,
    ]


@pytest.mark.parametrize(
    ("call", "message"),
    [
        ("e.outer(0)", "divide by zero"),
        ("e.load(-1)", "memory access out of bounds"),
        ("e.indirect(99)", "table index is out of bounds"),
        ("e.indirect(1)", "null function or function signature mismatch"),
    ],
)
def test_a_trap_is_a_runtime_error(call, message):
    source = f"var it = thrown(() => {call}); it instanceof WebAssembly.RuntimeError && it.message"
    assert evaluate(source) == message


def test_frames_have_their_names_and_offsets():
    lines = evaluate("back = function again() { e.outer(0) }; thrown(e.calls).stack").splitlines()
    url = lines[1].partition("(")[2].partition(":wasm-function")[0]
    division, call = BINARY.index(b"\x20\0\x6e") + 2, BINARY.index(b"\x20\0\x10\1") + 2
    assert url.startswith("wasm://wasm/demo-")
    assert lines[1:4] == [
        f"    at demo.inner ({url}:wasm-function[1]:{division:#x})",
        f"    at demo.outer ({url}:wasm-function[2]:{call:#x})",
        "    at again (main.js:1:29)",
    ]
    assert lines[5].startswith(f"    at demo.calls ({url}:wasm-function[5]:")


def test_a_call_site_has_one_line():
    source = """
      Error.prepareStackTrace = (_, [site]) =>
        [site.getFunctionName(), site.getLineNumber(), site.getColumnNumber() - site.getPosition()];
      thrown(() => e.outer(0)).stack
    """
    assert evaluate(source) == ["inner", 1, 1]


@pytest.mark.parametrize(
    ("back", "caught"),
    [
        ("e.throws(5)", 5),
        ("throw new WebAssembly.Exception(e.tag0, [6])", 6),
        ("throw 'anything'", -1),
        ("null.x", -1),
        ("e.outer(0)", "RuntimeError"),
        ("throw thrown(() => e.outer(0))", "RuntimeError"),
        ("e.recurses()", "RangeError"),
    ],
)
def test_all_can_be_caught_but_a_trap_and_a_stack_overflow(back, caught):
    assert evaluate(f"back = () => {{ {back} }}; thrown(e.catches)?.name ?? e.catches()") == caught


def test_what_javascript_throws_comes_out_as_it_went_in():
    source = """[e, null, 0, new WebAssembly.Exception(e.tag0, [1])].every((value) => {
      back = () => { throw value };
      return thrown(e.calls) === value;
    })"""
    assert evaluate(source) is True


def test_a_limit_cannot_be_caught():
    with pytest.raises(shapeling.TimeLimitError):
        evaluate("back = () => { for (;;); }; e.catches()", time_limit=0.5)


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("WebAssembly.instantiate(bytes, imports).then(Object.keys)", ["module", "instance"]),
        ("WebAssembly.instantiate(module, imports).then((it) => it.exports.outer(1))", 1),
        (
            "WebAssembly.compile(bytes).finally(bytes.fill(0)).then(String)",
            "[object WebAssembly.Module]",
        ),
        ("WebAssembly.compile(1).catch((error) => error.name)", "TypeError"),
        ("WebAssembly.instantiate(bytes, { env: {} }).catch((error) => error.name)", "LinkError"),
        (
            "WebAssembly.instantiateStreaming(respond('application/wasm'), imports)"
            ".then(Object.keys)",
            ["module", "instance"],
        ),
        (
            "WebAssembly.compileStreaming(respond('text/html')).catch((error) => error.message)",
            "WebAssembly response has unsupported MIME type 'text/html'",
        ),
        (
            "WebAssembly.compileStreaming(respond('application/wasm', 404)).catch(String)",
            "TypeError [ERR_WEBASSEMBLY_RESPONSE]: WebAssembly response has status code 404",
        ),
    ],
)
def test_the_functions_that_give_promises(source, expected):
    assert evaluate(source) == expected


def test_a_vm_context_may_be_refused_it():
    source = """
      const run = (wasm) => process.getBuiltinModule("vm").runInNewContext(
        "new WebAssembly.Module(bytes), 1", { bytes }, { contextCodeGeneration: { wasm } });
      [run(true), thrown(() => run(false)).name]
    """
    assert evaluate(source, node=True) == [1, "CompileError"]


def test_looking_for_it_loads_no_compiler():
    program = (
        "import sys, shapeling; print(shapeling.eval('typeof WebAssembly.instantiate'),"
        "'shapeling.wasm' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", program], text=True) == "function False\n"
