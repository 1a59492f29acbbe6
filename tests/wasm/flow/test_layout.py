"""Nests and switches past all of CPython's bounds."""

import pytest

from shapeling.wasm.dump import dump_module
from tests.wasm.assembly import Func, function, module

ADD = "local.get 1 i32.const {} i32.add local.set 1 "


def python_of(type, code):
    return "\n".join(dump_module(module(f=Func(type, code))))


@pytest.mark.parametrize("cases", [3, 12, 40, 3000])
def test_a_switch_falls_through_from_any_case(cases):
    labels = ",".join(map(str, range(cases)))
    code = "block " * cases + f"local.get 0 br_table {labels} " + ("end " + ADD.format(1)) * cases
    run = function("i:i", f"{code} local.get 1", "i")
    chosen = [0, 1, cases // 2, cases - 1]
    assert [run(each) for each in chosen] == [cases - each for each in chosen]
    assert run(cases) == run(-1) == 1


def test_the_largest_table_of_labels():
    labels = ",".join(str(index % 3) for index in range(65_521))
    code = f"block block block local.get 0 br_table {labels} end i32.const 7 return end "
    run = function("i:i", f"{code} i32.const 8 return end i32.const 9")
    assert [run(each) for each in (65_517, 65_518, 65_519, 65_520, 2**31)] == [7, 8, 9, 7, 7]


@pytest.mark.parametrize("depth", [5, 25, 120, 2000])
def test_a_branch_leaves_any_number_of_loops(depth):
    """Each loop would go round for ever, but for the branch out of them all."""
    inner = ADD.format(1) + f"local.get 1 local.get 0 i32.eq br_if {depth} "
    code = f"block {'loop ' * depth} {inner} {'br 0 end ' * depth} end local.get 1"
    assert function("i:i", code, "i")(5) == 5


@pytest.mark.parametrize("depth", [5, 70, 2000])
def test_ifs_nest_to_any_depth(depth):
    tests = "".join(f"local.get 0 i32.const {level} i32.gt_u if " for level in range(depth))
    code = tests + f"else {ADD.format(1000)} end {ADD.format(1)}" * depth + "local.get 1"
    run = function("i:i", code, "i")
    assert [run(0), run(3), run(depth)] == [1001, 1004, depth]


@pytest.mark.parametrize("depth", [2, 9, 300])
def test_each_of_a_nest_of_handlers_runs_in_turn(depth):
    handler = f"catch 0 drop {ADD.format(1)} local.get 1 local.get 0 i32.lt_u if rethrow 1 end end "
    code = "try " * depth + "i32.const 0 throw 0 " + handler * depth + "local.get 1"
    run = function("i:i", code, "i", tags=["i"])
    assert [run(1), run(2), run(depth)] == [1, 2, depth]


def test_a_loop_around_a_switch_is_an_interpreter():
    """Each byte of the memory adds itself to a sum, and 0 ends it."""
    cases = "".join(f"end {ADD.format(each)} br {40 - each} " for each in range(1, 41))
    labels = ",".join(map(str, [41, *range(40), 41]))
    fetch = "local.get 0 i32.load8_u local.get 0 i32.const 1 i32.add local.set 0"
    code = f"block loop {'block ' * 40} {fetch} br_table {labels} {cases} end end local.get 1"
    assert function("i:i", code, "i", data=bytes([3, 40, 1, 17, 0, 5]))(0) == 61


def test_a_block_that_is_only_skipped_needs_no_loop():
    text = python_of("i:", "block local.get 0 br_if 0 i32.const 0 call 0 end")
    assert text.endswith("    if not v0:\n        call0(0)\n    return")
