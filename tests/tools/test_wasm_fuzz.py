"""A short run of the fuzzer: any bytes give a `CompileError` or a module that compiles."""

from unittest.mock import patch

from shapeling.wasm.errors import CompileError
from tools.wasm_binary import assemble
from tools.wasm_fuzz import decoding
from tools.wasm_fuzz.__main__ import main
from tools.wasm_fuzz.generator import generate
from tools.wasm_fuzz.mutation import mutant


def test_generated_modules_are_valid():
    assert not any(decoding.refusal(assemble(generate(seed))) for seed in range(10))


def test_no_mutant_raises_a_python_exception():
    outcomes = list(decoding.fuzz(range(500)))
    assert [each for each in outcomes if each.fault] == []
    assert 20 < sum(each.refusal is None for each in outcomes) < 250


def test_an_offset_outside_the_module_is_reported(capsys):
    with patch.object(decoding, "CompiledModule", side_effect=CompileError("planted", 10**6)):
        assert main(["--mutants", "--count", "1"]) == 1
    assert "planted @+1000000 is outside the module" in capsys.readouterr().out


def test_a_mutant_can_be_written(tmp_path):
    assert main(["--mutants", "--seed", "7", "--write", str(tmp_path / "7.wasm")]) == 0
    assert (tmp_path / "7.wasm").read_bytes() == mutant(7)
