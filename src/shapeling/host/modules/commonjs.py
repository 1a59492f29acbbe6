"""https://nodejs.org/api/modules.html: `require`, `module` and the cache.

Each step of `require` is a method of `Module`, and is looked up there every time, since packages
replace them to add aliases, mocks and transpilers. `module_class.py` declares them.
"""

from __future__ import annotations

import os
from functools import partial
from typing import TYPE_CHECKING, Any

from shapeling.limits.lazy import lazy_attribute
from shapeling.limits.stops import stops
from shapeling.objects.function import JSCallable
from shapeling.objects.keys import enumerable_own_keys
from shapeling.objects.object import JSObject
from shapeling.objects.properties import DONT_ENUM
from shapeling.objects.values import ConsString, Key, Value, null, string_key, undefined
from shapeling.runtime.errors.messages import describe
from shapeling.runtime.exotics.arrays import JSArray
from shapeling.runtime.functions.function_objects import Builtin
from shapeling.runtime.operations.conversions import to_string
from shapeling.runtime.operations.objects import (
    construct,
    create_list_from_array_like,
    get_v,
    invoke,
)
from shapeling.unicode.utf16 import from_utf16, to_utf16

from ..errors import coded_error, invalid_argument, string_argument
from ..permissions import Permissions
from .finder import ResolvedModule, Search
from .specifiers import is_path, is_relative

if TYPE_CHECKING:
    from .loader import NodeLoader

__stops__ = "anywhere"


class CommonJS:
    """A module is an ordinary object, which a script may have made or changed."""

    def __init__(self, loader: NodeLoader) -> None:
        self.loader = loader
        self.main: Value = undefined
        self.global_folders = loader.finder.folders_in(loader.node_path())
        self._realm = loader.realm
        self._finder = loader.finder
        self._resolved: dict[tuple[object, ...], ResolvedModule] = {}

    @property
    def _class(self) -> JSCallable:
        return self._realm.intrinsics["Module"]  # type: ignore[return-value]

    @lazy_attribute
    def outsider(self) -> JSObject:
        """The module of code that is in no file. What it requires must not look like a program."""
        module = construct(self._class, "[eval]")
        module.set("paths", self.package_folders(self._finder.folder_of(None)))
        return module

    def load(self, request: str, parent: Value, is_main: bool) -> Value:
        """`Module._load`"""
        if hooks := self.loader.hooks:
            return self.exports_of(hooks.for_require(request, parent, is_main), parent, is_main)
        if request.startswith("node:"):
            with self.loader.throwing():
                self._finder.for_import(from_utf16(request), None)  # It refuses an unknown one.
        filename = invoke(self._realm, self._class, "_resolveFilename", request, parent, is_main)
        return self.exports_of(to_string(filename), parent, is_main)

    def exports_of(self, filename: str, parent: Value, is_main: bool = False) -> Value:
        """The module runs unless it is in the cache."""
        cache, key = self._member("_cache"), string_key(filename)
        module = cache.get(key)
        if module is not undefined:
            _adopt(parent, module)
            return get_v(self._realm, module, "exports")
        if (builtin := self.loader.builtin_exports(filename)) is not None:
            return builtin
        module = construct(self._class, filename, parent)
        if is_main:
            self.main = module
            module.set("id", ".")
        try:
            cache.set(key, module)
            invoke(self._realm, module, "load", filename)
        except BaseException:  # A limit too: what has not finished must not look loaded.
            _forget(cache, key)
            _disown(parent, module)
            raise
        return module.get("exports")

    def initialize(self, module: JSObject, id: str, parent: Value) -> None:
        """What `new Module(id, parent)` does."""
        properties: dict[str, Value] = {
            "id": id,
            "path": os.path.dirname(id) or ".",
            "exports": self._realm.create_object(),
            "filename": null,
            "loaded": False,
            "children": self._realm.create_array([]),
        }
        for name, value in properties.items():
            module.add_property(name, value)
        module.add_property("parent", parent, DONT_ENUM)
        _adopt(parent, module)

    def place(self, module: JSObject, filename: str) -> None:
        module.set("filename", filename)
        module.set("paths", self.package_folders(self._finder.folder_of(self._referrer(module))))

    def run(self, module: JSObject, filename: str) -> None:
        """`module.load`: the handler of the longest extension that has one runs the file."""
        self.place(module, filename)
        self.loader.run_load_hooks(filename)
        handlers = self._member("_extensions")
        parts = os.path.basename(filename)[1:].split(".")[1:]
        endings = ("." + ".".join(parts[start:]) for start in range(len(parts)))
        extension = next(filter(handlers.has_property, endings), ".js")
        invoke(self._realm, handlers, extension, module, filename)
        module.set("loaded", True)

    def compile(self, module: JSObject, text: str, filename: str) -> Value:
        """`module._compile`"""
        body = self.loader.compile_commonjs(text, filename)
        if body is None:
            module.set("exports", self.loader.require_es_module(filename))
            return undefined
        exports, require = module.get("exports"), self.create_require(module)
        folder = os.path.dirname(filename) or "."
        return body.call(body, exports, exports, require, module, filename, folder)

    def resolve(self, request: str, parent: Value, options: Value) -> str:
        """`Module._resolveFilename`"""
        specifier = from_utf16(request)
        extensions = tuple(enumerable_own_keys(self._member("_extensions")))
        for referrer, folders in self._starting_points(parent, options):
            key = (specifier, referrer and referrer.name, *folders, *extensions)
            if (found := self._resolved.get(key)) is None:
                search = Search([*folders, *self.global_folders], extensions)
                with self.loader.throwing():
                    found = self._finder.for_require(specifier, referrer, search)
            if found is not None:
                self._resolved[key] = found
                is_as_asked = found.format == "builtin" and found.name == f"node:{specifier}"
                return request if is_as_asked else found.key
        raise self._not_found(request, parent)

    def _starting_points(
        self, parent: Value, options: Value
    ) -> list[tuple[ResolvedModule | None, list[str]]]:
        """Each with the folders in which to look for a package."""
        paths = options.get("paths") if isinstance(options, JSObject) else undefined
        if paths is undefined:
            return [(self._referrer(parent), self._search_paths(parent))]
        if not isinstance(paths, JSArray):
            message = f"The property 'options.paths' is invalid. Received {describe(paths)}"
            raise coded_error(self._realm, "TypeError", "ERR_INVALID_ARG_VALUE", message)
        folders = self._folders(paths, self._working_folder())
        return [
            (_beside(os.path.join(each, "")), self._finder.package_folders(each))
            for each in folders
        ]

    def _search_paths(self, parent: Value) -> list[str]:
        paths = parent.get("paths") if isinstance(parent, JSObject) else undefined
        if isinstance(paths, JSArray):
            return self._folders(paths, self._finder.folder_of(None))
        return self._finder.package_folders(self._finder.folder_of(self._referrer(parent)))

    def _working_folder(self) -> str:
        """As `process.chdir` has left it, if modules may come from there."""
        files, folder = self._finder.files, Permissions.of(self._realm).cwd
        return folder if files and files.holds(folder) else self._finder.folder_of(None)

    def _folders(self, paths: JSArray, base: str) -> list[str]:
        given = (
            string_argument(self._realm, "path", each)
            for each in create_list_from_array_like(paths)
        )
        return [os.path.normpath(os.path.join(base, from_utf16(each))) for each in given]

    def lookup_paths(self, request: str, parent: Value) -> Value:
        """`require.resolve.paths`"""
        if self.loader.is_builtin(request):
            return null
        if is_relative(request):
            referrer = self._referrer(parent)
            folders = [self._finder.folder_of(referrer) if referrer else "."]
        else:
            folders = [*self._search_paths(parent), *self.global_folders]
        return self._realm.create_array(list(map(to_utf16, folders)))

    def package_folders(self, folder: str) -> JSArray:
        """`Module._nodeModulePaths`"""
        start = os.path.normpath(os.path.join(self._finder.folder_of(None), folder))
        return self._realm.create_array(list(map(to_utf16, self._finder.package_folders(start))))

    def _referrer(self, module: Value) -> ResolvedModule | None:
        if not (filename := _filename(module)):
            return None
        name = from_utf16(filename)
        return self._finder.known.get(name) or (_beside(name) if is_path(name) else None)

    def _not_found(self, request: str, parent: Value) -> Exception:
        ancestors: dict[JSObject, str] = {}
        while isinstance(parent, JSObject) and parent not in ancestors:
            ancestors[parent] = _filename(parent)
            parent = parent.get("parent")
        stack = list(filter(None, ancestors.values()))
        message = f"Cannot find module '{request}'{self._finder.hint(request)}"
        if stack:
            message += "\n- ".join(["\nRequire stack:", *stack])
        listed = self._realm.create_array(stack)
        return coded_error(self._realm, "Error", "MODULE_NOT_FOUND", message, requireStack=listed)

    def _member(self, name: str) -> JSObject:
        value = self._class.get(name)
        if not isinstance(value, JSObject):
            raise invalid_argument(self._realm, f"Module.{name}", "of type object", value)
        return value

    def create_require(self, module: JSObject) -> JSCallable:
        realm = self._realm
        require = realm.create_function(partial(_call_require, module), "require", 1)
        resolve = realm.create_function(partial(_call_resolve, module), "resolve", 2)
        resolve.add_property(
            "paths", realm.create_function(partial(_call_paths, module), "paths", 1)
        )
        require.add_property("resolve", resolve)
        require.add_property("main", self.main)
        require.add_property("extensions", self._class.get("_extensions"))
        require.add_property("cache", self._class.get("_cache"))
        return require


