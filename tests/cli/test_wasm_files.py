import json

from shapeling.cli import compile as command
from shapeling.compiler.cache.code_cache import code_cache
from shapeling.wasm import compiling
from tests.wasm.assembly import Func, module
from tools.wasm_binary import sized

DOUBLE = Func("i:i", "local.get 0 i32.const 2 i32.mul")


def test_dump_prints_each_function_under_its_name(cli):
    status, output, errors = cli("dump", "a.wasm", **{"a.wasm": module(**{"a\nb": DOUBLE})})
    assert (status, errors) == (0, "")
    assert "# function 0, 'a\\nb': [i32] -> [i32]" in output
    exec(output, defined := {})
    assert defined["call0"](21) == 42


def test_dump_says_what_is_wrong_with_a_module(cli):
    report = "a.wasm: CompileError: expected magic word 00 61 73 6d, found 28 6d 6f 64 @+0\n"
    assert cli("dump", "a.wasm", **{"a.wasm": "(module)"}) == (1, "", report)


def test_a_module_can_be_imported_and_imports_others(cli, tmp_path):
    data = module(
        imports=[("hello", "i:i")],
        f=Func(":i", "i32.const 1 call 0"),
        variables=[("i", "i32.const 3")],
    )
    files = {
        "a.wasm": data.replace(sized(b"env"), sized(b"./b")),
        "main.mjs": "import { f, global0 } from './a.wasm'; console.log(f(), global0)",
    }
    (tmp_path / "b").write_text("export const hello = (n) => n + 1")
    assert cli("run", "main.mjs", **files) == (0, "2 3\n", "")


def test_importing_what_is_no_module_names_the_file(cli):
    status, _, errors = cli("run", "main.mjs", **{"a.wasm": "x", "main.mjs": "import './a.wasm'"})
    assert status == 1 and "CompileError" in errors and "a.wasm: expected magic word" in errors


def test_compile_leaves_a_run_nothing_to_compile(cli, monkeypatch, tmp_path):
    monkeypatch.setenv("SHAPELING_CACHE_DIR", str(tmp_path / "cache"))
    monkeypatch.setattr(command, "_library_files", list)
    monkeypatch.setattr(command, "_try_out_library", list)
    files = {
        "app/a.wasm": module(double=DOUBLE, data=bytes(5000)),
        "app/main.mjs": "import { double } from './a.wasm'; console.log(double(4))",
    }
    assert cli("compile", "app", **files)[1].startswith("Compiled 2 files")
    monkeypatch.delattr(compiling, "_compile")
    monkeypatch.delattr(compiling, "validate_bodies")
    assert cli("run", "app/main.mjs") == (0, "8\n", "")
    code_cache.clear()


def test_a_profile_names_its_functions(cli, tmp_path):
    busy = Func("i:", "loop local.get 0 i32.const 1 i32.sub local.tee 0 br_if 0 end")
    files = {
        "a.wasm": module(busy=busy, name=""),
        "main.mjs": "(await import('./a.wasm')).busy(2e6)",
    }
    assert cli("run", "--cpu-profile", "out.json", "main.mjs", **files)[0] == 0
    frames = [
        each["callFrame"] for each in json.loads((tmp_path / "out.json").read_text())["nodes"]
    ]
    assert {each["functionName"] for each in frames if each["url"].startswith("wasm://")} == {
        "busy"
    }
