"""Buffers, typed arrays, DataView and Atomics: shortcuts, limits and V8's messages."""

import base64
import random
import re

import pytest

import shapeling

NUMBER_TYPES = "Int8 Uint8 Uint8Clamped Int16 Uint16 Int32 Uint32 Float16 Float32 Float64"
AWKWARD = (
    "[0, -0, 1, -1, 127, 128, 255, 256, 0.5, 1.5, 2.5, -1.9, 65520, 2 ** 31, 2 ** 32 + 5, 1e39,"
    " -1e300, NaN, Infinity, true, null, undefined, '7', { valueOf: () => 300 }]"
)
RESIZABLE = "let b = new ArrayBuffer(4, { maxByteLength: 1 << 20 }), a = new Uint8Array(b);"


@pytest.mark.parametrize("name", NUMBER_TYPES.split())
def test_every_way_to_store_a_value_agrees(name):
    disagreements = shapeling.eval(f"""
        const Type = {name}Array, wrong = [];
        for (const value of {AWKWARD}) {{
            const general = new Type(1), indexed = new Type(1), set = new Type(1);
            Reflect.set(general, '0', value);
            indexed[0] = value;
            set.set([value]);
            const all = [indexed, set, new Type([value]), Type.of(value), Type.from([value]),
                         new Type(1).fill(value), new Type(Float64Array.of(value))];
            const view = new DataView(new ArrayBuffer(8));
            if (view.set{name}) {{
                view.set{name}(0, value);
                all.push([view.get{name}(0)]);
            }}
            all.forEach((a, i) => Object.is(a[0], general[0]) || wrong.push(`${{i}} ${{value}}`));
        }}
        wrong
    """)
    assert disagreements == []


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("Uint8ClampedArray.of(-1, 0.5, 1.5, 254.5, 300).join()", "0,0,2,254,255"),
        ("new Uint8ClampedArray(Int8Array.of(-1, 1)).join()", "0,1"),
        ("new Int16Array(Uint16Array.of(65535)).join()", "-1"),
        ("new Float16Array(Uint16Array.of(3)).join()", "3"),
        ("Float16Array.of(65519, 65520, 1e-8).join()", "65504,Infinity,0"),
        (
            "Float32Array.of(NaN, 0, -0, -1).sort().map(v => 1 / v).join()",
            "-1,-Infinity,Infinity,NaN",
        ),
        ("[Uint8Array.of(1).includes(true), BigInt64Array.of(1n).includes(1)]", [False, False]),
        ("[Float16Array.of(1, 2, 1).lastIndexOf(1), Int8Array.of(1, 2).indexOf(2, -1)]", [2, 1]),
        ("let a = Uint8Array.of(1, 2, 3, 4); a.set(a.subarray(0, 3), 1); a.join()", "1,1,2,3"),
        ("let a = Uint16Array.of(257, 2); a.set(new Uint8Array(a.buffer, 0, 2)); a.join()", "1,1"),
        ("let a = Int32Array.of(1), b = new Int32Array(a.buffer); a[0] = 5; b[0]", 5),
        (
            "let a = new Uint8Array(1); a.buffer.transfer(); a[0] = 1; [a.length, 0 in a]",
            [0, False],
        ),
        (
            "let a = new Uint8Array(1); a.Infinity = a['1.5'] = a.Inf = 1; Object.keys(a)",
            ["0", "Inf"],
        ),
        (
            "let a = new Uint8Array(1), read = () => a.length; read(); read();"
            "Object.defineProperty(Uint8Array.prototype, 'length', { value: 9 }); read()",
            9,
        ),
        (
            "Object.defineProperty(Uint8Array, Symbol.species, { value: Int16Array });"
            "let a = new Uint8Array(2); [a.slice(), a.subarray(0, 1)].map(v => v.constructor.name)",
            ["Int16Array", "Int16Array"],
        ),
        (f"{RESIZABLE} a.fill(7); b.resize(2); b.resize(4); a.join()", "7,7,0,0"),
        (
            f"{RESIZABLE} a.fill(7); b.resize(1 << 20); b.resize(3); b.resize(5); a.join()",
            "7,7,7,0,0",
        ),
        (f"{RESIZABLE} a[5] = {{ valueOf() {{ b.resize(999); return 3 }} }}; a[5]", 3),
        (
            f"{RESIZABLE} let w = new Uint16Array(b, 2, 1); b.resize(3); let gone = w.length;"
            "b.resize(64); w[0] = 257; [gone, w.length, a[3]]",
            [0, 1, 1],
        ),
        (
            "let b = new SharedArrayBuffer(4, { maxByteLength: 64 }), a = new Int32Array(b);"
            "a[0] = 1; b.grow(9); a.join()",
            "1,0",
        ),
        ("let a = Uint8Array.of(1); [Atomics.sub(a, 0, 2), a[0]]", [1, 255]),
        ("Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 1)", "timed-out"),
    ],
)
def test_values(source, expected):
    assert shapeling.eval(source) == expected


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("new ArrayBuffer(-1)", "Invalid array buffer length"),
        ("new ArrayBuffer(2 ** 32)", "Array buffer allocation failed"),
        ("new ArrayBuffer(2, { maxByteLength: 1 })", "Invalid array buffer max length"),
        ("new Uint8Array({ length: 2 ** 50 })", "Invalid typed array length: 1125899906842624"),
        (
            "new Int32Array(new ArrayBuffer(8), 1)",
            "start offset of Int32Array should be a multiple",
        ),
        ("new Int32Array(new ArrayBuffer(8), 12)", "Start offset 12 is outside the bounds"),
        ("new Int32Array(new BigInt64Array(0))", "Cannot mix BigInt and other types"),
        ("new Uint8Array(1).set([1], Infinity)", "offset is out of bounds"),
        ("Uint8Array.prototype.fill.call([])", "this is not a typed array."),
        (
            "let a = new Uint8Array(1); a.buffer.transfer(); a.fill(1)",
            "Cannot perform %TypedArray%.prototype.fill on a detached ArrayBuffer",
        ),
        ("new DataView(new ArrayBuffer(1)).getInt16(2 ** 53 - 1)", "Offset is outside the bounds"),
        ("Atomics.add(new Float32Array(1), 0, 1)", "[object Float32Array] is not an integer typed"),
    ],
)
def test_messages(source, message):
    with pytest.raises(shapeling.JSError, match=re.escape(message)):
        shapeling.eval(source)


