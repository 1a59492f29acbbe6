"""Node's standard library: JavaScript in `lib/`, over the Python in `bindings/`."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING, Final

from shapeling.objects import symbols
from shapeling.objects.named import add_named
from shapeling.objects.properties import DONT_ENUM, READ_ONLY, AccessorInfo
from shapeling.objects.values import Value, undefined
from shapeling.runtime.realm import LazyGlobals

from ..process import Process
from ..registry import library_module

if TYPE_CHECKING:
    from collections.abc import Callable

    from shapeling.runtime.realm import Realm

__stops__ = "anywhere"

_TIMERS: Final = ("setTimeout", "clearTimeout", "setInterval", "clearInterval")
_GLOBALS: Final = ("process", "Buffer", "global", "setImmediate", "clearImmediate")


def install_node(realm: Realm, process: Process, with_globals: bool) -> None:
    """Switch Node's modules on, after the web's globals. Nothing is made until it is read."""
    realm.data[Process] = process
    _LAZY_TIMERS.define(realm.global_object)
    if with_globals:
        _LAZY_GLOBALS.define(realm.global_object)
        add_named(realm.global_object, symbols.to_string_tag, "global", READ_ONLY | DONT_ENUM)


def has_node(realm: Realm) -> bool:
    return Process in realm.data


def show_globals_to_modules(realm: Realm, is_in_module: Callable[[], bool]) -> None:
    """Classic scripts find them undefined, since they test for them to tell where they run."""

    def read(name: str, _: object) -> Value:
        return _node_global(realm, name) if is_in_module() else undefined

    for name in _GLOBALS:
        if realm.global_object.find_own(name) is None and realm.global_object.is_extensible():
            add_named(realm.global_object, name, AccessorInfo(partial(read, name)), DONT_ENUM)


def _node_global(realm: Realm, name: str) -> Value:
    if name == "global":
        return realm.global_object
    if name == "process":
        return library_module(realm, "node/process")
    return library_module(realm, "node/buffer" if name == "Buffer" else "node/timers/handles").get(
        name
    )


_LAZY_TIMERS: Final = LazyGlobals(_TIMERS, _node_global)
_LAZY_GLOBALS: Final = LazyGlobals(_GLOBALS, _node_global)
