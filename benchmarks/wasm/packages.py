"""The npm packages that have the modules, and some text for them to work on."""

from __future__ import annotations

from typing import Final

from ..workload import WORKLOADS, install_packages

_SUITE: Final = WORKLOADS / "wasm"
_INSTALLED: Final = _SUITE / "node_modules"


def install() -> None:
    if not _INSTALLED.exists():
        install_packages(_SUITE)


def published(path: str) -> bytes:
    return (_INSTALLED / path).read_bytes()


def source_code(size: int) -> bytes:
    """Real JavaScript, which the lock file keeps from changing."""
    return published("source-map/lib/source-map-consumer.js")[:size]
