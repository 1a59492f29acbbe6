"""https://webassembly.github.io/spec/core/appendix/index-instructions.html"""

from __future__ import annotations

import sys
from collections.abc import Iterator
from typing import Final

from .types import F32, F64, I32, I64, V128, VALUE_TYPES

__stops__ = "anywhere"

# A row is a run of opcodes: the first one's number, their type, their immediate, and their names.
# In a type, `i l f d v` are i32, i64, f32, f64 and v128, and `*` leaves it to the validator.
# A name that starts with a dot has the prefix of the one before, and `-` is a gap.
_ROWS: Final = """
00    *     -            unreachable
01    :     -            nop
02    *     block        block loop if
05    *     -            else
06    *     block        try
07    *     index        catch throw rethrow
0a    *     -            throw_ref end
0c    *     index        br br_if
0e    *     labels       br_table
0f    *     -            return
10    *     index        call - return_call
11    *     indices      call_indirect - return_call_indirect
18    *     index        delegate
19    *     -            catch_all drop select
1c    *     types        select
1f    *     catches      try_table
20    *     index        local.get .set .tee global.get .set table.get .set
28    i:i   access4      i32.load
29    i:l   access8      i64.load
2a    i:f   access4      f32.load
2b    i:d   access8      f64.load
2c    i:i   access1      i32.load8_s .load8_u
2e    i:i   access2      i32.load16_s .load16_u
30    i:l   access1      i64.load8_s .load8_u
32    i:l   access2      i64.load16_s .load16_u
34    i:l   access4      i64.load32_s .load32_u
36    ii:   access4      i32.store
37    il:   access8      i64.store
38    if:   access4      f32.store
39    id:   access8      f64.store
3a    ii:   access1      i32.store8
3b    ii:   access2      i32.store16
3c    il:   access1      i64.store8
3d    il:   access2      i64.store16
3e    il:   access4      i64.store32
3f    :i    memory       memory.size
40    i:i   memory       memory.grow
41    :i    integer4     i32.const
42    :l    integer8     i64.const
43    :f    bits4        f32.const
44    :d    bits8        f64.const
45    i:i   -            i32.eqz
46    ii:i  -            i32.eq .ne .lt_s .lt_u .gt_s .gt_u .le_s .le_u .ge_s .ge_u
50    l:i   -            i64.eqz
51    ll:i  -            i64.eq .ne .lt_s .lt_u .gt_s .gt_u .le_s .le_u .ge_s .ge_u
5b    ff:i  -            f32.eq .ne .lt .gt .le .ge
61    dd:i  -            f64.eq .ne .lt .gt .le .ge
67    i:i   -            i32.clz .ctz .popcnt
6a    ii:i  -            i32.add .sub .mul .div_s .div_u .rem_s .rem_u
71    ii:i  -            i32.and .or .xor .shl .shr_s .shr_u .rotl .rotr
79    l:l   -            i64.clz .ctz .popcnt
7c    ll:l  -            i64.add .sub .mul .div_s .div_u .rem_s .rem_u
83    ll:l  -            i64.and .or .xor .shl .shr_s .shr_u .rotl .rotr
8b    f:f   -            f32.abs .neg .ceil .floor .trunc .nearest .sqrt
92    ff:f  -            f32.add .sub .mul .div .min .max .copysign
99    d:d   -            f64.abs .neg .ceil .floor .trunc .nearest .sqrt
a0    dd:d  -            f64.add .sub .mul .div .min .max .copysign
a7    l:i   -            i32.wrap_i64
a8    f:i   -            i32.trunc_f32_s .trunc_f32_u
aa    d:i   -            i32.trunc_f64_s .trunc_f64_u
ac    i:l   -            i64.extend_i32_s .extend_i32_u
ae    f:l   -            i64.trunc_f32_s .trunc_f32_u
b0    d:l   -            i64.trunc_f64_s .trunc_f64_u
b2    i:f   -            f32.convert_i32_s .convert_i32_u
b4    l:f   -            f32.convert_i64_s .convert_i64_u
b6    d:f   -            f32.demote_f64
b7    i:d   -            f64.convert_i32_s .convert_i32_u
b9    l:d   -            f64.convert_i64_s .convert_i64_u
bb    f:d   -            f64.promote_f32
bc    f:i   -            i32.reinterpret_f32
bd    d:l   -            i64.reinterpret_f64
be    i:f   -            f32.reinterpret_i32
bf    l:d   -            f64.reinterpret_i64
c0    i:i   -            i32.extend8_s .extend16_s
c2    l:l   -            i64.extend8_s .extend16_s .extend32_s
d0    *     heap         ref.null
d1    *     -            ref.is_null
d2    *     index        ref.func

fc00  f:i   -            i32.trunc_sat_f32_s .trunc_sat_f32_u
fc02  d:i   -            i32.trunc_sat_f64_s .trunc_sat_f64_u
fc04  f:l   -            i64.trunc_sat_f32_s .trunc_sat_f32_u
fc06  d:l   -            i64.trunc_sat_f64_s .trunc_sat_f64_u
fc08  *     indices      memory.init
fc09  *     index        data.drop
fc0a  iii:  memories     memory.copy
fc0b  iii:  memory       memory.fill
fc0c  *     indices      table.init - .copy
fc0d  *     index        elem.drop - table.grow .size .fill

fd00  i:v   access16     v128.load
fd01  i:v   access8      v128.load8x8_s .load8x8_u .load16x4_s .load16x4_u .load32x2_s .load32x2_u
fd07  i:v   access1      v128.load8_splat
fd08  i:v   access2      v128.load16_splat
fd09  i:v   access4      v128.load32_splat
fd0a  i:v   access8      v128.load64_splat
fd0b  iv:   access16     v128.store
fd0c  :v    bits16       v128.const
fd0d  vv:v  shuffle      i8x16.shuffle
fd0e  vv:v  -            i8x16.swizzle
fd0f  i:v   -            i8x16.splat i16x8.splat i32x4.splat
fd12  l:v   -            i64x2.splat
fd13  f:v   -            f32x4.splat
fd14  d:v   -            f64x2.splat
fd15  v:i   lane1        i8x16.extract_lane_s .extract_lane_u
fd17  vi:v  lane1        i8x16.replace_lane
fd18  v:i   lane2        i16x8.extract_lane_s .extract_lane_u
fd1a  vi:v  lane2        i16x8.replace_lane
fd1b  v:i   lane4        i32x4.extract_lane
fd1c  vi:v  lane4        i32x4.replace_lane
fd1d  v:l   lane8        i64x2.extract_lane
fd1e  vl:v  lane8        i64x2.replace_lane
fd1f  v:f   lane4        f32x4.extract_lane
fd20  vf:v  lane4        f32x4.replace_lane
fd21  v:d   lane8        f64x2.extract_lane
fd22  vd:v  lane8        f64x2.replace_lane
fd23  vv:v  -            i8x16.eq .ne .lt_s .lt_u .gt_s .gt_u .le_s .le_u .ge_s .ge_u
fd2d  vv:v  -            i16x8.eq .ne .lt_s .lt_u .gt_s .gt_u .le_s .le_u .ge_s .ge_u
fd37  vv:v  -            i32x4.eq .ne .lt_s .lt_u .gt_s .gt_u .le_s .le_u .ge_s .ge_u
fd41  vv:v  -            f32x4.eq .ne .lt .gt .le .ge f64x2.eq .ne .lt .gt .le .ge
fd4d  v:v   -            v128.not
fd4e  vv:v  -            v128.and .andnot .or .xor
fd52  vvv:v -            v128.bitselect
fd53  v:i   -            v128.any_true
fd54  iv:v  lane_access1 v128.load8_lane
fd55  iv:v  lane_access2 v128.load16_lane
fd56  iv:v  lane_access4 v128.load32_lane
fd57  iv:v  lane_access8 v128.load64_lane
fd58  iv:   lane_access1 v128.store8_lane
fd59  iv:   lane_access2 v128.store16_lane
fd5a  iv:   lane_access4 v128.store32_lane
fd5b  iv:   lane_access8 v128.store64_lane
fd5c  i:v   access4      v128.load32_zero
fd5d  i:v   access8      v128.load64_zero
fd5e  v:v   -            f32x4.demote_f64x2_zero f64x2.promote_low_f32x4 i8x16.abs .neg .popcnt
fd63  v:i   -            i8x16.all_true .bitmask
fd65  vv:v  -            i8x16.narrow_i16x8_s .narrow_i16x8_u
fd67  v:v   -            f32x4.ceil .floor .trunc .nearest
fd6b  vi:v  -            i8x16.shl .shr_s .shr_u
fd6e  vv:v  -            i8x16.add .add_sat_s .add_sat_u .sub .sub_sat_s .sub_sat_u
fd74  v:v   -            f64x2.ceil .floor - - - - .trunc
fd76  vv:v  -            i8x16.min_s .min_u .max_s .max_u - .avgr_u
fd7c  v:v   -            i16x8.extadd_pairwise_i8x16_s .extadd_pairwise_i8x16_u
fd7e  v:v   -            i32x4.extadd_pairwise_i16x8_s .extadd_pairwise_i16x8_u i16x8.abs .neg
fd82  vv:v  -            i16x8.q15mulr_sat_s - - .narrow_i32x4_s .narrow_i32x4_u
fd83  v:i   -            i16x8.all_true .bitmask
fd87  v:v   -            i16x8.extend_low_i8x16_s .extend_high_i8x16_s
fd89  v:v   -            i16x8.extend_low_i8x16_u .extend_high_i8x16_u
fd8b  vi:v  -            i16x8.shl .shr_s .shr_u
fd8e  vv:v  -            i16x8.add .add_sat_s .add_sat_u .sub .sub_sat_s .sub_sat_u
fd94  v:v   -            f64x2.nearest
fd95  vv:v  -            i16x8.mul .min_s .min_u .max_s .max_u - .avgr_u
fd9c  vv:v  -            i16x8.extmul_low_i8x16_s .extmul_high_i8x16_s
fd9e  vv:v  -            i16x8.extmul_low_i8x16_u .extmul_high_i8x16_u
fda0  v:v   -            i32x4.abs .neg
fda3  v:i   -            i32x4.all_true .bitmask
fda7  v:v   -            i32x4.extend_low_i16x8_s .extend_high_i16x8_s
fda9  v:v   -            i32x4.extend_low_i16x8_u .extend_high_i16x8_u
fdab  vi:v  -            i32x4.shl .shr_s .shr_u
fdae  vv:v  -            i32x4.add - - .sub - - - .mul .min_s .min_u .max_s .max_u .dot_i16x8_s
fdbc  vv:v  -            i32x4.extmul_low_i16x8_s .extmul_high_i16x8_s
fdbe  vv:v  -            i32x4.extmul_low_i16x8_u .extmul_high_i16x8_u
fdc0  v:v   -            i64x2.abs .neg
fdc3  v:i   -            i64x2.all_true .bitmask
fdc7  v:v   -            i64x2.extend_low_i32x4_s .extend_high_i32x4_s
fdc9  v:v   -            i64x2.extend_low_i32x4_u .extend_high_i32x4_u
fdcb  vi:v  -            i64x2.shl .shr_s .shr_u
fdce  vv:v  -            i64x2.add - - .sub - - - .mul .eq .ne .lt_s .gt_s .le_s .ge_s
fddc  vv:v  -            i64x2.extmul_low_i32x4_s .extmul_high_i32x4_s
fdde  vv:v  -            i64x2.extmul_low_i32x4_u .extmul_high_i32x4_u
fde0  v:v   -            f32x4.abs .neg - .sqrt
fde4  vv:v  -            f32x4.add .sub .mul .div .min .max .pmin .pmax
fdec  v:v   -            f64x2.abs .neg - .sqrt
fdf0  vv:v  -            f64x2.add .sub .mul .div .min .max .pmin .pmax
fdf8  v:v   -            i32x4.trunc_sat_f32x4_s .trunc_sat_f32x4_u
fdfa  v:v   -            f32x4.convert_i32x4_s .convert_i32x4_u
fdfc  v:v   -            i32x4.trunc_sat_f64x2_s_zero .trunc_sat_f64x2_u_zero
fdfe  v:v   -            f64x2.convert_low_i32x4_s .convert_low_i32x4_u
"""
_LETTERS: Final = bytes.maketrans(b"ilfdv", bytes((I32, I64, F32, F64, V128)))
_USES_MEMORY: Final = ("access", "lane_access", "memory", "memories")