@pytest.mark.parametrize("verb", ["seal", "freeze"])
def test_only_an_empty_typed_array_can_be_closed(verb):
    context = shapeling.Context()
    assert context.eval(f"Object.isFrozen(Object.{verb}(new Uint8Array(0)))") is True
    context.eval("var a = new Uint8Array(1)")
    for _ in range(2):
        with pytest.raises(shapeling.JSError, match=f"Cannot {verb} array buffer views with elem"):
            context.eval(f"Object.{verb}(a)")
    assert context.eval("[Object.isExtensible(a), Object.isSealed(a)]") == [False, False]


def test_bigints_sort_by_value():
    assert shapeling.eval("[...BigInt64Array.of(10n, -2n, 9n).sort()]") == [-2, 9, 10]


def test_base64_can_be_decoded_in_pieces_whatever_its_whitespace():
    generator = random.Random(0)
    decode = shapeling.Context().eval("""(text, size) => {
        let hex = '';
        for (const piece = new Uint8Array(size); text.trim(); ) {
            const { read, written } = piece.setFromBase64(text);
            hex += piece.subarray(0, written).toHex();
            text = text.slice(read);
        }
        return hex;
    }""")
    for length in range(40):
        data = generator.randbytes(length)
        digits = base64.b64encode(data).decode()
        text = "".join(digit + generator.choice(["", "", " ", "\r\n"]) for digit in digits)
        assert decode(text, generator.randrange(3, 12)) == data.hex()
