"""What is done with public and private keys: signatures, RSA encryption and key agreement."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, Final

from cryptography.exceptions import InvalidSignature
from cryptography.hazmat.primitives.asymmetric import ec, padding, utils
from cryptography.hazmat.primitives.hashes import HashAlgorithm

from ....bindings import Binding
from ....errors import CodedError
from . import hashes
from .failures import failing_as, openssl_error, unsupported
from .jobs import Job
from .keys import OKP, Key, size_in_bytes

__stops__ = "anywhere"

# OpenSSL's numbers for RSA's paddings, and for the length of a salt.
_PKCS1: Final = 1
_NO_PADDING: Final = 3
_OAEP: Final = 4
_PSS: Final = 6
_SALT_AS_DIGEST: Final = -1

_RSA_TIME: Final = 0.001  # In seconds, for a private key of 2048 bits.
_EDDSA_SECONDS_PER_BYTE: Final = 4e-9

binding = Binding()


class _Hash(HashAlgorithm):
    """Any hash that OpenSSL knows by this name. The package has classes for only some."""

    name = ""
    digest_size = 0
    block_size = None

    def __init__(self, name: str) -> None:
        self.name, self.digest_size = name, hashes.size_of(name)


def _wrong_kind() -> CodedError:
    return openssl_error(0x03000096, "operation not supported for this keytype")


def _bad_padding_mode() -> CodedError:
    return openssl_error(0x1C8000A5, "illegal or unsupported padding mode")


def _bad_digest() -> CodedError:
    return openssl_error(0x1C80007A, "invalid digest")


def _too_large() -> CodedError:
    return openssl_error(0x0200006E, "data too large for key size")


def _job(key: Key, work: Callable[[], object], data: bytes = b"") -> Job:
    if key.kind in OKP:  # These hash the message themselves, in one call.
        return Job(work, seconds=len(data) * _EDDSA_SECONDS_PER_BYTE)
    return Job(work, seconds=_RSA_TIME * (key.native.key_size / 2048) ** 3 * key.is_private)


class Scheme:
    """A key, and how it is to sign or verify."""

    def __init__(
        self, key: Key, name: str | None, mode: int | None, salt: int | None, is_p1363: bool
    ) -> None:
        self.key = key
        self.name = name
        self.mode = (_PSS if key.kind == "rsa-pss" else _PKCS1) if mode is None else mode
        self.salt = salt
        self.is_p1363 = is_p1363 and key.kind in ("dsa", "ec")

    def sign(self, data: bytes, is_digest: bool) -> bytes:
        too_big = openssl_error(0x02000070, "digest too big for rsa key")
        arguments = self._arguments(data, is_digest)
        failure = _too_large() if self.mode == _PSS else too_big
        with failing_as(failure if self.key.kind.startswith("rsa") else _bad_digest()):
            signature: bytes = self.key.native.sign(*arguments)
        if not self.is_p1363:
            return signature
        halves = utils.decode_dss_signature(signature)
        return b"".join(half.to_bytes(self.key.scalar_size) for half in halves)

    def verify(self, data: bytes, is_digest: bool, signature: bytes) -> bool:
        arguments = self._arguments(data, is_digest)
        if self.is_p1363:
            size = self.key.scalar_size
            if len(signature) != 2 * size:
                return False
            halves = int.from_bytes(signature[:size]), int.from_bytes(signature[size:])
            signature = utils.encode_dss_signature(*halves)
        with failing_as(_bad_digest()):
            try:
                self.key.public.verify(signature, *arguments)
            except (InvalidSignature, ValueError):
                return False
        return True

    def _arguments(self, data: bytes, is_digest: bool) -> tuple[Any, ...]:
        """What the package takes after the signature, which differs for each kind of key."""
        kind, limits = self.key.kind, self.key.pss_limits
        if kind.startswith("x"):
            raise _wrong_kind()
        if kind in OKP:
            if self.name is not None:
                raise _bad_digest()
            return (data,)
        name = self.name or (limits.hash if limits else "sha256")
        digest = data if is_digest else hashes.digest_of(name, data)
        with failing_as(_bad_digest()):
            algorithm = utils.Prehashed(_Hash(name))
        if kind == "ec":
            return digest, ec.ECDSA(algorithm)
        return (digest, algorithm) if kind == "dsa" else (digest, self._padding(name), algorithm)

    def _padding(self, name: str) -> padding.AsymmetricPadding:
        if self.mode == _PKCS1 and self.key.kind == "rsa":
            return padding.PKCS1v15()
        if self.mode != _PSS:
            raise _bad_padding_mode()
        salt = hashes.size_of(name) if self.salt == _SALT_AS_DIGEST else self.salt
        if (limits := self.key.pss_limits) is not None:
            salt = limits.salt_length if salt is None else salt
            if 0 <= salt < limits.salt_length:
                raise openssl_error(0x1C8000AC, "pss saltlen too small")
            if name != limits.hash:
                raise openssl_error(0x1C8000AE, "digest not allowed")
        mask = padding.MGF1(_Hash(limits.mgf1_hash if limits else name))
        if salt is not None and salt >= 0:
            return padding.PSS(mask, salt)
        return padding.PSS(
            mask, padding.PSS.MAX_LENGTH if self.key.is_private else padding.PSS.AUTO
        )


@binding.function
def scheme(key: Key, name: str | None, mode: int | None, salt: int | None, p1363: bool) -> Scheme:
    """`name` is the hash's. `mode` and `salt` are for RSA, and `p1363` is for DSA and ECDSA."""
    return Scheme(key, name, mode, salt, p1363)


