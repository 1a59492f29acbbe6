"""A driver makes its input, does a package's work in a timed block, and then checks the result.

It calls the module as the package's own JavaScript does.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import Final

from ..interface import Timed
from . import codecs, hashes, oniguruma, source_map, sqlite

# Each is sized for pywasm to take about twenty seconds.
SHORT_DRIVERS: Final[dict[str, Callable[[Timed], None]]] = {
    "sha256": hashes.sha256,
    "blake2b": hashes.blake2b,
    "bcrypt": hashes.bcrypt,
    "source-map": source_map.look_up,
    "brotli": codecs.brotli,
    "png": codecs.png,
    "oniguruma": oniguruma.tokenize,
    "sqlite": sqlite.query,
}
# Compiling hardly counts in this one, and pywasm would take half an hour.
LONG_DRIVERS: Final = {"long-sha256": hashes.long_sha256}
DRIVERS: Final = SHORT_DRIVERS | LONG_DRIVERS
