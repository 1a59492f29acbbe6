import pytest

from benchmarks.measure import Measurement
from benchmarks.wasm import comparison
from benchmarks.wasm.engines import ENGINES
from benchmarks.wasm.interface import check, words

# (module
#   (import "env" "twice" (func $twice (param i32) (result i32)))
#   (memory (export "m") 1)
#   (func (export "f") (param i32) (result i32) (call $twice (i32.load (local.get 0)))))
BINARY = bytes.fromhex(
    "0061736d01000000 01060160017f017f 020d0103656e760574776963650000 03020100 0503010001"
    "070902016d020001660001 0a0b010900200028020010000b"
)


@pytest.fixture(params=ENGINES)
def instantiate(request):
    pytest.importorskip(request.param)
    return ENGINES[request.param]


def test_an_engine_calls_imports_and_shares_its_memory(instantiate):
    wasm = instantiate(BINARY, {"twice": lambda number: 2 * number})
    wasm.write(8, words(-21, 5))
    assert wasm.call("f", 8) == -42
    assert wasm.read_words(4, 3) == (0, -21, 5)


def test_an_import_that_is_not_served_fails_when_it_is_called(instantiate):
    wasm = instantiate(BINARY, {})
    with pytest.raises(Exception, match="the module called twice"):
        wasm.call("f", 0)


def test_a_wrong_result_is_an_error():
    with pytest.raises(RuntimeError, match="got 1, expected 2"):
        check(1, 2)


def test_the_table_has_both_multiples_and_leaves_out_a_failure(monkeypatch, capsys):
    def measure_process(module, arguments, cap):
        name, engine = arguments
        error = "wrong result" if (name, engine) == ("bad", "shapeling") else None
        return Measurement({"pywasm": 20, "shapeling": 0.5, "wasmtime": 0.125}[engine], [], error)

    monkeypatch.setattr(comparison, "install", lambda: None)
    monkeypatch.setattr(comparison, "measure_process", measure_process)
    comparison.compare(["good", "bad"], [*ENGINES])
    assert [" ".join(line.split()) for line in capsys.readouterr().out.splitlines()[3:]] == [
        "good 20,000.0 ms 500.0 ms 125.0 ms 40.00x 4.00x",
        "bad 20,000.0 ms failed 125.0 ms - -",
        "geometric mean 20,000.0 ms - 125.0 ms 40.00x on 1 of 2 4.00x on 1 of 2",
        "",
        "shapeling failed on bad: wrong result",
    ]
