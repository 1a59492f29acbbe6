"""Encrypts what the cache stores, with a key that comes from the text that it was made of."""

from __future__ import annotations

import os
import zlib
from _blake2 import blake2b as blake2b  # `hashlib` has the same one, but loads OpenSSL too.
from typing import Final

__stops__ = "anywhere"

_NONCE_SIZE: Final = 16


def _scramble(data: bytes, seed: bytes) -> bytes:
    """BLAKE2b in counter mode. It is its own inverse."""
    seeded, blocks = blake2b(seed), []
    for counter in range(0, len(data), seeded.digest_size):
        block = seeded.copy()
        block.update(counter.to_bytes(8))
        blocks.append(block.digest())
    stream = b"".join(blocks)[: len(data)]
    mixed = int.from_bytes(data, "little") ^ int.from_bytes(stream, "little")
    return mixed.to_bytes(len(data), "little")


def seal(payload: bytes, key: bytes) -> bytes:
    nonce = os.urandom(_NONCE_SIZE)  # A file is written again as its script's code grows.
    # Compressing adds a checksum, and takes less time than it saves in scrambling.
    return nonce + _scramble(zlib.compress(payload, 1), key + nonce)


def unseal(sealed: bytes, key: bytes) -> bytes | None:
    """What `seal` was given, or None if the file is damaged or is another script's."""
    try:
        return zlib.decompress(_scramble(sealed[_NONCE_SIZE:], key + sealed[:_NONCE_SIZE]))
    except zlib.error:
        return None
