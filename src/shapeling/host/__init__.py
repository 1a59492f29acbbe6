"""What a host adds to the language: console, timers, the web's globals and module resolution."""

from __future__ import annotations

import time
from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Final

from shapeling.limits.lazy import import_whole
from shapeling.runtime.operations.objects import invoke
from shapeling.runtime.realm import LazyGlobals

from .registry import WEB_GLOBALS, host_global, library_module

if TYPE_CHECKING:
    from shapeling.objects.values import Value
    from shapeling.runtime.realm import Realm

__stops__ = "anywhere"
__holds__ = "values"
__explained__ = False

# It gets a level ("log", "info", "warn", "error" or "debug") and Python text without a newline.
Sink = Callable[[str, str], None]

# Keys in `realm.data`.
TIME_ORIGIN: Final = "time origin"
CONSOLE_SINK: Final = "console sink"

_WEB_GLOBALS: Final = LazyGlobals(WEB_GLOBALS, host_global)


def install_globals(realm: Realm) -> None:
    """The web's, but for `console`, which needs a sink. Nothing is made until it is read."""
    realm.data[TIME_ORIGIN] = time.perf_counter()
    realm.define_lazy_global("self", lambda: realm.global_object)
    _WEB_GLOBALS.define(realm.global_object)
    realm.read_wasm_response = _read_wasm_response


def _read_wasm_response(realm: Realm, source: Value) -> Value:
    return invoke(realm, library_module(realm, "web/fetch/wasm"), "readModule", source)


def install_some_globals(realm: Realm, names: Iterable[str]) -> None:
    realm.data[TIME_ORIGIN] = time.perf_counter()
    LazyGlobals(names, host_global).define(realm.global_object)


def install_console(realm: Realm, sink: Sink) -> None:
    realm.data[CONSOLE_SINK] = sink
    realm.define_lazy_global("console", lambda: _console(realm))


def _console(realm: Realm) -> Value:
    return import_whole(f"{__name__}.console").global_console(realm)  # type: ignore[no-any-return]
