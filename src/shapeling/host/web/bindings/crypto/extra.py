"""Finds the optional package that ciphers and public keys need."""

from __future__ import annotations

from typing import Final

from shapeling.limits.lazy import import_whole

from ....bindings import Binding
from ....errors import CodedError

__stops__ = "anywhere"

_LOWEST_VERSION: Final = 43

binding = Binding()


@binding.function
def expect_package() -> None:
    try:
        version = import_whole("cryptography").__version__
        import_whole("cryptography.exceptions")  # This needs its compiled part.
    except ImportError:
        version = "0"
    if int(version.partition(".")[0]) < _LOWEST_VERSION:
        message = (
            f"Ciphers and public keys need the Python package cryptography, {_LOWEST_VERSION} or "
            'later: pip install "shapeling[crypto]"'
        )
        raise CodedError("Error", "ERR_FEATURE_UNAVAILABLE_ON_PLATFORM", message)
