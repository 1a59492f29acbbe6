"""Addresses and statuses, which need no network."""

from __future__ import annotations

import ipaddress
from http import HTTPStatus

from ...bindings import Binding
from ...errors import CodedError
from ...permissions import Permissions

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
def expect_network(permissions: Permissions, feature: str, place: str) -> None:
    """With no host granted the feature is of no use, and says so at once."""
    if not permissions.grants_any("net"):
        denial = permissions.denial("net", place)
        raise CodedError("Error", denial.code, f"{feature}: {denial.message}", **denial.properties)


@binding.function
def status_phrases() -> dict[str, str]:
    return {str(status.value): status.phrase for status in HTTPStatus}
