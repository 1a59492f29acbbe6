"""hash-wasm, from C: arithmetic on 32 bits, the same on 64 bits, and lookups in tables."""

from __future__ import annotations

import hashlib
from base64 import b64decode
from random import Random
from typing import Final

from ..interface import Timed, check
from ..packages import published

_BUFFER_SIZE: Final = 16 * 1024


def _binary(name: str) -> bytes:
    script = published(f"hash-wasm/dist/{name}.umd.min.js")
    _, _, rest = script.partition(f'name:"{name}",data:"'.encode())
    return b64decode(rest.partition(b'"')[0])


def _digest(timed: Timed, name: str, bits: int, size: int) -> None:
    data = Random(0).randbytes(size)
    with timed(_binary(name), {}) as wasm:
        buffer = wasm.call("Hash_GetBuffer")
        wasm.call("Hash_Init", bits)
        for start in range(0, size, _BUFFER_SIZE):
            chunk = data[start : start + _BUFFER_SIZE]
            wasm.write(buffer, chunk)
            wasm.call("Hash_Update", len(chunk))
        wasm.call("Hash_Final")
        digest = wasm.read(buffer, bits // 8)
    check(digest, hashlib.new(name, data).digest())


def sha256(timed: Timed) -> None:
    _digest(timed, "sha256", bits=256, size=80_000)


def long_sha256(timed: Timed) -> None:
    _digest(timed, "sha256", bits=256, size=6_000_000)


def blake2b(timed: Timed) -> None:
    _digest(timed, "blake2b", bits=512, size=220_000)


def bcrypt(timed: Timed) -> None:
    salt, password = b"sixteen bytes ok", b"correct horse"
    cost, as_text = 4, 1  # The least cost that it allows.
    with timed(_binary("bcrypt"), {}) as wasm:
        buffer = wasm.call("Hash_GetBuffer")
        wasm.write(buffer, salt + password)
        wasm.call("bcrypt", len(password), cost, as_text)
        text = wasm.read(buffer, 60)
    check(text, b"$2a$04$a0j2bETjZg/gcVPjaw/tYuZ3PILE4A3g.l.6sHfDBukgrupNmEv1e")  # As on Node.
