"""Module records: what they export, and how their imports are linked to that."""

from __future__ import annotations

from collections.abc import Generator, Iterator, Mapping
from enum import Enum
from typing import TYPE_CHECKING, Any, TypeAlias

from shapeling.objects.object import JSObject
from shapeling.objects.values import Value
from shapeling.syntax.nodes import ModuleEntries, ModuleRequest, Program
from shapeling.syntax.source import ParseError

from ..coroutines.promises import JSPromise
from ..errors.exceptions import reference_error, syntax_error
from ..scripts import instantiate_module
from .early_errors import early_error
from .evaluation import Evaluation, Status
from .namespace import JSModuleNamespace, Reader, create_namespace

if TYPE_CHECKING:
    from ..realm import Realm

__stops__ = "anywhere"

# A module and a slot of its context, or None for its namespace.
Binding: TypeAlias = tuple["Module", int | None]


class Unresolved(Enum):
    """Why a name has no binding, as V8 says it."""

    MISSING = "The requested module '{specifier}' does not provide an export named '{name}'"
    AMBIGUOUS = (
        "The requested module '{specifier}' contains conflicting star exports for name '{name}'"
    )
    CIRCULAR = "Detected cycle while resolving name '{name}' in '{specifier}'"


class Module:
    """https://tc39.es/ecma262/#sec-abstract-module-records"""

    def __init__(
        self, realm: Realm, name: str, entries: ModuleEntries, slots: dict[str, int]
    ) -> None:
        self.realm = realm
        self.name = name
        self.entries = entries
        self.slots = slots  # Of its local exports.
        self.loaded: dict[ModuleRequest, Module] = {}
        self.meta: JSObject | None = None
        self._linked_at: int | None = None  # The agent's count of stops.
        self._namespace: JSModuleNamespace | None = None
        self._context: list[Any]
        self._evaluation: Evaluation

    @property
    def is_linked(self) -> bool:
        """One that a stop has kept from ending is linked and run anew, as CommonJS would be."""
        if self._linked_at is None:
            return False
        return self._linked_at == self.realm.agent.stop_count or self._evaluation.has_ended

    def _instantiate(self) -> Generator[Any, Any, Any]:
        """A generator that first yields the module's context, and then runs its body."""
        raise NotImplementedError

    def _star_exporters(self) -> Iterator[Module]:
        return (self.loaded[request] for request in self.entries.star_exports)

    def exported_names(self) -> set[str]:
        """https://tc39.es/ecma262/#sec-getexportednames

        It may list a "default" that `resolve_export` will not find.
        """
        names: set[str] = set()
        seen, pending = {self}, [self]
        while pending:
            module = pending.pop()
            names.update(module.slots, module.entries.indirect_exports)
            pending += [each for each in module._star_exporters() if each not in seen]
            seen.update(module._star_exporters())
        return names

    def resolve_export(
        self, name: str | None, seen: set[tuple[Module, str]]
    ) -> Binding | Unresolved:
        """https://tc39.es/ecma262/#sec-resolveexport; None names the namespace."""
        if name is None:
            return self, None
        if (self, name) in seen:
            return Unresolved.CIRCULAR
        seen.add((self, name))
        if name in self.slots:
            return self, self.slots[name]
        if name in self.entries.indirect_exports:
            request, imported = self.entries.indirect_exports[name]
            return self.loaded[request].resolve_export(imported, seen)
        found: Binding | Unresolved = Unresolved.MISSING
        if name != "default":
            for module in self._star_exporters():
                binding = module.resolve_export(name, seen)
                if binding is Unresolved.AMBIGUOUS:
                    return binding
                if isinstance(binding, tuple):
                    if isinstance(found, tuple) and found != binding:
                        return Unresolved.AMBIGUOUS
                    found = binding
        return found

    def _resolve_import(self, request: ModuleRequest, name: str | None, offset: int = 0) -> Binding:
        exporter = self.loaded[request]
        binding = exporter.resolve_export(name, set())
        if isinstance(binding, Unresolved):
            message = exporter.explain(binding).format(specifier=request.specifier, name=name)
            raise self._link_error(message, offset)
        return binding

    def explain(self, problem: Unresolved) -> str:
        """The template of the message for a name that cannot be imported from this module."""
        return problem.value

    def _link_error(self, message: str, offset: int) -> Exception:
        return syntax_error(message)

    def graph(self) -> set[Module]:
        """This module and all that it imports, directly or not."""
        seen, pending = {self}, [self]
        while pending:
            fresh = set(pending.pop().loaded.values()) - seen
            seen |= fresh
            pending += fresh
        return seen

    @property
    def status(self) -> Status:
        """Of a linked module."""
        return self._evaluation.status

    def _collect_unlinked(self, seen: set[Module], order: list[Module]) -> None:
        if not self.is_linked and self not in seen:
            seen.add(self)
            for module in self.loaded.values():
                module._collect_unlinked(seen, order)
            order.append(self)

    def link(self) -> None:
        """https://tc39.es/ecma262/#sec-moduledeclarationlinking

        Every name is resolved before anything is instantiated, so a failure leaves no trace.
        """
        modules: list[Module] = []
        self._collect_unlinked(set(), modules)
        imports = []
        for module in modules:
            for request, name in module.entries.indirect_exports.values():
                module._resolve_import(request, name)
            for entry in module.entries.imports:
                binding = module._resolve_import(entry.request, entry.import_name, entry.start)
                imports.append((module, entry.variable.slot, binding))
        for module in modules:
            module._linked_at = module._namespace = module.meta = None
            body = module._instantiate()
            module._context = next(body)
            module._evaluation = Evaluation(self.realm, body, module.entries.has_top_level_await)
        for module, slot, binding in imports:
            module._context[slot] = _cell_of(binding)
        for module in modules:
            module._evaluation.dependencies = [
                module.loaded[request]._evaluation for request in module.entries.requests
            ]
        for module in modules:
            module._linked_at = self.realm.agent.stop_count

    def evaluate(self) -> JSPromise:
        """Runs the linked module and those that it imports, unless they have run already."""
        return self._evaluation.evaluate()

    def namespace(self) -> JSModuleNamespace:
        """https://tc39.es/ecma262/#sec-getmodulenamespace"""
        if self._namespace is None:
            readers = {}
            for name in sorted(self.exported_names()):
                binding = self.resolve_export(name, set())
                if isinstance(binding, tuple):
                    readers[name] = _reader(name, binding)
            self._namespace = create_namespace(self.realm, readers)
        return self._namespace