def _call_require(
    module: JSObject, callee: Builtin, this: Value, id: Value = undefined, *_: Value
) -> Value:
    return invoke(callee.realm, module, "require", id)


def _call_resolve(
    module: JSObject,
    callee: Builtin,
    this: Value,
    request: Value = undefined,
    options: Value = undefined,
    *_: Value,
) -> Value:
    realm = callee.realm
    request = string_argument(realm, "request", request)
    return invoke(
        realm, realm.intrinsics["Module"], "_resolveFilename", request, module, False, options
    )


def _call_paths(
    module: JSObject, callee: Builtin, this: Value, request: Value = undefined, *_: Value
) -> Value:
    realm = callee.realm
    request = string_argument(realm, "request", request)
    return invoke(realm, realm.intrinsics["Module"], "_resolveLookupPaths", request, module)


def _beside(path: str) -> ResolvedModule:
    """A place to resolve from, which need not be a file."""
    return ResolvedModule(path, None, path)


def _filename(module: Value) -> str:
    name = module.get("filename") if isinstance(module, JSObject) else undefined
    return to_string(name) if isinstance(name, str | ConsString) else ""


def _children(parent: Value) -> Any:
    """Its array of them, if that still has a plain list of elements."""
    children = parent.get("children") if isinstance(parent, JSObject) else None
    return children if isinstance(children, JSArray) and type(children.elements) is list else None


def _adopt(parent: Value, child: Value) -> None:
    if (children := _children(parent)) is not None and child not in children.elements:
        children.set(children.length, child)


def _disown(parent: Value, module: JSObject) -> None:
    if (children := _children(parent)) is not None and children.elements[-1:] == [module]:
        children.set("length", children.length - 1)


@stops("never")
def _forget(cache: JSObject, key: Key) -> None:
    cache.delete(key)
