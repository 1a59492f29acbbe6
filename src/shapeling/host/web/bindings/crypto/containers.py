"""Keys in DER and PEM: SPKI, PKCS #8, PKCS #1 and SEC 1.

The outer layers are read and written here, since the package drops what marks a key as RSA-PSS, and
would check an RSA key or stretch a passphrase for any length of time.
"""

from __future__ import annotations

from typing import Final

from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.serialization import Encoding, PrivateFormat, PublicFormat

from ....bindings import Binding
from ....errors import CodedError
from . import der, passphrases
from .ciphers import bad_decrypt
from .der import Element, PemBlock
from .failures import failing_as, openssl_error, unsupported
from .keys import Key, Material, PssLimits, rsa_from_numbers

__stops__ = "anywhere"

_MAX_SIZE: Final = 4096  # In bytes, of a key that is not RSA's. It bounds the numbers of DSA.
_RSA_PSS: Final = der.oid("1.2.840.113549.1.1.10")
_MGF1: Final = der.oid("1.2.840.113549.1.1.8")
_KINDS: Final = {
    der.oid("1.2.840.113549.1.1.1"): "rsa",
    _RSA_PSS: "rsa-pss",
    der.oid("1.2.840.10040.4.1"): "dsa",
    der.oid("1.2.840.10045.2.1"): "ec",
    der.oid("1.3.101.110"): "x25519",
    der.oid("1.3.101.111"): "x448",
    der.oid("1.3.101.112"): "ed25519",
    der.oid("1.3.101.113"): "ed448",
}
_SHA2: Final = ("sha256", "sha384", "sha512", "sha224", "sha512-224", "sha512-256")
_HASH_OIDS: Final = {
    "sha1": der.oid("1.3.14.3.2.26"),
    **{name: der.oid(f"2.16.840.1.101.3.4.2.{n}") for n, name in enumerate(_SHA2, 1)},
}
_HASH_NAMES: Final = {oid: name for name, oid in _HASH_OIDS.items()}
_PUBLIC_LABELS: Final = ("PUBLIC KEY", "RSA PUBLIC KEY", "CERTIFICATE")

binding = Binding()


def _undecodable() -> CodedError:
    return openssl_error(0x1E08010C, "unsupported")


def _read_pss_limits(parameters: Element) -> PssLimits:
    """https://www.rfc-editor.org/rfc/rfc8017#appendix-A.2.3"""
    given = {field.tag - der.EXPLICIT: field.fields[0] for field in parameters.fields}
    default = PssLimits()
    return PssLimits(
        _HASH_NAMES[given[0].fields[0]] if 0 in given else default.hash,
        _HASH_NAMES[given[1].fields[1].fields[0]] if 1 in given else default.mgf1_hash,
        given[2].number if 2 in given else default.salt_length,
    )


def _pss_algorithm(limits: PssLimits | None) -> Element:
    if limits is None:
        return der.sequence(_RSA_PSS)
    fields = (
        der.sequence(_HASH_OIDS[limits.hash], der.NULL),
        der.sequence(_MGF1, der.sequence(_HASH_OIDS[limits.mgf1_hash], der.NULL)),
        der.integer(limits.salt_length),
    )
    given = [
        Element(der.EXPLICIT + index, bytes(field))
        for index, field in enumerate(fields)
        if limits[index] != PssLimits()[index]
    ]
    return der.sequence(_RSA_PSS, der.sequence(*given))


def _structure_of(container: Element) -> str:
    match [field.tag for field in container.fields]:
        case [der.SEQUENCE, der.BIT_STRING]:
            return "spki"
        case [der.SEQUENCE, der.OCTET_STRING]:
            return "encrypted"
        case [der.INTEGER, der.SEQUENCE, der.OCTET_STRING, *_]:
            return "pkcs8"
        case [der.INTEGER, der.OCTET_STRING, *_]:
            return "sec1"
        case [der.INTEGER, der.INTEGER, *others]:
            return "dsa" if len(others) == 4 else "pkcs1"
    raise ValueError("It is not a key")


def _read_pkcs1(container: Element, kind: str = "rsa", limits: PssLimits | None = None) -> Key:
    numbers = [field.number for field in container.fields]
    return Key(kind, rsa_from_numbers(numbers if len(numbers) == 2 else numbers[1:]), limits)


def _read_by_package(container: Element, kind: str, is_public: bool) -> Key:
    if len(container.content) > _MAX_SIZE:
        raise ValueError("The key is too large")
    if is_public:
        return Key(kind, serialization.load_der_public_key(bytes(container)))
    return Key(kind, serialization.load_der_private_key(bytes(container), None))


