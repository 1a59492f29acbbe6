"""One realm's modules, of every format."""

from __future__ import annotations

import os
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import partial
from typing import TYPE_CHECKING, Any

from shapeling.objects.function import JSCallable
from shapeling.objects.object import JSObject
from shapeling.objects.values import Value, null, undefined
from shapeling.runtime.coroutines.promises import JSPromise, new_promise
from shapeling.runtime.errors.exceptions import PendingError, Throw
from shapeling.runtime.errors.stack_traces import running_functions
from shapeling.runtime.functions.function_objects import JSFunction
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

from ..errors import CodedError, coded_error
from ..formatting import inspect_value
from ..node import has_node, show_globals_to_modules
from ..permissions import Permissions
from ..process import Process
from ..registry import NODE_MODULES, PREFIXED_NODE_MODULES, library_module
from . import module_class  # noqa: F401
from .commonjs import CommonJS
from .files import ModuleError
from .finder import Finder, ResolvedModule
from .formats import MODULE_EXTENSIONS, check_import, is_plainly_a_module, refuse_typescript
from .import_meta import meta_properties
from .interop import BuiltinModule, ExportsModule, evaluate_now
from .specifiers import is_path, url_to_path

if TYPE_CHECKING:
    from shapeling.runtime.realm import Realm

    from . import Settings
    from .hooks import Hooks

__stops__ = "anywhere"