@binding.function
def sign_job(how: Scheme, data: bytes, is_digest: bool) -> Job:
    return _job(how.key, lambda: how.sign(data, is_digest), data)


@binding.function
def verify_job(how: Scheme, data: bytes, is_digest: bool, signature: bytes) -> Job:
    return _job(how.key, lambda: how.verify(data, is_digest, signature), data)


def _encryption_padding(key: Key, mode: int, name: str | None, label: bytes | None) -> Any:
    """OAEP needs the name of a hash."""
    if key.kind != "rsa":
        raise _wrong_kind()
    if mode == _NO_PADDING:
        raise unsupported("RSA without padding")
    if mode == _OAEP and name is not None:
        return padding.OAEP(padding.MGF1(_Hash(name)), _Hash(name), label or None)
    if mode != _PKCS1:
        raise _bad_padding_mode()
    return padding.PKCS1v15()


def _rsa_job(key: Key, failure: CodedError, operation: Callable[..., bytes], *given: Any) -> Job:
    def work() -> bytes:
        with failing_as(failure):
            return operation(*given)

    return _job(key, work)


@binding.function
def public_encrypt_job(key: Key, data: bytes, mode: int, name: str, label: bytes | None) -> Job:
    chosen = _encryption_padding(key, mode, name, label)
    return _rsa_job(key, _too_large(), key.public.encrypt, data, chosen)


@binding.function
def private_decrypt_job(key: Key, data: bytes, mode: int, name: str, label: bytes | None) -> Job:
    chosen = _encryption_padding(key, mode, name, label)
    failure = openssl_error(0x02000079, "oaep decoding error")
    if mode == _PKCS1:
        failure = openssl_error(0x02000072, "padding check failed")
    whole = data.rjust(size_in_bytes(key.native.key_size), b"\0")
    return _rsa_job(key, failure, key.native.decrypt, whole, chosen)


@binding.function
def private_encrypt_job(key: Key, data: bytes, mode: int) -> Job:
    chosen = _encryption_padding(key, mode, None, None)
    if not hasattr(utils, "NoDigestInfo"):
        raise unsupported("privateEncrypt, with this version of the package cryptography,")
    return _rsa_job(key, _too_large(), key.native.sign, data, chosen, utils.NoDigestInfo())


@binding.function
def public_decrypt_job(key: Key, data: bytes, mode: int) -> Job:
    chosen = _encryption_padding(key, mode, None, None)
    failure = openssl_error(0x0200008A, "invalid padding")
    return _rsa_job(key, failure, key.public.recover_data_from_signature, data, chosen, None)


@binding.function
def agreement_job(private: Key, public: Key) -> Job:
    """Both are of one kind, which is "ec", "x25519" or "x448"."""

    def work() -> bytes:
        if private.kind == "ec":
            with failing_as(openssl_error(0x1C8000CB, "mismatching domain parameters")):
                return bytes(private.native.exchange(ec.ECDH(), public.public))
        with failing_as(openssl_error(0x1C8000A4, "failed during derivation")):
            return bytes(private.native.exchange(public.public))

    return Job(work)
