"""The runner of WebAssembly's suite, with stand-ins for the suite, wast2json and the engine."""

import re
import struct

import pytest

import shapeling
from tools.suites.expectations import FailureList
from tools.wasm_spec import __main__ as runner
from tools.wasm_spec import engines, suite
from tools.wasm_spec.adapters import adapter_module
from tools.wasm_spec.conversion import Conversion
from tools.wasm_spec.forms import count_assertions, drop_form
from tools.wasm_spec.script import Script
from tools.wasm_spec.typed_references import without_typed_references
from tools.wasm_spec.verdicts import failing_parts, passing_places

# pytest-xdist has a thread of its own, which the forked workers never need.
pytestmark = pytest.mark.filterwarnings("ignore:.*use of fork:DeprecationWarning")

MODULES = {"good": b"\1", "bad": b"\2", "unlinkable": b"\3"}
REFUSED = {"thrown": "CompileError", "message": "no"}
TRAPPED = {"thrown": "RuntimeError", "message": "unreachable"}


def value(kind, bits):
    return {"type": kind, "value": str(bits)}


def f32(number):
    return value("f32", *struct.unpack("<I", struct.pack("<f", number)))


def vector(kind, *lanes):
    return {"type": "v128", "lane_type": kind, "value": [str(lane) for lane in lanes]}


def module(line, filename="good", kind="module", **rest):
    return {"type": kind, "line": line, "filename": filename, **rest}


def call(line, *expected, kind="assert_return", field="f", args=(), **rest):
    action = {"type": "invoke", "field": field, "args": list(args), **rest}
    return {"type": kind, "line": line, "action": action, "expected": list(expected)}


@pytest.mark.parametrize(
    ("expected", "right", "wrong"),
    [
        ([], ["undefined"], ["0", [], TRAPPED]),
        ([value("i32", 2**32 - 1)], ["-1"], ["4294967295", "-1n", ["-1"], "undefined"]),
        ([value("i32", 0)], ["0"], ["-0", "null", "boolean"]),
        ([value("i64", 2**63 + 1)], [f"{1 - 2**63}n"], [f"{-(2**63)}n", f"{1 - 2**63}"]),
        ([f32(-0.0)], ["-0"], ["0", "NaN"]),
        ([f32(0.1)], ["0.10000000149011612"], ["0.1"]),
        ([f32(2**-24)], ["5.960464477539063e-8"], ["0"]),
        ([f32(float("-inf"))], ["-Infinity"], ["Infinity"]),
        ([value("f32", 0x7FA0_0000)], [str(0x7FA0_0000)], [str(0x7FE0_0000), "NaN"]),
        (
            [value("f32", "nan:canonical")],
            [str(0x7FC0_0000), str(-0x40_0000)],
            [str(0x7FC0_0001), str(0x7F80_0000), f"{0x7FC0_0000}n"],
        ),
        (
            [value("f64", "nan:arithmetic")],
            [f"{0x7FF8 << 48}n", "-1n"],
            [f"{0x7FF4 << 48}n", "0n", "NaN"],
        ),
        ([vector("i32", 1, 2, 3, 0)], [[f"{2 << 32 | 1}n", "3n"]], [["3n", f"{2 << 32 | 1}n"]]),
        (
            [vector("f32", "nan:canonical", 0, 0, 0)],
            [[f"{0xFFC0_0000}n", "0n"]],
            [[f"{-0x40_0000}n", "0n"], [f"{0x7FC0_0000}n"]],
        ),
        ([value("externref", 1)], ["extern 1"], ["extern 2", "object", "null"]),
        ([value("funcref", 0), value("funcref", "null")], [["function", "null"]], ["function"]),
    ],
)
def test_results_must_be_exact(expected, right, wrong):
    script = Script([module(1), call(2, *expected)], MODULES)
    passing = [each for each in right + wrong if not failing_parts(script, ["undefined", each])]
    assert passing == right


