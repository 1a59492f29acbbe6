"""https://nodejs.org/api/modules.html: `require`, `module` and the cache."""

from __future__ import annotations

import os
from functools import partial
from typing import TYPE_CHECKING

from shapeling.limits.stops import stops
from shapeling.objects.function import JSCallable
from shapeling.objects.object import JSObject, allocate
from shapeling.objects.properties import DONT_ENUM
from shapeling.objects.values import Key, Value, null, string_key, undefined
from shapeling.runtime.exotics.arrays import JSArray
from shapeling.runtime.functions.function_objects import Builtin
from shapeling.runtime.intrinsics import Constructor, Intrinsic
from shapeling.runtime.operations.conversions import to_string
from shapeling.runtime.operations.objects import create_list_from_array_like, get_v
from shapeling.unicode.utf16 import from_utf16, to_utf16

from ..errors import coded_error, invalid_argument, string_argument
from ..web.interfaces import refuse_construction
from .files import ModuleError
from .finder import ResolvedModule
from .specifiers import url_to_path

if TYPE_CHECKING:
    from .loader import NodeLoader

__stops__ = "anywhere"

Constructor("Module", 0, Intrinsic("Module.prototype")).construct(refuse_construction)


class JSCommonJSModule(JSObject):
    __slots__ = ("found", "parent")
    found: ResolvedModule
    parent: JSCommonJSModule | None


class CommonJS:
    """A parent of None is code that is in no module."""

    def __init__(self, loader: NodeLoader) -> None:
        self._loader = loader
        self._realm = loader.realm
        self._cache = self._realm.object_create(None)  # Scripts may change it.
        self._resolved: dict[tuple[ResolvedModule | None, str], ResolvedModule] = {}
        self._main: Value = undefined

    def require(self, specifier: str, parent: JSCommonJSModule | None) -> Value:
        return self.load(self._resolve(specifier, parent, parent.found if parent else None), parent)

    def load(
        self, found: ResolvedModule, parent: JSCommonJSModule | None, is_main: bool = False
    ) -> Value:
        """The module's exports. It runs unless it is in the cache."""
        if found.format == "builtin":
            return self._loader.builtin_exports(found)
        key = string_key(found.key)
        module = self._cache.get(key)
        if module is undefined:
            module = self._create_module(found, parent, is_main)
            try:
                self._cache.set(key, module)
                self._run(module)
                module.set("loaded", True)
            except BaseException:  # A limit too: what has not finished must not look loaded.
                self._forget(key)
                raise
            children = parent and parent.get("children")
            if isinstance(children, JSArray):
                children.set(children.length, module)
        return get_v(self._realm, module, "exports")

    @stops("never")
    def _forget(self, key: Key) -> None:
        self._cache.delete(key)

    def _run(self, module: JSCommonJSModule) -> None:
        found, loader = module.found, self._loader
        if found.format == "json":
            module.set("exports", loader.parse_json(found))
        elif wrapper := loader.compile_commonjs(found):
            exports, require = module.get("exports"), module.get("require")
            wrapper.call(wrapper, exports, exports, require, module, found.key, module.get("path"))
        else:
            module.set("exports", loader.require_es_module(found))

    def _create_module(
        self, found: ResolvedModule, parent: JSCommonJSModule | None, is_main: bool = False
    ) -> JSCommonJSModule:
        realm, files = self._realm, self._loader.finder.files
        folder = os.path.dirname(found.name)
        paths = files.package_folders(folder) if files and found.path else []
        properties: dict[str, Value] = {
            "id": "." if is_main else found.key,
            "path": to_utf16(folder) or ".",
            "exports": realm.create_object(),
            "filename": found.key,
            "loaded": False,
            "children": realm.create_array([]),
            "paths": realm.create_array([to_utf16(path) for path in paths]),
        }
        module = allocate(JSCommonJSModule, realm.intrinsics["Module.prototype"], len(properties))
        module.found, module.parent = found, parent
        if is_main:
            self._main = module
        for name, value in properties.items():
            module.add_property(name, value)
        module.add_property("parent", parent or null, DONT_ENUM)
        module.add_property("require", self.create_require(module), DONT_ENUM)
        return module

    def create_require(self, module: JSCommonJSModule | None) -> JSCallable:
        realm = self._realm
        require = realm.create_function(partial(self._call_require, module), "require", 1)
        resolve = realm.create_function(partial(self._call_resolve, module), "resolve", 2)
        require.add_property("resolve", resolve)
        require.add_property("main", self._main)
        require.add_property("cache", self._cache)
        return require

    def require_beside(
        self, callee: Builtin, this: Value, place: Value = undefined, *_: Value
    ) -> Value:
        """https://nodejs.org/api/module.html#modulecreaterequirefilename"""
        name = from_utf16(to_string(place))
        found = self._loader.finder.known.get(name)
        if found is None:
            if name.startswith("file:"):
                with self._loader.throwing():
                    name = url_to_path(name, "")
            if not os.path.isabs(name):
                expected = "a file URL or an absolute path"
                raise invalid_argument(callee.realm, "filename", expected, place)
            found = ResolvedModule(name, None, name)
        return self._create_module(found, None).get("require")

    def _call_require(
        self,
        module: JSCommonJSModule | None,
        callee: Builtin,
        this: Value,
        specifier: Value = undefined,
        *_: Value,
    ) -> Value:
        return self.require(string_argument(callee.realm, "id", specifier), module)

    def _call_resolve(
        self,
        module: JSCommonJSModule | None,
        callee: Builtin,
        this: Value,
        request: Value = undefined,
        options: Value = undefined,
        *_: Value,
    ) -> Value:
        specifier = string_argument(callee.realm, "request", request)
        paths = options.get("paths") if isinstance(options, JSObject) else undefined
        if paths is undefined:
            return self._resolve(specifier, module, module.found if module else None).key
        base = self._loader.finder.folder_of(None)
        folders = (from_utf16(to_string(path)) for path in create_list_from_array_like(paths))
        places = [os.path.join(os.path.normpath(os.path.join(base, each)), "") for each in folders]
        return self._resolve(
            specifier, module, *(ResolvedModule(each, None, each) for each in places)
        ).key

    def _resolve(
        self, specifier: str, parent: JSCommonJSModule | None, *referrers: ResolvedModule | None
    ) -> ResolvedModule:
        if not specifier:
            message = "The argument 'id' must be a non-empty string. Received ''"
            raise coded_error(self._realm, "TypeError", "ERR_INVALID_ARG_VALUE", message)
        for referrer in referrers:
            found = self._resolved.get((referrer, specifier))
            if found is None:
                try:
                    found = self._loader.finder.for_require(from_utf16(specifier), referrer)
                except ModuleError as error:
                    raise self._loader.thrown(error) from None
            if found is not None:
                self._resolved[referrer, specifier] = found
                return found
        stack = []
        while parent is not None:
            stack.append(parent.found.key)
            parent = parent.parent
        message = f"Cannot find module '{specifier}'{self._loader.finder.hint}"
        if stack:
            message += "\n- ".join(["\nRequire stack:", *stack])
        listed = self._realm.create_array(stack)
        raise coded_error(self._realm, "Error", "MODULE_NOT_FOUND", message, requireStack=listed)
