"""A `.wasm` file that is imported. https://webassembly.github.io/esm-integration/js-api/"""

from __future__ import annotations

from collections.abc import Generator
from typing import TYPE_CHECKING, Any

from shapeling.builtins.webassembly.globals import get_value
from shapeling.builtins.webassembly.instance import instantiate, read_imports
from shapeling.builtins.webassembly.interfaces import Call
from shapeling.builtins.webassembly.module import compile_module
from shapeling.objects.values import Value, string_key
from shapeling.runtime.modules import Module
from shapeling.syntax.nodes import ModuleEntries, ModuleRequest
from shapeling.unicode.utf16 import from_utf16, to_utf16

if TYPE_CHECKING:
    from shapeling.runtime.realm import Realm

__stops__ = "anywhere"


class WasmModule(Module):
    """It imports from the modules that its imports name. A global is exported as its value."""

    def __init__(self, realm: Realm, name: str, data: bytes) -> None:
        self._call = Call(realm, from_utf16(name))
        self._compiled = compile_module(self._call, data)
        module = self._compiled.module
        specifiers = dict.fromkeys(to_utf16(each.module) for each in module.imports)
        entries = ModuleEntries([ModuleRequest(each) for each in specifiers], [], {}, {}, [], False)
        slots = {to_utf16(export): slot for slot, export in enumerate(module.exports)}
        super().__init__(realm, name, entries, slots)

    def _instantiate(self) -> Generator[Any, Any, Any]:
        values: list[Value | None] = [None] * len(self.slots)
        yield values
        call, compiled, imports = self._call, self._compiled, self.realm.object_create(None)
        for request, module in self.loaded.items():
            imports.create_data_property(string_key(request.specifier), module.namespace())
        exports = instantiate(call, compiled, read_imports(call, compiled, imports)).object
        for slot, (name, (kind, _)) in enumerate(compiled.module.exports.items()):
            value: Any = exports.get(string_key(to_utf16(name)))
            if kind == "global":
                value = get_value(call, value.wrapped)
            values[slot] = value
