import gc
import threading
import weakref
from concurrent.futures import ThreadPoolExecutor

import pytest

import shapeling
from tests.processes import in_new_process
from tests.wasm.assembly import Func, exports, module

SPIN = Func(":", "loop br 0 end")


def test_an_int_of_any_size_will_do_for_an_i64():
    add = Func("li:l", "local.get 0 local.get 1 i64.extend_i32_s i64.add call 0 i64.add")
    made = exports({"one": lambda: 1}, imports=[("one", ":l")], add=add)
    assert [made.add(1, 2), made.add(2**63 - 1, 0), made.add(-5, -5)] == [4, -(2**63), -9]
    with pytest.raises(shapeling.JSError, match=r"Cannot convert 1\.5 to a BigInt"):
        made.add(1.5, 0)


def test_a_callback_reads_and_writes_the_memory():
    def shout(address, size):
        made.memory.write(address, made.memory.read(address, size).upper())

    code = Func(":i", "i32.const 1 i32.const 2 call 0 i32.const 1 i32.load8_u")
    made = exports({"shout": shout}, imports=[("shout", "ii:")], f=code, data=b"abcd")
    assert isinstance(made.memory, shapeling.WasmMemory)
    assert (made.f(), made.memory.read(0, 4)) == (ord("B"), b"aBCd")


@pytest.mark.parametrize(("address", "size"), [(65_535, 2), (-1, 1), (2**40, 0), (5, -1)])
def test_an_access_outside_the_memory_is_refused(address, size):
    with pytest.raises(IndexError, match=f"{size} bytes at {address} are not in a memory of 65536"):
        exports().memory.read(address, size)


def test_a_write_that_does_not_fit_writes_nothing():
    memory = exports().memory
    with pytest.raises(IndexError):
        memory.write(65_535, b"ab")
    with pytest.raises(TypeError, match="data must be bytes, not str"):
        memory.write(0, "ab")
    assert memory.read(65_535, 1) == b"\0"


def test_what_a_callback_raises_is_the_cause():
    made = exports({"fail": lambda: [][0]}, imports=[("fail", ":")], f=Func(":", "call 0"))
    with pytest.raises(shapeling.JSError) as caught:
        made.f()
    assert isinstance(caught.value.__cause__, IndexError)


def test_one_instance_can_import_from_another():
    context = shapeling.Context()
    first = context.load_wasm(module(seven=Func(":l", "i64.const 7")))
    second = module(imports=[("seven", ":l")], f=Func(":l", "call 0"))
    assert context.load_wasm(bytearray(second), {"env": first}).f() == 7


@pytest.mark.parametrize(
    ("given", "imports", "error", "message"),
    [
        ("a.wasm", None, TypeError, "module must be the bytes of a .wasm file, not str"),
        (b"\xef\xbb\xbf\0asm", None, shapeling.JSError, "CompileError: .*found ef bb bf 00"),
        (module(imports=[("f", ":")]), None, shapeling.JSError, 'Import #0 "env" "f": module is'),
        (module(imports=[("f", ":")]), {"env": {"f": 1}}, shapeling.JSError, "LinkError"),
    ],
)
def test_bad_input_names_its_cause(given, imports, error, message):
    with pytest.raises(error, match=message):
        shapeling.Context().load_wasm(given, imports)


def test_the_limits_reach_it():
    context = shapeling.Context(memory_limit=8 << 20)
    grow = Func(":", "loop i32.const 1 memory.grow drop br 0 end")
    made = context.load_wasm(module(spin=SPIN, grow=grow))
    with pytest.raises(shapeling.TimeLimitError) as caught:
        made.spin(time_limit=0.3)
    assert "wasm-function[0]" in caught.value.stack
    with pytest.raises(shapeling.MemoryLimitError):
        made.grow()
    with pytest.raises(shapeling.MemoryLimitError):
        shapeling.Context(memory_limit=8 << 20).load_wasm(module(memory=(200,)))


def test_threads_share_a_modules_code_and_nothing_else():
    step = (
        "local.get 0 f32.const 0.5 f32.add local.set 0 local.get 1 i32.const 1 i32.add local.tee 1"
    )
    data = module(
        f=Func("f:f", f"loop {step} i32.const 20000 i32.lt_u br_if 0 end local.get 0", "i")
    )
    with ThreadPoolExecutor(4) as pool:
        results = pool.map(lambda start: shapeling.Context().load_wasm(data).f(start), range(8))
    assert list(results) == [start + 10_000 for start in range(8)]


def test_an_instance_is_freed_though_its_memory_is_not():
    context = shapeling.Context()
    made = context.load_wasm(module(f=Func(":i", "i32.const 0 i32.load")))
    made.f()
    memory, code = made.memory, weakref.ref(made.f._target.function.call)
    del made
    gc.collect()
    assert (code(), memory.grow(1)) == (None, 1)


@in_new_process
def test_recursion_by_any_route_overflows_safely_in_a_small_thread():
    data = module(
        imports=[("back", ":")],
        direct=Func(":", "call 1"),
        through_a_trampoline=Func(":", "call 2 return_call 2"),
        through_a_script=Func(":", "call 0"),
    )

    def overflow(name):
        context = shapeling.Context()
        imports = context.eval("({ env: { back: () => made.through_a_script() } })")
        made = context.globals["made"] = context.load_wasm(data, imports)
        with pytest.raises(shapeling.JSError, match="Maximum call stack size exceeded"):
            made[name]()

    threading.stack_size(512 << 10)
    with ThreadPoolExecutor(1) as pool:
        list(pool.map(overflow, ["direct", "through_a_trampoline", "through_a_script"]))
