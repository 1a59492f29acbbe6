"""What `tools.wasm_fuzz` has found, cut down. A seed means another module once the tool changes."""

import pytest

import shapeling
from tests.wasm.assembly import Func, function, module


@pytest.mark.parametrize("extract", ["i8x16.extract_lane_s", "i16x8.extract_lane_u"])
def test_the_first_lane_of_a_constant(extract):
    assert function(":i", f"v128.const 0x70000003a {extract} 0")() == 0x3A


@pytest.mark.parametrize(
    ("target", "message"), [(0, "element segment out of bounds"), (9, "table index is out")]
)
def test_table_init_names_what_is_too_short(target, message):
    with pytest.raises(shapeling.JSError, match=message):
        function("i:", "local.get 0 i32.const 0 i32.const 1 table.init 0,0")(target)


def test_an_offset_may_be_padded_to_64_bits_but_not_use_them():
    wide = module(f=Func(":i", f"i32.const 0 i32.load8_u {1 << 63 | 1}"), data=b"ab")
    with pytest.raises(shapeling.JSError, match="too large for 32 bits"):
        shapeling.Context().load_wasm(wide)
    padded = wide.replace(b"\x80\x80\1", b"\x80\x80\0")
    assert shapeling.Context().load_wasm(padded).f() == ord("b")
