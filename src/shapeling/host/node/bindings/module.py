"""The module system, for `node:module` and `process`."""

from __future__ import annotations

from typing import TYPE_CHECKING

from shapeling.objects.object import JSObject
from shapeling.objects.values import Value, undefined

from ...bindings import Binding, Units
from ...modules.hooks import Hooks
from ...modules.module_class import commonjs_of
from ...registry import NODE_MODULES, PREFIXED_NODE_MODULES

if TYPE_CHECKING:
    from shapeling.runtime.realm import Realm

__stops__ = "anywhere"

binding = Binding()
binding.constant(
    "builtinModules",
    [*sorted(NODE_MODULES), *sorted(f"node:{each}" for each in PREFIXED_NODE_MODULES)],
)


@binding.function
def module_class(realm: Realm) -> Value:
    return realm.intrinsics["Module"]


@binding.function
def main_module(realm: Realm) -> Value:
    return commonjs_of(realm).main


@binding.function
def builtin_module(realm: Realm, name: Units) -> Value:
    return commonjs_of(realm).loader.builtin_exports(name) or undefined


@binding.function
def sync_builtin_exports(realm: Realm) -> None:
    commonjs_of(realm).loader.sync_builtin_exports()


@binding.function
def global_folders(realm: Realm, node_path: str | None) -> list[str]:
    """Those that are searched last. They are set first, if there is a new NODE_PATH."""
    commonjs = commonjs_of(realm)
    if node_path is not None:
        commonjs.global_folders = commonjs.loader.finder.folders_in(node_path)
    return commonjs.global_folders


@binding.function
def use_hooks(realm: Realm, chains: JSObject) -> None:
    loader = commonjs_of(realm).loader
    loader.hooks = Hooks(loader, chains)


def _hooks_of(realm: Realm) -> Hooks:
    hooks = commonjs_of(realm).loader.hooks
    assert hooks is not None
    return hooks


@binding.function
def conditions(realm: Realm, kind: str) -> list[str]:
    return sorted(commonjs_of(realm).loader.finder.conditions(kind))


@binding.function
def resolve_plainly(realm: Realm, specifier: str, parent_url: str | None) -> dict[str, str | None]:
    found = _hooks_of(realm).resolve_plainly(specifier, parent_url)
    return {"url": found.url, "format": found.format}


@binding.function
def read_plainly(realm: Realm, url: str) -> Units:
    return commonjs_of(realm).loader.read(_hooks_of(realm).module_at(url).key).text
