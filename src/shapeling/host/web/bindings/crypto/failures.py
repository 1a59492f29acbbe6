"""Errors, with the codes and messages that Node has from OpenSSL."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Final

from ....errors import CodedError
from ....workers import Abandoned

__stops__ = "anywhere"

# By the top bits of an error's number: the library's name, and its part of the code.
_LIBRARIES: Final = {
    4: ("rsa routines", "RSA_"),
    6: ("digital envelope routines", "EVP_"),
    9: ("PEM routines", "PEM_"),
    13: ("asn1 encoding routines", "ASN1_"),
    15: ("common libcrypto routines", "CRYPTO_"),
    57: ("Provider routines", ""),
    60: ("DECODER routines", ""),
}


def openssl_error(number: int, reason: str) -> CodedError:
    library, prefix = _LIBRARIES[number >> 23]
    code = f"ERR_OSSL_{prefix}{reason.upper().replace(' ', '_')}"
    message = f"error:{number:08X}:{library}::{reason}"
    return CodedError("Error", code, message, library=library, reason=reason)


def unsupported(feature: str) -> CodedError:
    message = f"{feature} is not supported by Shapeling"
    return CodedError("Error", "ERR_FEATURE_UNAVAILABLE_ON_PLATFORM", message)


@contextmanager
def failing_as(error: CodedError) -> Iterator[None]:
    """For calls into a library, whose many exceptions for bad input differ between its versions."""
    try:
        yield
    except (Abandoned, CodedError, RecursionError):
        raise
    except BaseException as raised:
        kind = type(raised).__name__  # `cryptography` may be absent, and does not export its panic.
        if kind == "UnsupportedAlgorithm":
            raise unsupported(f"What the package cryptography lacks ({raised})") from None
        if isinstance(raised, Exception) or kind == "PanicException":
            raise error from None
        raise
