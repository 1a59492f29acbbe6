"""Bad modules are refused with their cause and its offset."""

import pytest

from shapeling.wasm.compiling import CompiledModule
from shapeling.wasm.errors import CompileError
from tests.wasm.assembly import Func, module
from tools.wasm_binary import HEADER, leb, sized

HUGE = leb(2**32 - 1)
ONE_FUNCTION = HEADER + b"\1\4\1\x60\0\0\3\2\1\0"


def refusal(data):
    with pytest.raises(CompileError) as caught:
        CompiledModule(data, use_cache=False)
    return str(caught.value)


def section(code, contents):
    return HEADER + bytes([code]) + sized(contents)


def body(code):
    return ONE_FUNCTION + b"\x0a" + sized(b"\1" + sized(code))


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"", "expected magic word 00 61 73 6d, found no bytes @+0"),
        (b"<!DOCTYPE html>", "expected magic word 00 61 73 6d, found 3c 21 44 4f @+0"),
        (b"\0asm\2\0\0\0", "expected version 1, found 2 @+4"),
        (HEADER + b"\1" + HUGE, "expected 4294967295 bytes, but only 0 are left @+14"),
        (section(1, HUGE), "4294967295 entries of the type section are more than the limit"),
        (section(1, leb(999_999)), "expected 999999 entries of the type section, but only 0 bytes"),
        (section(1, b"\x80" * 6), "an integer has too many bytes for 32 bits @+10"),
        (section(0, b"\2a\xff"), "a name is not UTF-8 @+12"),
        (section(1, b"\0") + b"\1\1\0", "the type section is repeated or out of order @+11"),
        (ONE_FUNCTION, "1 functions have no body @+18"),
        (body(b"\1" + HUGE + b"\x7f\x0b"), "more locals than the limit of 50000 @+23"),
        (body(b"\0\x0e" + HUGE), "4294967295 labels are more than the limit of 65520 @+24"),
        (body(b"\0\x01"), "Compiling function #0 failed: the function has no end @+24"),
        (body(b"\0\x0b\x01"), "1 bytes are left over after the function's end @+24"),
        (body(b"\0\xff\x0b"), "invalid opcode 0xff @+23"),
        (body(b"\0\x42\0\x45\x0b"), "i32.eqz expected [i32], found [i64] @+25"),
    ],
)
def test_a_malformed_module_is_refused_with_its_offset(data, message):
    assert message in refusal(data)


@pytest.mark.parametrize(
    ("data", "proposal"),
    [
        (section(1, b"\1\x5f\0"), "GC"),
        (section(1, b"\1\x60\1\x6e\0"), "GC"),
        (body(b"\0\xfb\0\x0b"), "GC"),
        (section(5, b"\1\3\1\1"), "threads"),
        (body(b"\0\xfe\3\0\x0b"), "threads"),
        (section(5, b"\1\4\1"), "memory64"),
        (section(5, b"\2\0\1\0\1"), "multi-memory"),
        (body(b"\0\xfd\x80\2\x0b"), "relaxed SIMD"),
        (body(b"\0\x14\0\x0b"), "typed function references"),
        (section(6, b"\1\x7f\0\x41\1\x41\1\x6a\x0b"), "extended constant expressions"),
        (b"\0asm\x0d\0\1\0", "component model"),
    ],
)
def test_a_proposal_is_named(data, proposal):
    assert f"needs the {proposal} proposal" in refusal(data)


def test_a_module_that_is_cut_short_anywhere_is_refused_or_whole():
    data = module(f=Func("i:i", "local.get 0 f64.const 1 drop"), data=b"abc", name="m")
    outcomes = set()
    for length in range(len(data)):
        try:
            outcomes.add(len(CompiledModule(data[:length], use_cache=False).module.bodies))
        except CompileError as error:
            assert error.offset <= length
            outcomes.add("refused")
    assert outcomes == {0, 1, "refused"}


def test_calls_cannot_pile_up_a_stack_of_any_height():
    many = Func(":" + "i" * 1000, "unreachable")
    assert "the stack is higher than" in refusal(module(many=many, f=Func(":", "call 0 " * 1001)))


def test_a_broken_name_section_is_no_error():
    data = module(f=Func(":", ""), name="m")
    assert CompiledModule(data, False).names == ("m", {0: "f"})
    assert CompiledModule(data[:-1] + b"\xff", False).names == ("m", {})
