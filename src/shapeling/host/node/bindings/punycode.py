"""https://www.rfc-editor.org/rfc/rfc3492, by Python's codec."""

from __future__ import annotations

from typing import Final

from shapeling.runtime.errors.exceptions import range_error

from ...bindings import Binding

__stops__ = "anywhere"

# The codec takes quadratic time. A label of a domain has at most 63.
MAX_LENGTH: Final = 2048

binding = Binding()


@binding.function
def encode(text: str) -> str:
    return _within_limit(text).encode("punycode").decode()


@binding.function
def decode(text: str) -> str:
    if not text.rpartition("-")[0].isascii():
        raise range_error("Illegal input >= 0x80 (not a basic code point)")
    try:
        return _within_limit(text).encode("ascii").decode("punycode")
    except (UnicodeError, IndexError):
        raise range_error("Invalid input") from None


def _within_limit(text: str) -> str:
    if len(text) > MAX_LENGTH:
        raise range_error(f"Punycode's input is longer than {MAX_LENGTH:,} characters")
    return text