def _read(container: Element) -> Key:
    structure = _structure_of(container)
    if structure == "pkcs1":
        return _read_pkcs1(container)
    if structure in ("sec1", "dsa"):
        return _read_by_package(container, "dsa" if structure == "dsa" else "ec", False)
    is_public = structure == "spki"
    algorithm, inner = container.fields if is_public else container.fields[1:3]
    oid, *parameters = algorithm.fields
    kind = _KINDS.get(oid)
    if kind is None:
        raise unsupported("A key of another type than RSA, DSA, EC, Ed25519, Ed448, X25519 or X448")
    if not kind.startswith("rsa"):
        return _read_by_package(container, kind, is_public)
    limits = _read_pss_limits(parameters[0]) if kind == "rsa-pss" and parameters else None
    # A bit string starts with its count of spare bits.
    key = _read_pkcs1(der.parse(inner.content[1:] if is_public else inner.content), kind, limits)
    if key.is_private == is_public:
        raise ValueError("The key is not what its container says")
    return key


def _read_decrypted(data: bytes) -> Key:
    with failing_as(bad_decrypt()):  # A wrong passphrase may yet give good padding.
        return _read(der.parse(data))


def read_certificate_key(certificate: bytes) -> Key:
    """https://www.rfc-editor.org/rfc/rfc5280#section-4.1"""
    signed = der.parse(certificate).fields[0]
    return _read([field for field in signed.fields if field.tag == der.SEQUENCE][4])


@binding.function
def read_der(
    data: bytes, structure: str, must_be_private: bool, passphrase: bytes | None
) -> Material:
    """As with OpenSSL, what is said to be PKCS #1 or SEC 1 may be any private key."""
    with failing_as(openssl_error(0x068000A8, "wrong tag")):
        container = der.parse(data)
        found = _structure_of(container)
        if found == "encrypted" and structure == "pkcs8":
            if passphrase is None:
                message = "Passphrase required for encrypted key"
                raise CodedError("TypeError", "ERR_MISSING_PASSPHRASE", message)
            return _read_decrypted(passphrases.decrypt_pkcs8(container, passphrase)).material()
        if found != structure and (
            structure in ("spki", "pkcs8") or found in ("spki", "encrypted")
        ):
            raise ValueError("It has another structure")
        key = _read(container)
        if must_be_private and not key.is_private:
            raise _undecodable()
        return key.material()


def _read_block(block: PemBlock, passphrase: bytes | None) -> Key:
    if block.label == "CERTIFICATE":
        return read_certificate_key(block.data)
    if block.dek_info is None and block.label != "ENCRYPTED PRIVATE KEY":
        return _read(der.parse(block.data))
    if passphrase is None:
        raise openssl_error(0x07880109, "interrupted or cancelled")
    if block.dek_info is None:
        return _read_decrypted(passphrases.decrypt_pkcs8(der.parse(block.data), passphrase))
    return _read_decrypted(passphrases.decrypt_pem(block.data, block.dek_info, passphrase))


@binding.function
def read_pem(text: bytes, must_be_private: bool, passphrase: bytes | None) -> Material:
    with failing_as(_undecodable()):
        blocks = list(der.pem_blocks(text))
        labels = () if must_be_private else _PUBLIC_LABELS
        choices = [block for label in labels for block in blocks if block.label == label]
        choices += [block for block in blocks if block.label.endswith("PRIVATE KEY")]
        return _read_block(choices[0], passphrase).material()


def _to_der(key: Key, structure: str) -> bytes:
    if key.is_private:
        form = PrivateFormat.PKCS8 if structure == "pkcs8" else PrivateFormat.TraditionalOpenSSL
        data: bytes = key.native.private_bytes(Encoding.DER, form, serialization.NoEncryption())
    else:
        shape = PublicFormat.SubjectPublicKeyInfo if structure == "spki" else PublicFormat.PKCS1
        data = key.native.public_bytes(Encoding.DER, shape)
    if key.kind != "rsa-pss":
        return data
    fields = der.parse(data).fields
    fields[1 if key.is_private else 0] = _pss_algorithm(key.pss_limits)
    return bytes(der.sequence(*fields))


@binding.function
def write(
    key: Key, structure: str, is_pem: bool, cipher: str | None, secret: bytes | None
) -> bytes:
    with failing_as(unsupported(f"Exporting this key as {structure}")):
        data = _to_der(key, structure)
    prefix = {"pkcs1": "RSA ", "sec1": "EC "}.get(structure, "")
    block = PemBlock(f"{prefix}{'PRIVATE' if key.is_private else 'PUBLIC'} KEY", data)
    if cipher is not None and secret is not None:
        if structure == "pkcs8":
            encrypted = passphrases.encrypt_pkcs8(data, cipher, secret)
            block = PemBlock("ENCRYPTED PRIVATE KEY", encrypted)
        else:
            block = passphrases.encrypt_pem(block, cipher, secret)
    return bytes(block) if is_pem else block.data
