"""Loads the built-ins that are written in JavaScript.

They are CommonJS files, which name each other from this folder: `require("node/fs/streams")` is
`node/lib/fs/streams.js`, and `require("node/bindings/fs")` is what `node/bindings/fs.py` binds.
`require("web")` has the web's globals. The only globals that they see are the language's own, and
no script's change to a global reaches them.
"""

from __future__ import annotations

import os
from functools import partial
from typing import TYPE_CHECKING

from shapeling.limits.lazy import import_whole
from shapeling.limits.stops import stops
from shapeling.objects.named import add_named, lazy_property
from shapeling.objects.object import JSObject
from shapeling.objects.properties import NONE
from shapeling.objects.values import Value, undefined
from shapeling.runtime.environments.global_environment import GlobalEnvironment
from shapeling.runtime.errors.stack_traces import hidden_from_traces
from shapeling.runtime.functions.function_objects import Builtin
from shapeling.runtime.scripts import compile_commonjs

from .registry import NODE_MODULES, WEB_GLOBALS, host_global
from .sources import decode_source

if TYPE_CHECKING:
    from shapeling.runtime.realm import Realm

__stops__ = "anywhere"


class Library:
    """One realm's instances of the files."""

    def __init__(self, realm: Realm) -> None:
        self._realm = realm
        self._environment = GlobalEnvironment(realm)
        realm.define_standard_globals(self._environment.object)
        self._require = realm.create_function(_require, "require", 1)
        self._modules: dict[str, JSObject] = {}  # The `module` of each, also while it runs.

    @classmethod
    def of(cls, realm: Realm) -> Library:
        if cls not in realm.data:
            realm.data[cls] = cls(realm)
        return realm.data[cls]  # type: ignore[no-any-return]

    def is_loaded(self, name: str) -> bool:
        return name in self._modules

    def require(self, name: str) -> JSObject:
        module = self._modules.get(name)
        if module is None:
            module = self._realm.create_literal(("exports",), (self._realm.create_object(),))
            try:
                self._modules[name] = module
                self._run(name, module)
            except BaseException:  # A limit too: what has not finished must not look loaded.
                self._forget(name)
                raise
        return module.get("exports")  # type: ignore[return-value]

    @stops("never")
    def _forget(self, name: str) -> None:
        self._modules.pop(name, None)

    def _run(self, name: str, module: JSObject) -> None:
        realm = self._realm
        area, _, path = name.partition("/")
        if name == "web":
            module.set("exports", self._web_globals())
        elif path.startswith("bindings/"):
            python = import_whole(f"{__package__}.{name.replace('/', '.')}")
            module.set("exports", python.binding.create(realm))
        else:
            with open(
                os.path.join(os.path.dirname(__file__), area, "lib", f"{path}.js"), "rb"
            ) as file:
                data = file.read()
            is_public = area == "node" and path in NODE_MODULES
            source = decode_source(data, f"node:{path}" if is_public else f"node:internal/{name}")
            body = compile_commonjs(realm, source, self._environment)
            body.call(body, undefined, module.get("exports"), self._require, module)

    def _web_globals(self) -> JSObject:
        holder = self._realm.object_create(None)
        for name in WEB_GLOBALS:
            make = partial(host_global, self._realm, name)
            add_named(holder, name, lazy_property(name, make), NONE)
        return holder


@hidden_from_traces
def _require(callee: Builtin, this: Value, name: str) -> Value:
    return Library.of(callee.realm).require(name)
