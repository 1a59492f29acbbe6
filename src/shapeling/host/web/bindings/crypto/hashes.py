"""Digests and HMAC, by OpenSSL's names for them."""

from __future__ import annotations

import hashlib
import hmac
from functools import cache
from typing import Any, Final, TypeAlias

from shapeling.limits.quota import reserve

from ....bindings import Binding
from .jobs import STEP, Job, afford, in_steps

__stops__ = "anywhere"

State: TypeAlias = Any  # Of `hashlib` or `hmac`, whose classes have no public base.

_SHAKE_SECONDS_PER_BYTE: Final = 3e-9
_ALIASES: Final = {
    "blake2b512": "",
    "blake2s256": "",
    "md5": "RSA-MD5 md5WithRSAEncryption ssl3-md5",
    "md5-sha1": "",
    "ripemd160": "RSA-RIPEMD160 ripemd ripemd160WithRSA rmd160",
    "sha1": "RSA-SHA1 RSA-SHA1-2 sha1WithRSAEncryption ssl3-sha1",
    "sha224": "RSA-SHA224 sha224WithRSAEncryption",
    "sha256": "RSA-SHA256 sha256WithRSAEncryption",
    "sha384": "RSA-SHA384 sha384WithRSAEncryption",
    "sha512": "RSA-SHA512 sha512WithRSAEncryption",
    "sha512-224": "RSA-SHA512/224 sha512-224WithRSAEncryption",
    "sha512-256": "RSA-SHA512/256 sha512-256WithRSAEncryption",
    "sha3-224": "RSA-SHA3-224 id-rsassa-pkcs1-v1_5-with-sha3-224",
    "sha3-256": "RSA-SHA3-256 id-rsassa-pkcs1-v1_5-with-sha3-256",
    "sha3-384": "RSA-SHA3-384 id-rsassa-pkcs1-v1_5-with-sha3-384",
    "sha3-512": "RSA-SHA3-512 id-rsassa-pkcs1-v1_5-with-sha3-512",
    "shake128": "",
    "shake256": "",
    "sm3": "RSA-SM3 sm3WithRSAEncryption",
}
# These are understood, but not listed.
_OTHER_SPELLINGS: Final = {
    "blake2b512": "blake2b-512",
    "blake2s256": "blake2s-256",
    "ripemd160": "ripemd-160",
    "sha1": "sha-1 dss1",
    "sha224": "sha-224 sha2-224",
    "sha256": "sha-256 sha2-256",
    "sha384": "sha-384 sha2-384",
    "sha512": "sha-512 sha2-512",
    "sha512-224": "sha-512/224 sha2-512/224",
    "sha512-256": "sha-512/256 sha2-512/256",
    "shake128": "shake-128",
    "shake256": "shake-256",
}
_USUAL_NAMES: Final = {
    spelling.lower(): name
    for name, aliases in _ALIASES.items()
    for spelling in f"{name} {aliases} {_OTHER_SPELLINGS.get(name, '')}".split()
}
_PYTHON_NAMES: Final = {
    "blake2b512": "blake2b",
    "blake2s256": "blake2s",
    "md5-sha1": "md5-sha1",
    "shake128": "shake_128",
    "shake256": "shake_256",
}

binding = Binding()


def python_name(name: str) -> str:
    return _PYTHON_NAMES.get(name) or name.replace("-", "_")


@cache
def _is_available(name: str) -> bool:
    """That depends on how Python's OpenSSL was built."""
    try:
        create_hash(name)
    except ValueError:
        return False
    return True


@binding.function
def usual_name(spelling: str) -> str | None:
    """The name that all other functions take."""
    name = _USUAL_NAMES.get(spelling.lower())
    return name if name is not None and _is_available(name) else None


@binding.function
def list_names() -> list[str]:
    available = filter(_is_available, _ALIASES)
    return sorted(each for name in available for each in (name, *_ALIASES[name].split()))


@binding.function
def size_of(name: str) -> int:
    """In bytes. It is 0 if the output can be of any length."""
    return int(create_hash(name).digest_size)


@binding.function
def create_hash(name: str) -> State:
    return hashlib.new(python_name(name))


@binding.function
def create_hmac(name: str, key: memoryview) -> State:
    # HMAC would itself hash a long key, but all at once.
    short_key = digest_of(name, key) if len(key) > STEP else bytes(key)
    return hmac.new(short_key, digestmod=python_name(name))


@binding.function
def update(state: State, data: memoryview) -> None:
    for part in in_steps(data):
        state.update(part)


@binding.function
def copy(state: State) -> State:
    return state.copy()


@binding.function
def digest(state: State, length: int) -> bytes:
    """`length` is for the functions whose output can be of any."""
    if state.digest_size:
        return bytes(state.digest())
    reserve(2 * length)
    afford(length * _SHAKE_SECONDS_PER_BYTE)
    return bytes(state.digest(length)) if length else b""


@binding.function
def digest_job(state: State, data: bytes) -> Job:
    return Job(lambda: _finish(state, data))


def digest_of(name: str, data: bytes | memoryview) -> bytes:
    return _finish(create_hash(name), data)


def hmac_of(name: str, key: bytes, data: bytes) -> bytes:
    return _finish(create_hmac(name, memoryview(key)), data)


def _finish(state: State, data: bytes | memoryview) -> bytes:
    update(state, memoryview(data))
    return bytes(state.digest())


@binding.function
def are_equal(left: memoryview, right: memoryview) -> bool:
    """It takes a time that depends only on their lengths."""
    if len(left) != len(right):
        return False
    result = True
    for parts in zip(in_steps(left), in_steps(right), strict=True):
        result &= hmac.compare_digest(*parts)
    return result
