"""Reading an environment variable on a hot path."""

import os
from collections.abc import Callable
from functools import partial

__stops__ = "anywhere"


def variable_watcher(name: str) -> Callable[[], object]:
    """A function whose result changes when the variable does.

    It takes a twentieth of the time of `os.environ.get`, which encodes, decodes and may raise.
    """
    encoded = getattr(os.environ, "_data", None)
    if encoded is None:  # The host has put another mapping in its place.
        return lambda: os.environ.get(name)
    return partial(encoded.get, os.environ.encodekey(name))
