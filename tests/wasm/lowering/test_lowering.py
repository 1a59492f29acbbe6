"""What an expression that waits on the stack, or a known range, could get wrong."""

import math

import pytest

import shapeling
from shapeling.wasm.binary.opcodes import OPCODES
from shapeling.wasm.dump import dump_module
from shapeling.wasm.execution import lanes
from shapeling.wasm.lowering.state import HANDLERS
from shapeling.wasm.lowering.vectors import by_helper
from tests.wasm.assembly import Func, exports, function, module

STORE_9 = "i32.const 0 i32.const 9 i32.store"


def last_line(type, code):
    return "\n".join(dump_module(module(f=Func(type, code)))).splitlines()[-1].strip()


def test_every_instruction_can_be_lowered():
    assert {opcode.name for opcode in OPCODES.values()} <= set(HANDLERS)
    helped = [name for name, handler in HANDLERS.items() if handler is by_helper]
    assert len(helped) > 150
    assert all(callable(lanes.operation(name.replace(".", "_"))) for name in helped)


@pytest.mark.parametrize(
    ("code", "result"),
    [
        ("local.get 0 i32.const 9 local.set 0", 5),
        ("local.get 0 i32.const 9 local.tee 0 i32.sub", -4),
        ("local.get 0 i32.const 1 if i32.const 9 local.set 0 end", 5),
        ("local.get 0 call 1 local.set 0", 5),
        (f"i32.const 0 i32.load {STORE_9}", 1),
        ("i32.const 0 i32.load call 1 drop", 1),
        ("i32.const 0 i32.load i32.const 0 i32.const 9 i32.const 4 memory.fill", 1),
        ("global.get 0 i32.const 9 global.set 0", 2),
        ("global.get 0 call 1 drop", 2),
        ("memory.size i32.const 1 memory.grow drop", 1),
        ("local.get 0 " * 100 + "i32.const 9 local.set 0 " + "i32.add " * 99, 500),
    ],
)
def test_an_operand_keeps_the_value_that_it_was_pushed_with(code, result):
    changes = Func(":i", f"{STORE_9} i32.const 9 global.set 0 i32.const 9")
    made = exports(f=Func("i:i", code), g=changes, data=b"\1", variables=[("i", "i32.const 2")])
    assert made.f(5) == result


@pytest.mark.parametrize(
    "use",
    [
        "drop i32.const 1",
        "i32.const 0 i32.and",
        "i32.const 0 i32.mul",
        "i32.const 1 i32.const 0 select",
        "i32.eqz local.get 0 i32.eqz i32.and",
        "i32.const 1 return",
        "i32.const 1 br 0",
        f"{STORE_9}",
        "i32.const 1 i32.const 0 i32.div_u i32.add",
    ],
)
def test_a_load_traps_first_even_if_its_value_is_not_needed(use):
    made = exports(f=Func("i:i", f"local.get 0 i32.load {use}"))
    with pytest.raises(shapeling.JSError, match="memory access out of bounds"):
        made.f(65_533)
    assert made.memory.read(0, 1) == b"\0"


@pytest.mark.parametrize(
    ("code", "line"),
    [
        ("local.get 0 i32.load 8", "return U32_8[v0]"),
        ("local.get 0 i32.load8_u i32.const 1 i32.add", "return U8[v0] + 1"),
        ("local.get 0 i32.load8_u i32.const 255 i32.and", "return U8[v0]"),
        ("local.get 0 i32.const 24 i32.shr_u local.tee 0 local.get 0 i32.mul", "return v0 * v0"),
        (
            "local.get 0 local.get 0 i32.mul local.get 0 i32.xor",
            "return ((v0 * v0) ^ v0) & 4294967295",
        ),
        ("local.get 0 i32.load i32.const 5 i32.lt_s", "return 1 if (I32[v0] < 5) else 0"),
    ],
)
def test_a_mask_is_written_once_or_not_at_all(code, line):
    assert last_line("i:i", code) == line


def test_an_address_wraps_but_its_offset_does_not():
    assert function("i:i", "local.get 0 i32.const 8 i32.add i32.load8_u", data=b"abcde")(-4) == 101
    with pytest.raises(shapeling.JSError, match="out of bounds"):
        function("i:i", "local.get 0 i32.load8_u 8")(-4)


def test_a_long_expression_is_cut_into_lines():
    run = function("i:i", "local.get 0 " + "i32.const 3 i32.mul local.get 0 i32.add " * 3000)
    assert run(1) % 2**32 == (3**3001 - 1) // 2 % 2**32


def test_a_long_chain_of_tests_is_too():
    assert function("i:i", "local.get 0 " + "i32.eqz " * 3001)(0) == 1


def test_an_f32_is_rounded_after_each_step():
    code = "local.get 0 f32.const 1 f32.add local.get 0 f32.sub"
    assert [function("f:f", code)(each) for each in (2**24, 4)] == [0, 1]
    assert function("f:f", "local.get 0 local.get 0 f32.mul")(1e30) == math.inf


def test_a_signalling_nan_is_moved_unchanged():
    code = "i32.const 4 i32.const 0 f32.load local.tee 0 f32.neg f32.store i32.const 4 i32.load"
    assert function(":i", code, "f", data=b"\1\0\x80\x7f")() == 0xFF800001 - 2**32


def test_a_local_that_one_path_sets_is_zero_on_the_other():
    run = function("i:l", "local.get 0 if i64.const 7 local.set 1 end local.get 1", "l")
    assert [run(1), run(0)] == [7, 0]


def test_a_loops_parameters_change_all_at_once():
    swap = "local.set 1 local.set 2 local.get 1 local.get 2"
    again = "local.get 0 i32.const 1 i32.sub local.tee 0 br_if 0"
    run = function("i:ii", f"i32.const 1 i32.const 2 loop ii:ii {swap} {again} end", "ii")
    assert [run(3), run(4)] == [[2, 1], [1, 2]]


def test_tail_calls_take_no_stack():
    down = "local.get 0 i32.eqz if i32.const {} return end local.get 0 i32.const 1 i32.sub"
    even = Func("i:i", f"{down.format(1)} return_call 1")
    odd = Func("i:i", f"{down.format(0)} i32.const 0 return_call_indirect i:i,0")
    assert exports(even=even, odd=odd).even(50_001) == 0


def test_try_table_hands_on_the_payload_and_the_exception():
    inner = "block :ix try_table 1/0/0 local.get 0 throw 0 end unreachable end throw_ref"
    code = f"block :i try_table 0/0/0 {inner} end unreachable end"
    assert function("i:i", code, tags=["i"])(7) == 7


def test_delegate_passes_the_handlers_between():
    inner = "try :i try :i throw 0 delegate 1 catch_all i32.const 1 end"
    code = f"try :i {inner} catch_all i32.const 2 end"
    assert function(":i", code, tags=[""])() == 2


def test_a_lanes_carry_stays_in_it():
    code = "local.get 0 i8x16.splat i32.const 1 i8x16.splat i8x16.add i32x4.extract_lane 3"
    assert [function("i:i", code)(each) for each in (255, 1)] == [0, 0x02020202]
