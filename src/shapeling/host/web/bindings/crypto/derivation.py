"""Keys from passwords and from other keys. Each hash is given by its usual name."""

from __future__ import annotations

import hashlib
import time
from collections.abc import Callable
from functools import cache, partial
from typing import Final

from ....bindings import Binding
from ....errors import CodedError
from ....workers import end_if_abandoned
from . import hashes
from .failures import failing_as, unsupported
from .jobs import Job

__stops__ = "anywhere"

# In seconds. PBKDF2 that would take longer is done in Python, which is slower but can be stopped.
LONGEST_CALL: Final = 2.0
MAX_SCRYPT_WORK: Final = 1 << 27  # Of N * r * p, since scrypt is one call into C.
_MAX_SCRYPT_MEMORY: Final = (1 << 31) - 2  # That `hashlib` allows.
_BYTES_PER_ROUND: Final = 128  # About how many a round of PBKDF2 hashes.

binding = Binding()


def _shortest_time(sample: Callable[[], object]) -> float:
    times = []
    for _ in range(3):
        start = time.perf_counter()
        sample()
        times.append(time.perf_counter() - start)
    return min(times)


@cache
def _seconds_per_round(name: str) -> float:
    with failing_as(_failure()):
        return _shortest_time(partial(hashlib.pbkdf2_hmac, name, b"", b"", 200)) / 200


@cache
def _seconds_per_scrypt_block() -> float:
    return _shortest_time(partial(hashlib.scrypt, b"", salt=b"", n=128, r=8, p=1)) / 1024


def _failure() -> CodedError:
    return CodedError("Error", "ERR_CRYPTO_OPERATION_FAILED", "Deriving bits failed")


def _pbkdf2_seconds(name: str, password: bytes, salt: bytes, rounds: int, length: int) -> float:
    blocks = -(-length // hashes.size_of(name))
    work = blocks * (rounds + len(salt) / _BYTES_PER_ROUND) + len(password) / _BYTES_PER_ROUND
    return work * _seconds_per_round(hashes.python_name(name))


@binding.function
def pbkdf2_job(name: str, password: bytes, salt: bytes, rounds: int, length: int) -> Job:
    """https://www.rfc-editor.org/rfc/rfc8018#section-5.2"""
    if not length:
        return Job(bytes)
    seconds = _pbkdf2_seconds(name, password, salt, rounds, length)

    def work() -> bytes | bytearray:
        if seconds > LONGEST_CALL:
            return _pbkdf2_in_steps(name, password, salt, rounds, length)
        return hashlib.pbkdf2_hmac(hashes.python_name(name), password, salt, rounds, length)

    return Job(work, seconds=seconds, memory=length)


def _pbkdf2_in_steps(name: str, password: bytes, salt: bytes, rounds: int, size: int) -> bytearray:
    keyed = hashes.create_hmac(name, memoryview(password))
    salted = keyed.copy()
    hashes.update(salted, memoryview(salt))
    output = bytearray()
    while len(output) < size:
        state, block = salted.copy(), 0
        message = (len(output) // keyed.digest_size + 1).to_bytes(4)
        for _ in range(rounds):
            end_if_abandoned()
            state.update(message)
            message = state.digest()
            block ^= int.from_bytes(message)
            state = keyed.copy()
        output += block.to_bytes(keyed.digest_size)
    del output[size:]
    return output


@binding.function
def hkdf_job(name: str, key: bytes, salt: bytes, info: bytes, length: int) -> Job:
    """https://www.rfc-editor.org/rfc/rfc5869"""
    if length > 255 * hashes.size_of(name):
        raise CodedError("RangeError", "ERR_CRYPTO_INVALID_KEYLEN", "Invalid key length")

    def work() -> bytes:
        extracted = hashes.hmac_of(name, salt, key)
        blocks = [b""]
        for index in range(1, -(-length // len(extracted)) + 1):
            blocks.append(hashes.hmac_of(name, extracted, blocks[-1] + info + bytes([index])))
        return b"".join(blocks)[:length]

    return Job(work, memory=len(info))


@binding.function
def scrypt_job(password: bytes, salt: bytes, length: int, costs: list[int], allowed: int) -> Job:
    """https://www.rfc-editor.org/rfc/rfc7914. `costs` is N, r and p, and `allowed` is in bytes."""
    if not hasattr(hashlib, "scrypt"):
        raise unsupported("scrypt, on a Python without OpenSSL,")
    n, r, p = costs
    memory = 128 * r * (n + p + 2)
    code, problem = "ERR_CRYPTO_INVALID_SCRYPT_PARAMS", "Invalid scrypt params"
    if n < 2 or n & (n - 1):
        raise CodedError("RangeError", code, problem)
    if n.bit_length() > 16 * r or memory > min(allowed, _MAX_SCRYPT_MEMORY):
        reason = "error:030000AC:digital envelope routines::memory limit exceeded"
        raise CodedError("RangeError", code, f"{problem}: {reason}")
    if not length:
        return Job(bytes)

    def work() -> bytes:
        with failing_as(_failure()):
            return hashlib.scrypt(
                password, salt=salt, n=n, r=r, p=p, maxmem=_MAX_SCRYPT_MEMORY, dklen=length
            )

    # It begins and ends with a round of PBKDF2, whose output is the other one's salt.
    mixed = 128 * r * p
    hashed = (mixed * (len(salt) + length) + 128 * (mixed + length)) / 32 + 2 * len(password)
    seconds = hashed / _BYTES_PER_ROUND * _seconds_per_round("sha256")
    seconds += n * r * p * _seconds_per_scrypt_block()
    job = Job(work, seconds=seconds, memory=memory + length)
    if n * r * p + hashed / _BYTES_PER_ROUND > MAX_SCRYPT_WORK:
        raise unsupported(f"scrypt with more work than N * r * p = {MAX_SCRYPT_WORK}")
    return job