class Opcode:
    __slots__ = (
        "immediate",
        "is_plain",
        "name",
        "operation",
        "params",
        "results",
        "size",
        "type",
        "uses_memory",
    )

    def __init__(self, name: str, signature: str, immediate: str) -> None:
        prefix, _, operation = name.rpartition(".")
        self.name = sys.intern(name)  # Comparing it with a literal is then quick.
        self.operation = operation
        self.type = VALUE_TYPES.get(prefix, V128)  # Of a numeric or a vector instruction.
        self.is_plain = signature != "*"  # Its `params` and `results` tell all.
        self.params, _, self.results = signature.encode().translate(_LETTERS).partition(b":")
        self.immediate = immediate.rstrip("0123456789")
        self.size = int(immediate[len(self.immediate) :] or 0)  # Of an access, a lane or a number.
        self.uses_memory = self.immediate in _USES_MEMORY


def _opcodes() -> Iterator[tuple[int, Opcode]]:
    for row in filter(None, _ROWS.splitlines()):
        first, signature, immediate, *names = row.split()
        prefix = ""
        for number, name in enumerate(names, int(first, 16)):
            if name != "-":
                name = prefix + name if name.startswith(".") else name
                prefix = name.partition(".")[0]
                yield number, Opcode(name, signature, immediate)


OPCODES: Final = dict(_opcodes())  # A prefix is the high byte of the number.
