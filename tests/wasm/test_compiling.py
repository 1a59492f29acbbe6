"""Functions are compiled when they are called, once for all contexts and processes."""

import pytest

import shapeling
from shapeling.compiler.cache.code_cache import code_cache, eval_cache
from shapeling.wasm import compiling
from tests.wasm.assembly import Func, module

LARGE = module(
    first=Func(":i", "call 1"),
    second=Func(":i", "i32.const 7"),
    unused=Func(":", "nop " * 5000),
)


@pytest.fixture
def work(monkeypatch, tmp_path):
    """What has been validated and compiled."""
    log, validate, compile = [], compiling.validate_bodies, compiling._compile
    monkeypatch.setenv("SHAPELING_CACHE_DIR", str(tmp_path))
    monkeypatch.setattr(compiling, "validate_bodies", lambda m: log.append("all") or validate(m))
    monkeypatch.setattr(compiling, "_compile", lambda m, i: log.append(i) or compile(m, i))
    code_cache.clear()
    eval_cache.clear()
    yield log
    code_cache.clear()


def test_a_function_is_compiled_at_its_first_call(work):
    exports = shapeling.Context().load_wasm(LARGE)
    assert work == ["all"]
    assert exports.first() == exports.second() == shapeling.Context().load_wasm(LARGE).first() == 7
    assert work == ["all", 0, 1]


def test_the_next_process_does_only_what_is_new(work):
    shapeling.Context().load_wasm(LARGE).second()
    code_cache.clear()
    assert shapeling.Context().load_wasm(LARGE).first() == 7
    assert work == ["all", 1, 0]


def test_without_the_cache_nothing_is_kept(work, tmp_path):
    for _ in range(2):
        shapeling.Context(cache=False).load_wasm(LARGE).second()
    code_cache.clear()
    assert (work, list(tmp_path.iterdir())) == (["all", 1, "all", 1], [])


def test_a_flood_of_small_modules_leaves_a_large_one(work, monkeypatch):
    monkeypatch.setenv("SHAPELING_NO_DISK_CACHE", "1")
    monkeypatch.setattr(code_cache, "max_scripts", 4)
    context = shapeling.Context()
    for data in (LARGE, *(module(data=bytes([each])) for each in range(9)), LARGE):
        context.load_wasm(data)
    assert work == ["all"] * 10


def test_a_module_that_is_refused_is_refused_again(work):
    for _ in range(2):
        with pytest.raises(shapeling.JSError, match="CompileError"):
            shapeling.Context().load_wasm(module(f=Func(":i", "nop " * 5000)))
        code_cache.clear()


@pytest.mark.parametrize(("padding", "compiled"), [(0, {0, 1, 2}), (300_000, set())])
def test_a_small_module_that_is_awaited_is_ready(work, padding, compiled):
    data = module(a=Func(":", "call 1"), b=Func(":", ""), c=Func(":", "nop " * padding))
    shapeling.Context().call("WebAssembly.compile", data).result()
    assert set(work) == {"all", *compiled}


def test_what_no_export_calls_is_left(work):
    data = module(a=Func(":", "call 1"), b=Func(":", ""), c=Func(":", ""))
    hidden = data.replace(b"\1b\0\1", b"\1b\0\0").replace(b"\1c\0\2", b"\1c\0\0")
    shapeling.Context().call("WebAssembly.compile", hidden).result()
    assert work == ["all", 0, 1]