def test_an_error_must_be_of_its_class():
    script = Script([module(1), call(2, kind="assert_exhaustion")], MODULES)
    assert not failing_parts(script, ["undefined", {"thrown": "RangeError", "message": ""}])
    assert failing_parts(script, ["undefined", "undefined"])
    assert failing_parts(script, ["undefined", TRAPPED]) == {
        "2": "assert_exhaustion f: expected RangeError, got RuntimeError: unreachable"
    }


def test_only_vectors_and_nans_go_through_an_adapter():
    nan, zeros = value("f32", 0xFFC0_0000), vector("i64", 0, 2**64 - 1)
    arguments = [[f32(1.5), f32(float("inf"))], [f32(1), nan], [nan, nan], [zeros]]
    script = Script([module(1), *(call(2, args=each) for each in arguments)], MODULES)
    _, direct, first, second, third = script.steps()
    assert "adapter" not in direct
    assert first["adapter"] == second["adapter"] != third["adapter"]
    assert script.binaries[slice(*third["adapter"])] == adapter_module(["v128"], [])
    assert direct["values"] == ["1.5", "Infinity"]
    assert first["values"] == [str(0x3F80_0000), str(-0x40_0000)]
    assert third["values"] == ["0n", "-1n"]
    assert list(script.assertions()) == ["2", "2.2", "2.3", "2.4"]


def test_an_adapter_passes_bits():
    assert adapter_module(["f32"], ["v128"]) == bytes.fromhex(
        "0061736d 01000000"
        "010c 02 60017d017b 60017f027e7e"  # (f32) -> v128, and (i32) -> (i64, i64)
        "0211 01 0474657374 0866756e6374696f6e 0000"
        "0302 01 01"
        "070b 01 0761646170746564 0001"
        "0a17 01 15 01017b 2000be 1000 2101 2001fd1d00 2001fd1d01 0b"
    )


def test_refused_modules_stand_for_what_uses_them():
    steps = [
        (module(1, name="$first"), "undefined"),
        (module(2), REFUSED),
        (call(3, kind="assert_trap"), "no instance"),
        (module(4, kind="assert_invalid"), REFUSED),
        (call(5, module="$first"), TRAPPED),
        (module(6, kind="assert_unlinkable"), REFUSED),
        (module(7), "undefined"),
        (module(8), REFUSED),
        (module(9), TRAPPED),
    ]
    commands, outcomes = zip(*steps, strict=True)
    script = Script(commands, MODULES)
    assert set(failing_parts(script, outcomes)) == {"2-6", "5", "8", "9"}
    assert passing_places(script, outcomes) == ["1", "4", "7"]


SOURCE = b"""(module $A) ;; (
(module $B (; (; ) ;) ) ;)
  (data "\\")"))
(register "b")
(assert_return (invoke $A "f"))
(assert_trap (module) "")
(assert_return (get "g"))
(module)
(assert_return (invoke $B "f"))
(invoke "f")
"""


@pytest.mark.parametrize(
    ("line", "emptied"), [(3, [2, 3, 4, 7, 9]), (5, [5]), (6, [6]), (8, [8, 10])]
)
def test_a_dropped_module_takes_its_uses_along(line, emptied):
    lines = enumerate(SOURCE.splitlines(), 1)
    expected = b"".join(b"\n" if number in emptied else text + b"\n" for number, text in lines)
    assert drop_form(SOURCE, line) == expected


def test_assertions_are_counted():
    assert count_assertions(SOURCE) == 4


def test_typed_references_are_dropped_or_widened():
    source = b"(module (global (ref null $t) (ref.null $t)))\n(module (table 0 (ref func)))\n"
    plain = b"(module) ;; (ref func)"
    assert without_typed_references("table.wast", source + plain) == b"\n\n" + plain
    widened = without_typed_references("select.wast", source)
    assert widened == b"(module (global funcref (ref.null func)))\n\n"


FAKE_ENGINE = """
globalThis.WebAssembly = {
  CompileError: class extends Error {},
  LinkError: class extends Error {},
  RuntimeError: class extends Error {},
  Exception: class {},
  Global: class {},
  Memory: class {},
  Table: class {},
  validate: (bytes) => bytes[0] !== 2,
  Module: function (bytes) {
    if (bytes[0] === 2) throw new WebAssembly.CompileError("bad");
    this.tag = bytes[0];
  },
  Instance: function ({ tag }, imports) {
    if (tag === 3 && !imports.other.echo) throw new WebAssembly.LinkError("unknown");
    this.exports = { echo: (...values) => values, raise() { throw new WebAssembly.Exception() } };
  },
};
"""