def _reader(name: str, binding: Binding) -> Reader:
    module, slot = binding
    if slot is None:  # Not yet: it may lead back to the one that is being made.
        return lambda _: module.namespace()
    context = module._context

    def read(_: JSObject) -> Value:
        value: Value | None = context[slot]
        if value is None:
            raise reference_error(f"Cannot access '{name}' before initialization")
        return value

    return read


def _cell_of(binding: Binding) -> tuple[list[Any], int]:
    """Where a binding lives: a module's context, and a slot in it."""
    module, slot = binding
    return ([module.namespace()], 0) if slot is None else (module._context, slot)


class SourceTextModule(Module):
    """https://tc39.es/ecma262/#sec-source-text-module-records"""

    def __init__(self, realm: Realm, program: Program, url: str | None = None) -> None:
        entries = program.module
        assert entries is not None
        slots = {name: variable.slot for name, variable in entries.local_exports.items()}
        super().__init__(realm, program.source.filename, entries, slots)
        self.program = program
        self.url = url or self.name  # What stack traces call it.

    def _instantiate(self) -> Generator[Any, Any, Any]:
        return instantiate_module(self.realm, self.program, self)

    def _link_error(self, message: str, offset: int) -> Exception:
        return early_error(self.realm, ParseError(message, self.program.source, offset))


class SyntheticModule(Module):
    """A module of given values. https://tc39.es/ecma262/#sec-synthetic-module-records"""

    def __init__(self, realm: Realm, name: str, exports: Mapping[str, Value]) -> None:
        slots = {export: slot for slot, export in enumerate(exports)}
        super().__init__(realm, name, ModuleEntries([], [], {}, {}, [], False), slots)
        self._values = list(exports.values())

    def _instantiate(self) -> Generator[Any, Any, Any]:
        yield self._values
