"""Two codecs from Rust, there and back. Each checksum is of what the package encodes on Node."""

from __future__ import annotations

from random import Random
from typing import Final
from zlib import crc32

from ..interface import Imports, Instance, Timed, check, words
from ..packages import published, source_code

_MALLOC: Final = "__wbindgen_malloc"


def _call_for_bytes(wasm: Instance, name: str, *arguments: int) -> bytes:
    """wasm-bindgen returns an address and a size in room that the caller makes on the stack."""
    result = wasm.call("__wbindgen_add_to_stack_pointer", -16)
    wasm.call(name, result, *arguments)
    wasm.call("__wbindgen_add_to_stack_pointer", 16)
    return wasm.read(*wasm.read_words(result, 2))


def brotli(timed: Timed) -> None:
    text = source_code(1750)
    options = b'{"quality":5}'  # As a server compresses on the fly.

    def serialize_options(result: int, handle: int) -> None:
        wasm.write(result, words(options_address, len(options)))

    imports: Imports = {
        "__wbindgen_is_undefined": lambda handle: 0,
        "__wbindgen_is_object": lambda handle: 1,
        "__wbindgen_json_serialize": serialize_options,
    }
    with timed(published("brotli-wasm/pkg.node/brotli_wasm_bg.wasm"), imports) as wasm:
        options_address = wasm.copy_in(_MALLOC, options)  # In pywasm, an import cannot call back.
        encoded = _call_for_bytes(wasm, "compress", wasm.copy_in(_MALLOC, text), len(text), 0)
        decoded = _call_for_bytes(wasm, "decompress", wasm.copy_in(_MALLOC, encoded), len(encoded))
    check(decoded, text)
    check(crc32(encoded), 0x85AD28DA)


def _picture(side: int) -> bytes:
    """Gradients with a little noise, in RGBA."""
    noise = Random(0).randbytes(side * side)
    return bytes(
        channel % 256
        for y in range(side)
        for x in range(side)
        for channel in (2 * x, 3 * y, x + y + noise[y * side + x] % 4, 255)
    )


def png(timed: Timed) -> None:
    side, depth, alignment = 90, 8, 1
    pixels = _picture(side)
    images = []

    def new_image_data(address: int, size: int, width: int, height: int) -> int:
        images.append((width, height, wasm.read(address, size)))
        return 0

    imports = {"__wbg_newwithownedu8clampedarrayandsh_91db5987993a08fb": new_image_data}
    with timed(published("@jsquash/png/codec/pkg/squoosh_png_bg.wasm"), imports) as wasm:
        address = wasm.copy_in(_MALLOC, pixels, alignment)
        encoded = _call_for_bytes(wasm, "encode", address, len(pixels), side, side, depth)
        wasm.call("decode", wasm.copy_in(_MALLOC, encoded, alignment), len(encoded))
    check(images, [(side, side, pixels)])
    check(crc32(encoded), 0xA9F7320B)
