import gc
import weakref

import pytest

import shapeling
from shapeling.limits.cpython import overlapping_views
from shapeling.limits.process_size import process_size
from shapeling.wasm.binary.types import Limits
from shapeling.wasm.execution.memory import Memory
from shapeling.wasm.execution.views import PackedView, Views
from tests.wasm.assembly import Func, exports

ACCESS = {
    "load": Func("i:l", "local.get 0 i64.load 1"),
    "store": Func("il:", "local.get 0 local.get 1 i64.store 1"),
    "narrow": Func("d:f", "i32.const 1 local.get 0 f32.demote_f64 f32.store i32.const 1 f32.load"),
}


@pytest.fixture(params=["overlapping", "packed"])
def made(request, monkeypatch):
    if request.param == "packed":
        monkeypatch.setattr(overlapping_views, "_find_reshape", lambda: None)
    view = Views(memoryview(bytearray(8)))["U32_1"]
    assert type(view) is (PackedView if request.param == "packed" else memoryview)
    return exports(**ACCESS, data=bytes(range(20)))


def test_a_load_may_start_at_any_byte(made):
    expected = [int.from_bytes(range(start + 1, start + 9), "little") for start in range(9)]
    assert [made.load(start) for start in range(9)] == expected
    assert made.narrow(1e300) == float("inf")


def test_the_last_item_ends_where_the_memory_does(made):
    made.store(65_527, -2)
    for address in (65_528, 65_535, 2**31, -1):
        for access in (made.load, made.store):
            with pytest.raises(
                shapeling.JSError, match="RuntimeError: memory access out of bounds"
            ):
                access(address, 0)
    assert made.load(65_527) == -2


def test_code_sees_the_memory_as_it_grows(made):
    for pages in range(1, 30):
        made.store(pages * 65_536 - 9, pages)
        assert made.memory.grow(1) == pages
    assert [made.load(pages * 65_536 - 9) for pages in range(1, 31)] == [*range(1, 30), 0]


def test_a_function_sees_growth_that_an_import_brings_about():
    beyond = "i32.const 70000"
    code = f"i32.const 0 i32.load drop call 0 {beyond} i32.const 7 i32.store {beyond} i32.load"
    made = exports(
        {"more": lambda: made.memory.grow(1)}, imports=[("more", ":")], f=Func(":i", code)
    )
    assert made.f() == 7


def test_growing_a_page_at_a_time_seldom_copies():
    memory, copies = Memory(Limits(1, None)), 0
    for _ in range(400):
        block = memory.bytes.obj
        memory.grow(1)
        copies += memory.bytes.obj is not block
    assert copies < 30


def test_a_view_keeps_its_bytes_alive():
    class Block(bytearray):
        pass

    block = Block(range(16))
    alive, view = weakref.ref(block), Views(memoryview(block))["U16_3"]
    del block
    gc.collect()
    assert (len(view), view[11]) == (12, 0x0F0E)
    del view
    assert alive() is None


def test_a_long_fill_has_its_exact_ends():
    memory = Memory(Limits(40, None))
    memory.fill(3, 0x107, 2_500_000)
    assert memory.bytes == bytes(3) + b"\7" * 2_500_000 + bytes(40 * 65_536 - 2_500_003)


def test_a_large_memory_takes_only_the_pages_that_are_written():
    before = process_size()
    memory = exports(memory=(16_000,)).memory
    memory.write(16_000 * 65_536 - 1, b"a")
    assert process_size() - before < 100 << 20


def test_the_memory_limit_counts_pages_that_are_not_written():
    context = shapeling.Context(memory_limit=16 << 20, time_limit=30)
    with pytest.raises(shapeling.MemoryLimitError):
        context.eval("for (const all = []; ; ) all.push(new WebAssembly.Memory({ initial: 100 }))")
