"""Private keys under a passphrase: by PBES2 in PKCS #8, and by OpenSSL's own way in PEM."""

from __future__ import annotations

import os
from typing import Final, NamedTuple

from . import ciphers, der, jobs
from .der import Element, PemBlock
from .derivation import pbkdf2_job
from .failures import failing_as, unsupported
from .hashes import digest_of

__stops__ = "anywhere"


class _Scheme(NamedTuple):
    name: str
    cipher: str  # As `ciphers.create` names it.
    key_size: int
    iv_size: int
    oid: Element

    def apply(self, decrypts: bool, key: bytes, iv: bytes, data: bytes) -> bytes:
        if len(iv) != self.iv_size:
            raise ValueError("The IV has the wrong size")
        with failing_as(ciphers.bad_decrypt()):
            return bytes(ciphers.process(ciphers.create(self.cipher, decrypts, key, iv, 0), data))


_AES: Final = "2.16.840.1.101.3.4.1"
_SCHEMES: Final = (
    _Scheme("aes-128-ecb", "aes-ecb", 16, 0, der.oid(f"{_AES}.1")),
    _Scheme("aes-128-cbc", "aes-cbc", 16, 16, der.oid(f"{_AES}.2")),
    _Scheme("aes-192-ecb", "aes-ecb", 24, 0, der.oid(f"{_AES}.21")),
    _Scheme("aes-192-cbc", "aes-cbc", 24, 16, der.oid(f"{_AES}.22")),
    _Scheme("aes-256-ecb", "aes-ecb", 32, 0, der.oid(f"{_AES}.41")),
    _Scheme("aes-256-cbc", "aes-cbc", 32, 16, der.oid(f"{_AES}.42")),
    _Scheme("des-ede3-cbc", "des-cbc", 24, 8, der.oid("1.2.840.113549.3.7")),
)
_PBES2: Final = der.oid("1.2.840.113549.1.5.13")
_PBKDF2: Final = der.oid("1.2.840.113549.1.5.12")
_HMACS: Final = {
    der.oid(f"1.2.840.113549.2.{number}"): name
    for number, name in enumerate(("sha1", "sha224", "sha256", "sha384", "sha512"), 7)
}
_HMAC_WITH_SHA256: Final = der.sequence(der.oid("1.2.840.113549.2.9"), der.NULL)
_ROUNDS: Final = 2048  # As OpenSSL has it.


def _find_scheme(wanted: str | Element) -> _Scheme:
    for scheme in _SCHEMES:
        if wanted in (scheme.name, scheme.oid):
            return scheme
    raise unsupported("A key that is encrypted by other than AES-CBC, AES-ECB or DES-EDE3-CBC")


def _apply_pbes2(decrypts: bool, algorithm: Element, passphrase: bytes, data: bytes) -> bytes:
    """https://www.rfc-editor.org/rfc/rfc8018#appendix-A.4"""
    kind, parameters = algorithm.fields
    if kind != _PBES2 or parameters.fields[0].fields[0] != _PBKDF2:
        raise unsupported("A key that is encrypted by other than PBES2 with PBKDF2")
    derivation, encryption = parameters.fields
    salt, rounds, *options = derivation.fields[1].fields
    hmac = next((_HMACS[each.fields[0]] for each in options if each.tag == der.SEQUENCE), "sha1")
    cipher, *iv = encryption.fields
    scheme = _find_scheme(cipher)
    job = pbkdf2_job(hmac, passphrase, salt.content, rounds.number, scheme.key_size)
    key = bytes(jobs.run(job))  # type: ignore[call-overload]
    return scheme.apply(decrypts, key, iv[0].content if iv else b"", data)


def encrypt_pkcs8(data: bytes, cipher: str, passphrase: bytes) -> bytes:
    scheme = _find_scheme(cipher)
    settings = der.sequence(der.octets(os.urandom(8)), der.integer(_ROUNDS), _HMAC_WITH_SHA256)
    encryption = der.sequence(scheme.oid, der.octets(os.urandom(scheme.iv_size)))
    algorithm = der.sequence(_PBES2, der.sequence(der.sequence(_PBKDF2, settings), encryption))
    encrypted = _apply_pbes2(False, algorithm, passphrase, data)
    return bytes(der.sequence(algorithm, der.octets(encrypted)))


def decrypt_pkcs8(container: Element, passphrase: bytes) -> bytes:
    algorithm, data = container.fields
    return _apply_pbes2(True, algorithm, passphrase, data.content)


def _pem_key(scheme: _Scheme, passphrase: bytes, iv: bytes) -> bytes:
    """https://docs.openssl.org/3.0/man3/EVP_BytesToKey/"""
    first = digest_of("md5", passphrase + iv[:8])
    return (first + digest_of("md5", first + passphrase + iv[:8]))[: scheme.key_size]


def encrypt_pem(block: PemBlock, cipher: str, passphrase: bytes) -> PemBlock:
    scheme = _find_scheme(cipher)
    if not scheme.iv_size:
        raise unsupported("ECB for a key that is not in PKCS #8")
    iv = os.urandom(scheme.iv_size)
    encrypted = scheme.apply(False, _pem_key(scheme, passphrase, iv), iv, block.data)
    return PemBlock(block.label, encrypted, f"{scheme.name},{iv.hex()}".upper())


def decrypt_pem(data: bytes, dek_info: str, passphrase: bytes) -> bytes:
    name, digits = dek_info.lower().split(",")
    scheme, iv = _find_scheme(name), bytes.fromhex(digits)
    return scheme.apply(True, _pem_key(scheme, passphrase, iv), iv, data)
