"""A driver makes its input, does a package's work in a timed block, and then checks the result.

It calls the module as the package's own JavaScript does. Each is sized for pywasm to take about
twenty seconds.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import Final

from ..interface import Timed
from . import codecs, hashes, oniguruma, source_map, sqlite

DRIVERS: Final[dict[str, Callable[[Timed], None]]] = {
    "sha256": hashes.sha256,
    "blake2b": hashes.blake2b,
    "bcrypt": hashes.bcrypt,
    "source-map": source_map.look_up,
    "brotli": codecs.brotli,
    "png": codecs.png,
    "oniguruma": oniguruma.tokenize,
    "sqlite": sqlite.query,
}
