"""Public and private keys as JSON Web Keys. https://www.rfc-editor.org/rfc/rfc7518#section-6"""

from __future__ import annotations

import base64
from typing import Final

from cryptography.hazmat.primitives.asymmetric import ec

from ....bindings import Binding
from ....errors import CodedError
from . import der
from .failures import failing_as
from .keys import OKP, Key, Material, find_curve, rsa_from_numbers, size_in_bytes

__stops__ = "anywhere"

_CURVE_NAMES: Final = {
    "prime256v1": "P-256",
    "secp256k1": "secp256k1",
    "secp384r1": "P-384",
    "secp521r1": "P-521",
}

binding = Binding()


def _encode(data: bytes) -> str:
    return base64.urlsafe_b64encode(data).rstrip(b"=").decode()


def _decode(text: str) -> bytes:
    if len(text) > der.MAX_SIZE:
        raise ValueError("The member is too long")
    return base64.urlsafe_b64decode(text + "==")


def _encode_number(number: int, size: int | None = None) -> str:
    return _encode(number.to_bytes(size or size_in_bytes(number.bit_length())))


def _write_rsa(key: Key) -> dict[str, str]:
    public = key.public.public_numbers()
    numbers = {"n": public.n, "e": public.e}
    if key.is_private:
        own = key.native.private_numbers()
        numbers.update(d=own.d, p=own.p, q=own.q, dp=own.dmp1, dq=own.dmq1, qi=own.iqmp)
    return {"kty": "RSA", **{name: _encode_number(each) for name, each in numbers.items()}}


def _write_ec(key: Key) -> dict[str, str]:
    if key.curve_name not in _CURVE_NAMES:
        message = f"Unsupported JWK EC curve: {key.curve_name}."
        raise CodedError("Error", "ERR_CRYPTO_JWK_UNSUPPORTED_CURVE", message)
    point, size = key.public.public_numbers(), key.scalar_size
    x, y = _encode_number(point.x, size), _encode_number(point.y, size)
    members = {"kty": "EC", "x": x, "y": y, "crv": _CURVE_NAMES[key.curve_name]}
    if key.is_private:
        members["d"] = _encode_number(key.native.private_numbers().private_value, size)
    return members


def _write_okp(key: Key) -> dict[str, str]:
    private = {"d": _encode(key.native.private_bytes_raw())} if key.is_private else {}
    x = _encode(key.public.public_bytes_raw())
    return {"kty": "OKP", "crv": key.kind.capitalize(), "x": x, **private}


@binding.function
def write(key: Key) -> dict[str, str]:
    if key.kind == "rsa":
        return _write_rsa(key)
    if key.kind == "ec":
        return _write_ec(key)
    if key.kind in OKP:
        return _write_okp(key)
    raise CodedError("Error", "ERR_CRYPTO_JWK_UNSUPPORTED_KEY_TYPE", "Unsupported JWK Key Type.")


def _read_ec(curve_name: str, x: bytes, y: bytes, d: bytes | None = None) -> Key:
    curve = find_curve(curve_name)
    if any(len(each.lstrip(b"\0")) > size_in_bytes(curve.key_size) for each in (x, y, d or b"")):
        raise ValueError("A number is too large for the curve")
    point = ec.EllipticCurvePublicNumbers(int.from_bytes(x), int.from_bytes(y), curve)
    if d is None:
        return Key("ec", point.public_key())
    return Key("ec", ec.EllipticCurvePrivateNumbers(int.from_bytes(d), point).private_key())


def _read_okp(curve_name: str, x: bytes, d: bytes | None = None) -> Key:
    kind = curve_name.lower()
    public, private = OKP[kind]
    return Key(kind, public.from_public_bytes(x) if d is None else private.from_private_bytes(d))


@binding.function
def read(kty: str, values: list[str]) -> Material:
    """The values are in the order of JWK_MEMBERS in web/crypto/material.js."""
    with failing_as(CodedError("TypeError", "ERR_CRYPTO_INVALID_JWK", f"Invalid JWK {kty} key")):
        if kty == "RSA":
            numbers = [int.from_bytes(_decode(each)) for each in values]
            return Key("rsa", rsa_from_numbers(numbers)).material()
        reader = _read_ec if kty == "EC" else _read_okp
        return reader(values[0], *map(_decode, values[1:])).material()
