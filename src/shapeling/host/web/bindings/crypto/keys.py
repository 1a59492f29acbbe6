"""Public and private keys: what they are, how they are generated, and their raw forms."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, Final, NamedTuple, TypeAlias

from cryptography.hazmat.primitives.asymmetric import ec, ed448, ed25519, rsa, x448, x25519
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat

from shapeling.objects.values import BigInt

from ....bindings import Binding
from ....errors import CodedError
from .failures import failing_as, openssl_error, unsupported
from .hashes import digest_of, size_of
from .jobs import Job, run

__stops__ = "anywhere"

Material: TypeAlias = dict[str, object]  # A key as web/crypto/material.js has it.

# In bits. Each use of a key is one call into C, whose time grows with the cube of its size.
MAX_MODULUS: Final = 16384
MAX_GENERATED_MODULUS: Final = 8192
MIN_GENERATED_MODULUS: Final = 1024  # The package makes no smaller one.
# In seconds, for a modulus of 2048 bits.
_RSA_CHECK_TIME: Final = 0.05
_RSA_GENERATION_TIME: Final = 0.1
_DSA_GENERATION_TIME: Final = 0.5

_CURVES: Final[dict[str, type[ec.EllipticCurve]]] = {
    "brainpoolP256r1": ec.BrainpoolP256R1,
    "brainpoolP384r1": ec.BrainpoolP384R1,
    "brainpoolP512r1": ec.BrainpoolP512R1,
    "prime192v1": ec.SECP192R1,
    "prime256v1": ec.SECP256R1,
    "secp224r1": ec.SECP224R1,
    "secp256k1": ec.SECP256K1,
    "secp384r1": ec.SECP384R1,
    "secp521r1": ec.SECP521R1,
}
_OTHER_CURVE_NAMES: Final = {
    "P-192": "prime192v1",
    "P-224": "secp224r1",
    "P-256": "prime256v1",
    "P-384": "secp384r1",
    "P-521": "secp521r1",
    "secp192r1": "prime192v1",
    "secp256r1": "prime256v1",
}
# The "octet key pairs" of https://www.rfc-editor.org/rfc/rfc8037: each public and private class.
OKP: Final[dict[str, tuple[Any, Any]]] = {
    "ed25519": (ed25519.Ed25519PublicKey, ed25519.Ed25519PrivateKey),
    "ed448": (ed448.Ed448PublicKey, ed448.Ed448PrivateKey),
    "x25519": (x25519.X25519PublicKey, x25519.X25519PrivateKey),
    "x448": (x448.X448PublicKey, x448.X448PrivateKey),
}

# Digests of the private RSA keys that have passed the package's check. That takes a hundred times
# as long as a signature, and many callers give the key anew for each.
_sound_keys: Final[set[bytes]] = set()
_MAX_SOUND_KEYS: Final = 256

binding = Binding()
binding.constant("curves", list(_CURVES))


class PssLimits(NamedTuple):
    """All that an RSA-PSS key may be used with. The package does not keep these."""

    hash: str = "sha1"
    mgf1_hash: str = "sha1"
    salt_length: int = 20  # The least.


class Key:
    def __init__(self, kind: str, native: Any, pss_limits: PssLimits | None = None) -> None:
        self.kind = kind  # Node's `asymmetricKeyType`.
        self.native = native
        self.pss_limits = pss_limits
        self.is_private = hasattr(native, "private_bytes")
        self.public = native.public_key() if self.is_private else native

    @property
    def curve_name(self) -> str:
        name: str = self.native.curve.name
        return _OTHER_CURVE_NAMES.get(name, name)

    @property
    def scalar_size(self) -> int:
        """In bytes, of a private value and of each half of a signature."""
        if self.kind == "dsa":
            return size_in_bytes(self.native.parameters().parameter_numbers().q.bit_length())
        return size_in_bytes(self.native.curve.key_size)

    def material(self) -> Material:
        visibility = "private" if self.is_private else "public"
        return {"type": visibility, "kind": self.kind, "details": self._details(), "handle": self}

    def _details(self) -> dict[str, object]:
        if self.kind in OKP:
            return {}
        if self.kind == "ec":
            return {"namedCurve": self.curve_name}
        numbers = self.public.public_numbers()
        details: dict[str, object] = {"modulusLength": self.native.key_size}
        if self.kind == "dsa":
            return {**details, "divisorLength": numbers.parameter_numbers.q.bit_length()}
        names = ("hashAlgorithm", "mgf1HashAlgorithm", "saltLength")
        limits = dict(zip(names, self.pss_limits or (), strict=False))
        return {**details, "publicExponent": BigInt(numbers.e), **limits}


def size_in_bytes(bits: int) -> int:
    return (bits + 7) // 8


def find_curve(name: str) -> ec.EllipticCurve:
    curve = _CURVES.get(_OTHER_CURVE_NAMES.get(name, name))
    if curve is None:
        raise CodedError("TypeError", "ERR_CRYPTO_INVALID_CURVE", "Invalid EC curve name")
    return curve()


def rsa_from_numbers(numbers: list[int]) -> Any:
    """They are n and e, and for a private key d, p, q, dp, dq and qi."""
    if max(numbers).bit_length() > MAX_MODULUS:
        raise unsupported(f"An RSA key of over {MAX_MODULUS} bits")
    n, e, *private = numbers
    public = rsa.RSAPublicNumbers(e, n)
    if not private:
        return public.public_key()
    d, p, q, dp, dq, qi = private
    unchecked = rsa.RSAPrivateNumbers(p, q, d, dp, dq, qi, public)
    fingerprint = digest_of("sha256", " ".join(map(hex, numbers)).encode())
    if fingerprint in _sound_keys:
        return unchecked.private_key(unsafe_skip_rsa_key_validation=True)
    native = run(
        Job(unchecked.private_key, seconds=_RSA_CHECK_TIME * (max(p, q).bit_length() / 1024) ** 3)
    )
    if len(_sound_keys) >= _MAX_SOUND_KEYS:
        _sound_keys.clear()
    _sound_keys.add(fingerprint)
    return native


def _generation(make: Callable[[], Key], seconds: float = 0) -> Job:
    def work() -> Material:
        with failing_as(
            CodedError("Error", "ERR_CRYPTO_OPERATION_FAILED", "Key generation failed")
        ):
            return make().material()

    return Job(work, seconds=seconds)


def _rsa_generation(kind: str, bits: int, exponent: int, limits: PssLimits | None) -> Job:
    if exponent < 3 or exponent % 2 == 0:
        return Job(_refuse_exponent)
    if not MIN_GENERATED_MODULUS <= bits <= MAX_GENERATED_MODULUS:
        sizes = f"under {MIN_GENERATED_MODULUS} or over {MAX_GENERATED_MODULUS} bits"
        raise unsupported(f"Generating an RSA key of {sizes}")
    if exponent not in (3, 65537):
        raise unsupported("Generating an RSA key whose exponent is neither 3 nor 65537")
    seconds = _RSA_GENERATION_TIME * (bits / 2048) ** 4
    return _generation(lambda: Key(kind, rsa.generate_private_key(exponent, bits), limits), seconds)


def _refuse_exponent() -> None:
    raise openssl_error(0x020000B2, "pub exponent out of range")


@binding.function
def rsa_job(bits: int, exponent: int) -> Job:
    return _rsa_generation("rsa", bits, exponent, None)


@binding.function
def rsa_pss_job(
    bits: int, exponent: int, name: str | None, mgf1_name: str | None, salt_length: int | None
) -> Job:
    limits = None
    if (name, mgf1_name, salt_length) != (None, None, None):
        name = name or "sha1"
        least = size_of(name) if salt_length is None else salt_length
        limits = PssLimits(name, mgf1_name or name, least)
    return _rsa_generation("rsa-pss", bits, exponent, limits)


@binding.function
def dsa_job(bits: int, divisor_bits: int | None) -> Job:
    if bits not in (1024, 2048, 3072, 4096):
        raise unsupported("Generating a DSA key of other than 1024, 2048, 3072 or 4096 bits")

    def make() -> Key:
        from cryptography.hazmat.primitives.asymmetric import dsa  # It is deprecated.

        key = Key("dsa", dsa.generate_private_key(bits))
        if divisor_bits not in (None, 8 * key.scalar_size):
            raise unsupported(f"A divisorLength other than {8 * key.scalar_size} for this modulus")
        return key

    return _generation(make, _DSA_GENERATION_TIME * (bits / 2048) ** 4)


@binding.function
def ec_job(curve_name: str) -> Job:
    curve = find_curve(curve_name)
    return _generation(lambda: Key("ec", ec.generate_private_key(curve)))


@binding.function
def okp_job(kind: str) -> Job:
    return _generation(lambda: Key(kind, OKP[kind][1].generate()))


@binding.function
def public_of(key: Key) -> Material:
    return Key(key.kind, key.public, key.pss_limits).material()


@binding.function
def are_equal(left: Key, right: Key) -> bool:
    return left.kind == right.kind and bool(left.public == right.public)


@binding.function
def from_point(curve_name: str, point: bytes) -> Material | None:
    """The name may be a kind of octet key pair. The result is nothing for a bad point."""
    try:
        if curve_name in OKP:
            return Key(curve_name, OKP[curve_name][0].from_public_bytes(point)).material()
        native = ec.EllipticCurvePublicKey.from_encoded_point(find_curve(curve_name), point)
    except ValueError:
        return None
    return Key("ec", native).material()


@binding.function
def to_point(key: Key, is_compressed: bool) -> bytes:
    if key.kind in OKP:
        return bytes(key.public.public_bytes_raw())
    form = PublicFormat.CompressedPoint if is_compressed else PublicFormat.UncompressedPoint
    return bytes(key.public.public_bytes(Encoding.X962, form))


@binding.function
def from_scalar(curve_name: str, scalar: bytes) -> Material:
    curve, value = find_curve(curve_name), int.from_bytes(scalar)
    message = "Private key is not valid for specified curve."
    error = CodedError("RangeError", "ERR_CRYPTO_INVALID_KEYTYPE", message)
    if value.bit_length() > curve.key_size:
        raise error
    with failing_as(error):
        return Key("ec", ec.derive_private_key(value, curve)).material()


@binding.function
def to_scalar(key: Key) -> bytes:
    return bytes(key.native.private_numbers().private_value.to_bytes(key.scalar_size))