class NodeLoader(ModuleLoader):
    def __init__(self, realm: Realm, settings: Settings) -> None:
        super().__init__()
        self.realm = realm
        names = NODE_MODULES | PREFIXED_NODE_MODULES if has_node(realm) else {"module"}
        self._builtins = {f"node:{name}" for name in names}
        self.finder = Finder(settings, self._builtins)
        self.commonjs = CommonJS(self)
        self.hooks: Hooks | None = None  # Until a script registers one.
        self._main: ResolvedModule | None = None
        self._compiled: dict[ResolvedModule, JSFunction] = {}  # Imported, and not yet run.
        self.texts_given: set[str] = set()  # The names of what scripts have compiled as modules.
        if has_node(realm):
            show_globals_to_modules(realm, self._is_module_running)

    def _is_module_running(self) -> bool:
        """Code that a script has made counts as the script that called it."""
        for shared in running_functions():
            name = shared.script.referrer_name
            if name != "<anonymous>":
                is_known = from_utf16(name) in self.finder.known or name in self.texts_given
                return is_known or shared.is_library
        return False

    def node_path(self) -> str:
        if has_node(self.realm) and "NODE_PATH" in (given := Process.of(self.realm).env):
            return given["NODE_PATH"]
        is_granted = Permissions.of(self.realm).allows_variable("NODE_PATH")
        return os.environ.get("NODE_PATH", "") if is_granted else ""

    @contextmanager
    def throwing(self, importer: ResolvedModule | None = None) -> Iterator[None]:
        try:
            yield
        except CodedError as error:
            details = {name: to_utf16(str(each)) for name, each in error.properties.items()}
            message = to_utf16(error.message)
            thrown = coded_error(self.realm, error.kind, error.code, message, **details)
            if importer is not None:  # No frame of the stack would name it.
                _add_frame(thrown.value, f"import ({importer.key})")
            raise thrown from None

    def import_module(self, specifier: str) -> JSPromise:
        """Python has no import attributes, and so JSON needs none."""
        with self.throwing():
            is_json = self._known(self.resolve(specifier, "")).format == "json"
        attributes = (("type", "json"),) if is_json else ()
        return import_request(self.realm, ModuleRequest(specifier, attributes), "")

    def run_main(self, path: str, source: Source | None) -> JSPromise:
        with self.throwing():
            found = self._main = (
                self._find_main(path) if source is None else self.finder.given(source)
            )
            refuse_typescript(found)
        promise = new_promise(self.realm)
        if found.format != "json" and self._parse(found):
            module = self.modules[found.key, None]
            self.load_and_link(module)
            # In Node an ES module runs as a job, and so its promises go before its ticks.
            self.realm.agent.jobs.append((lambda _: module.evaluate().subscribe(promise), None))
        else:
            self.commonjs.exports_of(found.key, null, is_main=True)
            promise.resolve(undefined)
        return promise

    def _find_main(self, path: str) -> ResolvedModule:
        specifier = path if is_path(path) else f"./{path}"
        if found := self.finder.for_require(specifier, None):
            return found
        raise ModuleError(
            "MODULE_NOT_FOUND", f"Cannot find module '{path}'{self.finder.hint(specifier)}"
        )

    def load(self, realm: Realm, request: ModuleRequest, referrer_name: str) -> Module:
        with self.throwing(self.finder.referrer(referrer_name)):
            return super().load(realm, request, referrer_name)

    def resolve(self, specifier: str, referrer_name: str) -> str:
        referrer = self.finder.referrer(referrer_name)
        if self.hooks:
            return self.hooks.for_import(specifier, referrer).key
        return self.finder.for_import(from_utf16(specifier), referrer).key

    def read(self, name: str) -> Source:
        with self.throwing():
            found = self.finder.locate(from_utf16(name))
            if found.format == "builtin":
                raise ModuleError("MODULE_NOT_FOUND", f"{found.name} is no file")
            is_shown = found.replacement or found is self._main
            if found.path is None or found.path.endswith(MODULE_EXTENSIONS) or is_shown:
                return self.finder.read(found)
            return self._read_other_file(found, found.path)

    def _read_other_file(self, found: ResolvedModule, path: str) -> Source:
        """Loading a file shows its text, and so takes a grant unless it is plainly a module."""
        permissions = Permissions.of(self.realm)
        if permissions.allows_path("read", path):
            return self.finder.read(found)
        refuse_typescript(found)
        if is_plainly_a_module(self.realm.compiler, source := self.finder.read(found)):
            return source
        raise permissions.denial("read", path)

    def _known(self, name: str) -> ResolvedModule:
        return self.finder.known[from_utf16(name)]

    def create_module(self, realm: Realm, name: str, kind: str | None) -> Module:
        found = self._known(name)
        if self.hooks:
            self.hooks.load(found, "import")
        files, path = self.finder.files, found.path or ""
        if files and path.endswith(".wasm") and not (kind or found.replacement):
            from .wasm import WasmModule

            return WasmModule(realm, name, files.read_bytes(path))
        check_import(found, kind)
        if found.format == "builtin":
            return BuiltinModule(realm, name, library_module(realm, name.replace(":", "/")))
        if found.format == "json":
            value = self._json_module(found)  # A fault in it must stop the whole graph.
            return ExportsModule(realm, name, (), lambda: value)
        # A query makes another instance of an ES module, but not of CommonJS.
        file = found if found.path is None or found.replacement else self.finder.file(found.path)
        if self._parse(file) and self._parse(found):
            return self.modules[name, None]
        from .export_names import exported_names

        load = partial(self.commonjs.exports_of, file.key, undefined)
        return ExportsModule(realm, name, exported_names(self.finder, file, set()), load)

    def _json_module(self, found: ResolvedModule) -> Value:
        if found.name.endswith(".json"):
            return self.commonjs.exports_of(found.key, undefined)
        return self.parse_json(found.key)

    def _parse(self, found: ResolvedModule, source: Source | None = None) -> bool:
        """Whether it is an ES module, which is then in `modules`. Else it is in `_compiled`.

        https://nodejs.org/api/packages.html#syntax-detection
        """
        name = found.key
        if isinstance(self.modules.get((name, None)), SourceTextModule):
            return True
        if found in self._compiled:
            return False
        source = source or self.read(name)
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
                self.modules[name, None] = SourceTextModule(
                    self.realm, program, to_utf16(found.url)
                )
                return True
            except ParseError as error:
                errors.append(error)
        # The reading that got further is the one that was meant.
        raise early_error(self.realm, max(errors, key=lambda error: error.offset))

    def run_load_hooks(self, filename: str) -> None:
        """For `require`, unless `import` has just run them."""
        found = self.finder.known.get(from_utf16(filename))
        if self.hooks and found and found not in self._compiled:
            self.hooks.load(found, "require")

    def text_of(self, filename: str) -> str:
        """For `require`. A file that `import` has read is not read again."""
        with self.throwing():
            found = self.finder.locate(from_utf16(filename))
        compiled = self._compiled.get(found)
        return (compiled.shared.script.source if compiled else self.read(filename)).text

    def compile_commonjs(self, text: str, filename: str) -> JSCallable | None:
        """The function that runs a CommonJS module, or None for an ES module."""
        source, found = Source(text, filename), self.finder.known.get(from_utf16(filename))
        if found is None:
            self.texts_given.add(filename)
            try:
                return compile_commonjs(self.realm, source)
            except ParseError as error:
                raise early_error(self.realm, error) from None
        compiled = self._compiled.pop(found, None)
        if compiled is not None and compiled.shared.script.source.text == text:
            return compiled
        try:
            return None if self._parse(found, source) else self._compiled.pop(found)
        except Throw:
            with self.throwing():  # No transpiler has taken it in hand.
                refuse_typescript(found)
            raise

    def require_es_module(self, filename: str) -> Value:
        module = self.modules[filename, None]
        self.load_and_link(module)
        with self.throwing():
            return evaluate_now(module, from_utf16(filename))

    def parse_json(self, filename: str) -> Value:
        text = self.read(filename).text
        try:
            return call(self.realm.intrinsics["JSON.parse"], undefined, text)
        except PendingError as error:
            raise PendingError(error.kind, f"{filename}: {error.message}") from None

    def is_builtin(self, name: str) -> bool:
        return (f"node:{name}" if name in NODE_MODULES else name) in self._builtins

    def builtin_exports(self, name: str) -> JSObject | None:
        """None also if the host's loader has given a module that name."""
        given = self.finder.known.get(name)
        if not self.is_builtin(name) or (given and given.format != "builtin"):
            return None
        return library_module(self.realm, f"node/{name.removeprefix('node:')}")

    def sync_builtin_exports(self) -> None:
        for module in self.modules.values():
            if isinstance(module, BuiltinModule):
                module.values.refresh()

    def filename_for(self, place: Value) -> str:
        """What `createRequire` was given, as the name of a module."""
        name = from_utf16(to_string(place))
        if name.startswith("file:"):
            with self.throwing():
                name = url_to_path(name, "")
        if not os.path.isabs(name) and name not in self.finder.known:
            message = (
                "The argument 'filename' must be a file URL object, file URL string, or absolute "
                f"path string. Received {to_utf16(inspect_value(place))}"
            )
            raise coded_error(self.realm, "TypeError", "ERR_INVALID_ARG_VALUE", message)
        return to_utf16(name)

    def import_meta_properties(self, realm: Realm, name: str) -> Mapping[str, Value]:
        found = self._known(name)
        return meta_properties(self, found, is_main=found is self._main)


def _add_frame(error: Any, frame: str) -> None:
    header, separator, frames = to_string(error.read_stack()).partition("\n    at ")
    error.stack = f"{header}\n    at {frame}{separator}{frames}"
