"""What a host adds to the language: console, timers, the web's globals and module resolution."""

from __future__ import annotations

import time
from functools import partial
from typing import TYPE_CHECKING, Final

from shapeling.limits.lazy import import_whole

if TYPE_CHECKING:
    from shapeling.objects.object import JSObject
    from shapeling.runtime.realm import Realm

__stops__ = "anywhere"
__holds__ = "values"
__explained__ = False

TIME_ORIGIN: Final = "time origin"  # Its key in `realm.data`.

# Each module, with the globals that it declares. A function is a member of a hidden intrinsic.
_MODULES: Final = {
    "timers": (
        "Timers.setTimeout Timers.clearTimeout Timers.setInterval Timers.clearInterval "
        "Timers.queueMicrotask"
    ),
    "base64": "Base64.atob Base64.btoa",
    "text_codecs": "TextEncoder TextDecoder",
    "url": "URL",
    "search_params": "URLSearchParams",
    "structured_clone": "Cloning.structuredClone",
    "dom_exception": "DOMException",
    "crypto": "crypto",
    "performance": "performance",
}


def install_globals(realm: Realm) -> None:
    """All but `console`, which needs a sink. Nothing is imported or made until it is read."""
    realm.data[TIME_ORIGIN] = time.perf_counter()
    realm.define_lazy_global("self", lambda: realm.global_object)
    for module, intrinsics in _MODULES.items():
        for intrinsic in intrinsics.split():
            name = intrinsic.rpartition(".")[2]
            realm.define_lazy_global(name, partial(host_intrinsic, realm, module, intrinsic))


def host_intrinsic(realm: Realm, module: str, name: str) -> JSObject:
    import_whole(f"{__name__}.{module}")
    return realm.intrinsics[name]
