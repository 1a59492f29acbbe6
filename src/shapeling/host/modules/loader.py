"""One realm's modules, of every format."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from functools import cache, partial
from typing import TYPE_CHECKING

from shapeling.objects.function import JSCallable
from shapeling.objects.keys import enumerable_own_keys
from shapeling.objects.object import JSObject
from shapeling.objects.values import Value, undefined
from shapeling.runtime.coroutines.promises import JSPromise, new_promise
from shapeling.runtime.errors.exceptions import PendingError, Throw
from shapeling.runtime.functions.function_objects import Builtin
from shapeling.runtime.modules import (
    Module,
    ModuleLoader,
    SourceTextModule,
    early_error,
    import_request,
)
from shapeling.runtime.operations.conversions import to_string
from shapeling.runtime.operations.objects import call
from shapeling.runtime.scripts import compile_commonjs
from shapeling.syntax.nodes import ModuleRequest
from shapeling.syntax.source import ParseError, Source
from shapeling.unicode.utf16 import from_utf16, to_utf16

from ..errors import coded_error
from ..registry import NODE_MODULES, PREFIXED_NODE_MODULES, library_module
from .commonjs import CommonJS
from .files import ModuleError
from .finder import Finder, ResolvedModule
from .interop import ExportsModule, evaluate_now
from .specifiers import is_path, path_to_url, split_suffix, url_to_path

if TYPE_CHECKING:
    from shapeling.runtime.realm import Realm

    from . import Settings

__stops__ = "anywhere"


class NodeLoader(ModuleLoader):
    def __init__(self, realm: Realm, settings: Settings) -> None:
        super().__init__()
        self.realm = realm
        self._builtins: dict[str, Callable[[], JSObject]] = {
            f"node:{name}": partial(library_module, realm, f"node/{name}")
            for name in NODE_MODULES | PREFIXED_NODE_MODULES
        }
        self._builtins["node:module"] = cache(self._node_module)
        self.finder = Finder(settings, self._builtins)
        self.commonjs = CommonJS(self)
        self._main: ResolvedModule | None = None
        self._compiled: dict[ResolvedModule, JSCallable] = {}  # Imported, and not yet run.

    def thrown(self, error: ModuleError) -> Throw:
        return coded_error(self.realm, error.kind, error.code, to_utf16(error.message))

    @contextmanager
    def throwing(self) -> Iterator[None]:
        try:
            yield
        except ModuleError as error:
            raise self.thrown(error) from None

    def import_module(self, specifier: str) -> JSPromise:
        """Python has no import attributes, and so JSON needs none."""
        is_json = self._known(self.resolve(specifier, "")).format == "json"
        attributes = (("type", "json"),) if is_json else ()
        return import_request(self.realm, ModuleRequest(specifier, attributes), "")

    def run_main(self, path: str, source: Source | None) -> JSPromise:
        with self.throwing():
            found = self._main = (
                self._find_main(path) if source is None else self.finder.given(source)
            )
        if found.format != "json" and self._parse(found):
            module = self.modules[found.key, None]
            self.load_and_link(module)
            return module.evaluate()
        self.commonjs.load(found, None, is_main=True)
        promise = new_promise(self.realm)
        promise.resolve(undefined)
        return promise

    def _find_main(self, path: str) -> ResolvedModule:
        specifier = path if is_path(path) else f"./{path}"
        if found := self.finder.for_require(specifier, None):
            return found
        raise ModuleError("MODULE_NOT_FOUND", f"Cannot find module '{path}'{self.finder.hint}")

    def resolve(self, specifier: str, referrer_name: str) -> str:
        with self.throwing():
            referrer = self.finder.referrer(referrer_name)
            return self.finder.for_import(from_utf16(specifier), referrer).key

    def read(self, name: str) -> Source:
        with self.throwing():
            return self.finder.read(self._known(name))

    def _known(self, name: str) -> ResolvedModule:
        return self.finder.known[from_utf16(name)]

    def create_module(self, realm: Realm, name: str, kind: str | None) -> Module:
        found = self._known(name)
        with self.throwing():
            _check_format(found, kind)
        if found.format == "json":
            return ExportsModule(realm, name, (), self._load_json(found))
        if found.format == "builtin":
            names = enumerable_own_keys(self.builtin_exports(found))
            return ExportsModule(realm, name, names, partial(self.builtin_exports, found))
        if self._parse(found):
            return self.modules[name, None]
        load = partial(self.commonjs.load, found, None)
        return ExportsModule(realm, name, self._export_names(found, set()), load)

    def _load_json(self, found: ResolvedModule) -> Callable[[], Value]:
        value = self.commonjs.load(found, None)  # A fault in it must stop the whole graph.
        return lambda: value

    def _parse(self, found: ResolvedModule) -> bool:
        """Whether it is an ES module, which is then in `modules`. Else it is in `_compiled`.

        https://nodejs.org/api/packages.html#syntax-detection
        """
        name = found.key
        if isinstance(self.modules.get((name, None)), SourceTextModule):
            return True
        if found in self._compiled:
            return False
        source = self.read(name)
        errors = []
        if found.format != "module":
            try:
                self._compiled[found] = compile_commonjs(self.realm, source)
                return False
            except ParseError as error:
                errors.append(error)
        if found.format != "commonjs":
            try:
                program = self.realm.compiler.parse(source, "module")
                self.modules[name, None] = SourceTextModule(self.realm, program)
                return True
            except ParseError as error:
                errors.append(error)
        # The reading that got further is the one that was meant.
        raise early_error(self.realm, max(errors, key=lambda error: error.offset))

    def compile_commonjs(self, found: ResolvedModule) -> JSCallable | None:
        """The function that runs a CommonJS module, or None for an ES module."""
        if found.name.endswith(".node"):
            message = f"Cannot load native addon '{found.key}'"
            raise coded_error(self.realm, "Error", "ERR_DLOPEN_DISABLED", message)
        return None if self._parse(found) else self._compiled.pop(found)

    def require_es_module(self, found: ResolvedModule) -> Value:
        module = self.modules[found.key, None]
        self.load_and_link(module)
        with self.throwing():
            return evaluate_now(module, found.name)

    def parse_json(self, found: ResolvedModule) -> Value:
        text = self.read(found.key).text
        try:
            return call(self.realm.intrinsics["JSON.parse"], undefined, text)
        except PendingError as error:
            raise PendingError(error.kind, f"{found.key}: {error.message}") from None

    def _export_names(self, found: ResolvedModule, seen: set[ResolvedModule]) -> set[str]:
        from .export_names import find_exports

        seen.add(found)
        names, reexports = find_exports(self.finder.read(found).text)
        for specifier in reexports:
            try:
                other = self.finder.for_require(from_utf16(specifier), found)
                if other and other not in seen and other.format in (None, "commonjs"):
                    names |= self._export_names(other, seen)
            except ModuleError:
                pass  # Running the module will tell, if it gets that far.
        return names

    def builtin_exports(self, found: ResolvedModule) -> JSObject:
        return self._builtins[found.name]()

    def _node_module(self) -> JSObject:
        function = self.realm.create_function(self.commonjs.require_beside, "createRequire", 1)
        return self.realm.create_literal(("createRequire",), (function,))

    def import_meta_properties(self, realm: Realm, name: str) -> Mapping[str, Value]:
        found = self._known(name)
        properties: dict[str, Value] = {}
        if found.path is not None:
            properties["dirname"] = to_utf16(os.path.dirname(found.path))
            properties["filename"] = to_utf16(found.path)
        properties["main"] = found is self._main
        properties["resolve"] = realm.create_function(partial(self._to_url, found), "resolve", 1)
        properties["url"] = to_utf16(found.url)
        return properties

    def _to_url(
        self,
        referrer: ResolvedModule,
        callee: Builtin,
        this: Value,
        given: Value = undefined,
        *_: Value,
    ) -> Value:
        """`import.meta.resolve`, for which a path need not lead to a file."""
        specifier = from_utf16(to_string(given))
        with self.throwing():
            if referrer.path is None or not is_path(specifier):
                return to_utf16(self.finder.for_import(specifier, referrer).url)
            head, suffix = split_suffix(specifier)
            path = url_to_path(head, self.finder.folder_of(referrer))
        return to_utf16(path_to_url(path).removesuffix("/") + "/" * path.endswith(os.sep) + suffix)


def _check_format(found: ResolvedModule, kind: str | None) -> None:
    extension = os.path.splitext(found.path or "")[1]
    if found.format is None and extension not in ("", ".js"):
        code = "ERR_UNKNOWN_FILE_EXTENSION"
        message = f'Unknown file extension "{extension}" for {found.path}'
    elif kind not in (None, "json"):
        code = "ERR_IMPORT_ASSERTION_TYPE_UNSUPPORTED"
        message = f'Import attribute type "{from_utf16(kind or "")}" is unsupported'
    elif kind is None and found.format == "json":
        code = "ERR_IMPORT_ASSERTION_TYPE_MISSING"
        message = f'Module "{found.url}" needs an import attribute of type "json"'
    elif kind == "json" and found.format != "json":
        code = "ERR_IMPORT_ASSERTION_TYPE_FAILED"
        message = f'Module "{found.url}" is not of type "json"'
    else:
        return
    raise ModuleError(code, message, "TypeError")
