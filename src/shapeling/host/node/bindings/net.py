"""Addresses and statuses, which need no network."""

from __future__ import annotations

import ipaddress
from http import HTTPStatus

from ...bindings import Binding

__stops__ = "anywhere"

_LONGEST_ADDRESS = 128  # With the name of a zone.

binding = Binding()


@binding.function
def ip_version(text: str) -> int:
    """4, 6, or 0 for what is no address."""
    try:
        return ipaddress.ip_address(text).version if len(text) <= _LONGEST_ADDRESS else 0
    except ValueError:
        return 0


@binding.function
def status_phrases() -> dict[str, str]:
    return {str(status.value): status.phrase for status in HTTPStatus}
