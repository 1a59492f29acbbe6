"""What a host adds to the language: console, timers, the web's globals and module resolution."""

from __future__ import annotations

import time
from functools import partial
from typing import TYPE_CHECKING, Final

from .registry import WEB_GLOBALS, host_global

if TYPE_CHECKING:
    from shapeling.runtime.realm import Realm

__stops__ = "anywhere"
__holds__ = "values"
__explained__ = False

TIME_ORIGIN: Final = "time origin"  # Its key in `realm.data`.


def install_globals(realm: Realm) -> None:
    """The web's, but for `console`, which needs a sink. Nothing is made until it is read."""
    realm.data[TIME_ORIGIN] = time.perf_counter()
    realm.define_lazy_global("self", lambda: realm.global_object)
    for name in WEB_GLOBALS:
        realm.define_lazy_global(name, partial(host_global, realm, name))