def test_the_driver_runs_in_shapeling(monkeypatch):
    context = shapeling.Context()
    context.eval(FAKE_ENGINE)
    monkeypatch.setattr(engines.shapeling, "Context", lambda: context)
    values = [f32(-0.0), value("i64", 7), value("externref", 1), value("externref", "null")]
    commands = [
        module(1),
        call(2, *values, field="echo", args=values),
        call(3, kind="assert_exception", field="raise"),
        module(4, "bad", "assert_invalid"),
        module(5, "good", "assert_malformed"),
        module(6, "unlinkable", "assert_unlinkable"),
        {"type": "register", "line": 7, "as": "other"},
        module(8, "unlinkable"),
        module(9, "bad"),
        call(10),
    ]
    script = Script(commands, MODULES)
    assert failing_parts(script, engines.run_in_shapeling(script)) == {
        "5": "assert_malformed: expected CompileError, got Error: validate() accepts it",
        "9": "module: expected no error, got CompileError: bad",
    }


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    """Runs a suite whose one file has two calls. Shapeling gives the outcomes, and Node passes."""
    (tmp_path / "i32.wast").touch()
    conversion = Conversion([module(1), call(2), call(3)], MODULES, left_out=5)
    monkeypatch.setenv("TESTSUITE", str(tmp_path))
    monkeypatch.setenv("SHAPELING_NO_DISK_CACHE", "1")
    monkeypatch.setattr(runner.shutil, "which", lambda name: name)
    monkeypatch.setattr(runner, "EXPECTED_FAILURES", tmp_path / "expected")
    monkeypatch.setattr(runner, "LAST_FAILURES", tmp_path / "last")
    monkeypatch.setattr(suite, "convert", lambda *_: conversion)
    monkeypatch.setattr(suite, "run_in_node", lambda *_: ["undefined"] * 3)

    def run(outcomes, *arguments):
        monkeypatch.setattr(suite, "run_in_shapeling", lambda _: ["undefined", *outcomes])
        return runner.main(list(arguments)), capsys.readouterr().out

    return run


def test_each_command_is_ratcheted_both_ways(run):
    assert run([TRAPPED, "undefined"])[0] == 1
    assert run([TRAPPED, "undefined"], "--update")[0] == 0
    assert FailureList(runner.EXPECTED_FAILURES).paths() == {"i32.wast:2"}
    assert run([TRAPPED, "undefined"], "--failed")[0] == 0

    status, output = run(["undefined", TRAPPED])
    assert status == 1
    assert re.findall(r"^F\w+ \S+\d", output, re.M) == ["FIXED i32.wast:2", "FAIL i32.wast:3"]
    assert run(["undefined", "undefined"], "--update")[0] == 0
    assert not FailureList(runner.EXPECTED_FAILURES).paths()


def test_a_crash_fixes_nothing_and_leaves_nodes_count(run):
    runner.EXPECTED_FAILURES.write_text("i32.wast:2\n")
    status, output = run(None, "--node")
    assert status == 1
    assert "FAIL i32.wast: the worker crashed" in output
    assert "FIXED" not in output
    assert "Node passes 2 assertions, and Shapeling 0 of those" in output


def test_what_node_alone_passes_is_listed(run):
    _, output = run(["undefined", TRAPPED], "--node")
    assert "5 more are in forms that wast2json cannot convert" in output
    assert output.splitlines()[-2:] == [
        "ONLY NODE i32.wast:3 assert_return",
        "Node passes 2 assertions, and Shapeling 1 of those (50.000%).",
    ]


def test_wast2json_is_asked_for(tmp_path, monkeypatch, capsys):
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setenv("SHAPELING_NO_DISK_CACHE", "1")
    assert runner.main([]) == 2
    assert "wast2json is not on the PATH" in capsys.readouterr().err
