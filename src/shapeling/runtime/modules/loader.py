"""The host's side of modules: finding and reading them, each only once."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING

from shapeling.objects.values import Value, undefined
from shapeling.syntax.nodes import ModuleRequest
from shapeling.syntax.source import ParseError, Source

from ..errors.exceptions import PendingError, syntax_error, type_error
from ..operations.objects import call
from .early_errors import early_error
from .records import Module, SourceTextModule, SyntheticModule

if TYPE_CHECKING:
    from ..realm import Realm

__stops__ = "anywhere"


class ModuleLoader(ABC):
    """It serves one realm. To refuse a module, raise a `Throw` or a `PendingError`."""

    def __init__(self) -> None:
        # By name and by the `type` attribute, which is None for JavaScript.
        self.modules: dict[tuple[str, str | None], Module] = {}

    @abstractmethod
    def resolve(self, specifier: str, referrer_name: str) -> str:
        """The one name of the module that a specifier stands for."""

    @abstractmethod
    def read(self, name: str) -> Source:
        """The text of a module. Its `filename` is the referrer's name for its own imports."""

    def import_meta_properties(self, realm: Realm, name: str) -> Mapping[str, Value]:
        """https://tc39.es/ecma262/#sec-hostgetimportmetaproperties"""
        return {}

    def create_module(self, realm: Realm, name: str, kind: str | None) -> Module:
        """Reads and parses a module. An override may make a `SyntheticModule` instead."""
        if kind == "json":
            return _parse_json_module(realm, self.read(name))
        if kind is not None:
            raise type_error(f'Import attribute type "{kind}" is unsupported')
        try:
            return SourceTextModule(realm, realm.compiler.parse(self.read(name), "module"))
        except ParseError as early:
            raise early_error(realm, early) from None

    def load(self, realm: Realm, request: ModuleRequest, referrer_name: str) -> Module:
        """https://tc39.es/ecma262/#sec-HostLoadImportedModule"""
        attributes = dict(request.attributes)
        kind = attributes.pop("type", None)
        for unsupported in attributes:
            raise syntax_error(unsupported_attribute(unsupported))
        name = self.resolve(request.specifier, referrer_name)
        module = self.modules.get((name, kind))
        if module is None:
            module = self.modules[name, kind] = self.create_module(realm, name, kind)
        return module

    def load_and_link(self, root: Module) -> None:
        """https://tc39.es/ecma262/#sec-LoadRequestedModules, and then Link."""
        seen, pending = {root}, [root]
        while pending:
            module = pending.pop()
            for request in module.entries.requests:
                if request not in module.loaded:
                    module.loaded[request] = self.load(root.realm, request, module.name)
            for required in reversed(module.loaded.values()):
                if not required.is_linked and required not in seen:
                    seen.add(required)
                    pending.append(required)
        root.link()


class _NoLoader(ModuleLoader):
    def resolve(self, specifier: str, referrer_name: str) -> str:
        return specifier

    def read(self, name: str) -> Source:
        raise PendingError("Error", f"Cannot import '{name}': no module loader is set")


def unsupported_attribute(key: str) -> str:
    return f'Import attribute "{key}" is not supported'


def _parse_json_module(realm: Realm, source: Source) -> Module:
    """https://tc39.es/ecma262/#sec-parse-json-module"""
    value = call(realm.intrinsics["JSON.parse"], undefined, source.text)
    return SyntheticModule(realm, source.filename, {"default": value})


def set_module_loader(realm: Realm, loader: ModuleLoader) -> None:
    realm.data[ModuleLoader] = loader


def defer_module_loader(realm: Realm, create: Callable[[Realm], ModuleLoader]) -> None:
    """Set a loader that is not made until a module is needed."""
    realm.data.pop(ModuleLoader, None)
    realm.data[defer_module_loader] = create


def module_loader(realm: Realm) -> ModuleLoader:
    """The realm's loader. Until one is set, every import is refused."""
    if ModuleLoader not in realm.data:
        create = realm.data.get(defer_module_loader)
        set_module_loader(realm, _NoLoader() if create is None else create(realm))
    loader: ModuleLoader = realm.data[ModuleLoader]
    return loader


def load_module(realm: Realm, source: Source) -> Module:
    """A module that is ready to evaluate, and that others can import as `source.filename`.

    Its own syntax errors raise `ParseError`. Anything else that goes wrong is a JavaScript throw.
    """
    loader = module_loader(realm)
    program = realm.compiler.parse(source, "module")
    module = loader.modules[source.filename, None] = SourceTextModule(realm, program)
    loader.load_and_link(module)
    return module
