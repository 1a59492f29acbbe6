"""Imports and exports. https://tc39.es/ecma262/#sec-modules"""

from __future__ import annotations

import re
from collections.abc import Iterator

from .functions import DEFAULT_EXPORT
from .nodes import (
    ClassDeclaration,
    Element,
    FunctionDeclaration,
    Identifier,
    ImportEntry,
    ModuleEntries,
    ModuleRequest,
    Statement,
    VariableDeclaration,
)
from .patterns import bound_names
from .scopes import Mode, Scope
from .source import Source
from .statements import StatementParser
from .tokens import END, IDENTIFIERS, STRINGS

__stops__ = "anywhere"

_LONE_SURROGATE = "[\ud800-\udbff](?![\udc00-\udfff])|(?<![\ud800-\udbff])[\udc00-\udfff]"


class Exports:
    """A module's entries while it is being parsed."""

    def __init__(self) -> None:
        self.entries = ModuleEntries([], [], {}, {}, [], False)
        self.names: set[str] = set()
        # Exported names and their bindings, which may be declared further on.
        self.local: dict[str, Identifier] = {}


class ModuleParser(StatementParser):
    def __init__(self, source: Source, scope: Scope, natives: bool = False) -> None:
        super().__init__(source, scope, natives)
        self._exports = Exports()

    def parse_module_items(self, body: list[Statement]) -> ModuleEntries:
        while self.type != END:
            if self.type == "import" and self.peek()[0] not in ("(", "."):
                self._parse_import_declaration()
            elif self.type != "export":
                body.append(self.parse_statement(in_list=True))
            elif declaration := self._parse_export():
                body.append(declaration)
        entries = self._exports.entries
        entries.requests = list(dict.fromkeys(entries.requests))
        entries.has_top_level_await = self.state.last_await >= 0
        self._resolve_exports()
        return entries

    def _resolve_exports(self) -> None:
        entries = self._exports.entries
        imports = {entry.variable: entry for entry in entries.imports}
        for name, local in self._exports.local.items():
            variable = self.scope.variables.get(local.name)
            if variable is None:
                raise self.error(f"Export '{local.name}' is not defined in module", local.start)
            if entry := imports.get(variable):
                entries.indirect_exports[name] = entry.request, entry.import_name
            else:
                entries.local_exports[name] = variable

    def _braced_list(self) -> Iterator[None]:
        """Stops at the start of each item of `{a, b}`."""
        self.expect("{")
        while not self.eat("}"):
            yield
            if self.type != "}":
                self.expect(",")

    def _parse_export_name(self) -> Identifier:
        start, end = self.start, self.end
        if self.type not in STRINGS:
            return Identifier(start, end, self.parse_identifier_name())
        if re.search(_LONE_SURROGATE, self.value):
            raise self.error("Invalid module export name: contains unpaired surrogate")
        return Identifier(start, end, self.parse_string())

    def _parse_request(self) -> ModuleRequest:
        """Parses a specifier, its attributes and the end of the statement."""
        specifier = self.parse_string()
        attributes: dict[str, str] = {}
        if self.eat("with"):
            for _ in self._braced_list():
                start = self.start
                key = self.parse_string() if self.type in STRINGS else self.parse_identifier_name()
                if key in attributes:
                    raise self.error(f"Import attributes has duplicate key '{key}'", start)
                self.expect(":")
                attributes[key] = self.parse_string()
        self.end_statement()
        request = ModuleRequest(specifier, tuple(sorted(attributes.items())))
        self._exports.entries.requests.append(request)
        return request

    def _parse_import_declaration(self) -> None:
        self.advance()
        bindings: list[tuple[str | None, Identifier]] = []
        if self.type not in STRINGS:
            if self.type in IDENTIFIERS:
                bindings.append(("default", self.parse_binding_identifier()))
            if not bindings or self.eat(","):
                if self.eat("*"):
                    self.expect("as")
                    bindings.append((None, self.parse_binding_identifier()))
                else:
                    bindings += [self._parse_import_specifier() for _ in self._braced_list()]
            self.expect("from")
        request = self._parse_request()
        for name, local in bindings:
            variable = self.declare_lexical(local, Mode.IMPORT)
            assert variable
            entry = ImportEntry(local.start, local.end, request, name, variable)
            self._exports.entries.imports.append(entry)

    def _parse_import_specifier(self) -> tuple[str, Identifier]:
        if self.peek()[1] != "as":
            local = self.parse_binding_identifier()
            return local.name, local
        name = self._parse_export_name().name
        self.advance()
        return name, self.parse_binding_identifier()

    def _claim(self, exported: Identifier) -> str:
        name = exported.name
        if name in self._exports.names:
            raise self.error(f"Duplicate export of '{name}'", exported.start)
        self._exports.names.add(name)
        return name

    def _parse_export(self) -> Statement | None:
        self.advance()
        if self.type == "default":
            return self._parse_default_export()
        if self.type == "*":
            self._parse_star_export()
            return None
        if self.type == "{":
            self._parse_export_list()
            return None
        declaration = None
        if self.type == "var":
            declaration = self.parse_statement()
        elif self.raw not in ("using", "await"):
            declaration = self.parse_declaration(allowed=True)
        names: list[Identifier] = []
        if isinstance(declaration, VariableDeclaration):
            for declarator in declaration.declarations:
                bound_names(declarator.target, names)
        elif isinstance(declaration, FunctionDeclaration | ClassDeclaration):
            names.append(declaration.binding)
        else:
            raise self.unexpected()
        for name in names:
            self._exports.local[self._claim(name)] = name
        return declaration

    def _parse_default_export(self) -> Statement:
        start = self.start
        name = self._claim(self._parse_export_name())
        declaration: FunctionDeclaration | ClassDeclaration
        if self.type == "class":
            declaration = self.parse_class_declaration(is_default_export=True)
        elif self.type == "function" or self.at_async_function():
            declaration = self.parse_function_declaration(is_default_export=True)
        else:
            binding = self._exports.local[name] = Identifier(start, start, DEFAULT_EXPORT)
            self.declare_lexical(binding, Mode.CONST)
            value = self.parse_assignment()
            declarator = Element(start, self.last_end, binding, value)
            return VariableDeclaration(start, self.end_statement(), "const", [declarator])
        self._exports.local[name] = declaration.binding
        return declaration

    def _parse_star_export(self) -> None:
        self.advance()
        name = self._claim(self._parse_export_name()) if self.eat("as") else None
        self.expect("from")
        request = self._parse_request()
        if name is None:
            self._exports.entries.star_exports.append(request)
        else:
            self._exports.entries.indirect_exports[name] = request, None

    def _parse_export_list(self) -> None:
        specifiers: dict[str, Identifier] = {}
        string_start = None
        for _ in self._braced_list():
            if self.type in STRINGS:
                string_start = string_start or self.start
            local = self._parse_export_name()
            specifiers[self._claim(self._parse_export_name() if self.eat("as") else local)] = local
        if self.eat("from"):
            request = self._parse_request()
            for name, imported in specifiers.items():
                self._exports.entries.indirect_exports[name] = request, imported.name
        elif string_start:
            message = "String literal module export names must be followed by a 'from' clause"
            raise self.error(message, string_start)
        else:
            self.end_statement()
            self._exports.local.update(specifiers)
