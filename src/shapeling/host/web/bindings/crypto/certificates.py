"""The fields of an X.509 certificate, as OpenSSL shows them. https://www.rfc-editor.org/rfc/rfc5280"""

from __future__ import annotations

import json
import re
from contextlib import suppress
from ipaddress import IPv6Address, ip_address
from typing import Any, Final

from cryptography import x509
from cryptography.hazmat.primitives.asymmetric import ec, padding

from ....bindings import Binding
from . import der
from .containers import read_certificate_key
from .failures import failing_as, openssl_error
from .keys import OKP, Key, Material

__stops__ = "anywhere"

_ATTRIBUTE_NAMES: Final = {
    "1.2.840.113549.1.9.1": "emailAddress",
    "2.5.4.4": "SN",
    "2.5.4.5": "serialNumber",
    "2.5.4.9": "street",
    "2.5.4.12": "title",
    "2.5.4.15": "businessCategory",
    "2.5.4.17": "postalCode",
    "2.5.4.42": "GN",
}
_ACCESS_METHODS: Final = {"1.3.6.1.5.5.7.48.1": "OCSP", "1.3.6.1.5.5.7.48.2": "CA Issuers"}
_TEXT_NAMES: Final[dict[type, str]] = {
    x509.DNSName: "DNS",
    x509.RFC822Name: "email",
    x509.UniformResourceIdentifier: "URI",
}

binding = Binding()


def _show_attribute(attribute: x509.NameAttribute[Any]) -> str:
    name = _ATTRIBUTE_NAMES.get(attribute.oid.dotted_string, attribute.rfc4514_attribute_name)
    value = attribute.rfc4514_string().partition("=")[2]
    return f"{name}=" + re.sub(r"[\0-\x1f]", lambda found: f"\\{ord(found[0]):02X}", value)


def _show_name(name: x509.Name) -> str | None:
    return "\n".join(" + ".join(map(_show_attribute, each)) for each in name.rdns) or None


def _quote(text: str) -> str:
    """So that no name can pass for two in a list."""
    is_plain = text.isascii() and text.isprintable() and not re.search(r"""["\\,']""", text)
    return text if is_plain else json.dumps(text).replace(",", "\\u002c")


def _show_address(address: object) -> str:
    if isinstance(address, IPv6Address):
        return ":".join(f"{int(group, 16):X}" for group in address.exploded.split(":"))
    return str(address)


def _show_general_name(name: x509.GeneralName) -> str:
    if type(name) in _TEXT_NAMES:
        return f"{_TEXT_NAMES[type(name)]}:{_quote(name.value)}"
    if isinstance(name, x509.IPAddress):
        return f"IP Address:{_show_address(name.value)}"
    if isinstance(name, x509.DirectoryName):
        return f"DirName:{_quote(name.value.rfc4514_string())}"
    if isinstance(name, x509.RegisteredID):
        return f"Registered ID:{name.value.dotted_string}"
    return "othername:<unsupported>"


def _show_access(access: x509.AccessDescription) -> str:
    method = access.access_method.dotted_string
    return f"{_ACCESS_METHODS.get(method, method)} - {_show_general_name(access.access_location)}"


def _extension(certificate: x509.Certificate, kind: type[x509.ExtensionType]) -> Any:
    try:
        return certificate.extensions.get_extension_for_class(kind).value
    except x509.ExtensionNotFound:
        return None


def _describe(certificate: x509.Certificate) -> dict[str, object]:
    alternatives = _extension(certificate, x509.SubjectAlternativeName) or ()
    accesses = _extension(certificate, x509.AuthorityInformationAccess) or ()
    usages = _extension(certificate, x509.ExtendedKeyUsage) or ()
    constraints = _extension(certificate, x509.BasicConstraints)
    allowed = _extension(certificate, x509.KeyUsage)
    own_id = _extension(certificate, x509.SubjectKeyIdentifier)
    authority = _extension(certificate, x509.AuthorityKeyIdentifier)
    serial = f"{certificate.serial_number:X}"

    def alternative(kind: type[x509.GeneralName]) -> list[str]:
        return [str(name.value) for name in alternatives if isinstance(name, kind)]

    def in_subject(oid: x509.ObjectIdentifier) -> list[str]:
        return [str(each.value) for each in certificate.subject.get_attributes_for_oid(oid)]

    return {
        "subject": _show_name(certificate.subject),
        "subjectAltName": ", ".join(map(_show_general_name, alternatives)) or None,
        "issuer": _show_name(certificate.issuer),
        "infoAccess": "\n".join(map(_show_access, accesses)) or None,
        "notBefore": certificate.not_valid_before_utc.timestamp() * 1000,
        "notAfter": certificate.not_valid_after_utc.timestamp() * 1000,
        "keyUsage": [usage.dotted_string for usage in usages] or None,
        "serialNumber": "0" * (len(serial) % 2) + serial,
        "signatureAlgorithmOid": certificate.signature_algorithm_oid.dotted_string,
        "ca": constraints is not None and constraints.ca,
        "maySignCertificates": allowed is None or allowed.key_cert_sign,
        "keyId": own_id and own_id.digest.hex(),
        "authorityKeyId": authority and (authority.key_identifier or b"").hex(),
        "hosts": [alternative(x509.DNSName), in_subject(x509.NameOID.COMMON_NAME)],
        "emails": [alternative(x509.RFC822Name), in_subject(x509.NameOID.EMAIL_ADDRESS)],
        "addresses": alternative(x509.IPAddress),
    }


@binding.function
def read(data: bytes) -> dict[str, object]:
    """The first certificate in PEM, or else one in DER."""
    with failing_as(openssl_error(0x0480006C, "no start line")):
        blocks = (block.data for block in der.pem_blocks(data) if block.label == "CERTIFICATE")
        raw = bytes(der.parse(next(blocks, data)))
        pem = bytes(der.PemBlock("CERTIFICATE", raw)).decode()
        return {"raw": raw, "pem": pem, **_describe(x509.load_der_x509_certificate(raw))}


@binding.function
def public_key(raw: bytes) -> Material:
    with failing_as(openssl_error(0x03000072, "decode error")):
        return read_certificate_key(raw).material()


@binding.function
def usual_address(text: str) -> str | None:
    """An IP address as the certificate's `addresses` would have it."""
    with suppress(ValueError):
        return str(ip_address(text))
    return None


@binding.function
def is_signed_by(raw: bytes, key: Key) -> bool:
    certificate = x509.load_der_x509_certificate(raw)
    with suppress(Exception):  # Whatever is wrong, it is not so signed.
        algorithm = certificate.signature_hash_algorithm
        parameters = certificate.signature_algorithm_parameters
        arguments: tuple[object, ...] = () if key.kind in OKP else (algorithm,)
        if key.kind == "ec" and algorithm is not None:
            arguments = (ec.ECDSA(algorithm),)
        elif key.kind.startswith("rsa"):
            arguments = (parameters or padding.PKCS1v15(), algorithm)
        key.public.verify(certificate.signature, certificate.tbs_certificate_bytes, *arguments)
        return True
    return False
