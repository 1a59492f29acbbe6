"""Each engine as an `Instance`, with its default settings."""

from __future__ import annotations

import io
from collections.abc import Callable
from functools import partial
from typing import Final

import shapeling

from .interface import HostFunction, Imports, Instance, find_import

_INSTANTIATE: Final = """async (binary, findImport) => {
  const compiled = await WebAssembly.compile(binary);
  const imports = {};
  for (const { module, name } of WebAssembly.Module.imports(compiled)) {
    (imports[module] ??= {})[name] = findImport(name);
  }
  const { exports } = await WebAssembly.instantiate(compiled, imports);
  const memory = Object.values(exports).find((each) => each instanceof WebAssembly.Memory);
  return [
    (name, ...args) => exports[name](...args),
    (address, size) => new Uint8Array(memory.buffer, address, size),
    (address, data) => new Uint8Array(memory.buffer).set(data, address),
  ];
}"""


class Shapeling(Instance):
    """It goes through the standard JavaScript API, as a package does."""

    def __init__(self, binary: bytes, imports: Imports) -> None:
        instantiate = shapeling.Context().eval(_INSTANTIATE)
        promise = instantiate(binary, partial(find_import, imports))
        self._call, self._view, self._write = promise.result()

    def call(self, name: str, *arguments: int) -> int:
        return self._call(name, *arguments) or 0

    def read(self, address: int, size: int) -> bytes:
        return bytes(self._view(address, size).to_python())

    def write(self, address: int, data: bytes) -> None:
        self._write(address, data)


class Pywasm(Instance):
    def __init__(self, binary: bytes, imports: Imports) -> None:
        import pywasm

        def adapt(function: HostFunction) -> Callable[[object, list[int]], list[int | None]]:
            return lambda machine, arguments: [function(*arguments)]

        runtime = pywasm.Runtime()
        module = pywasm.ModuleDesc.from_reader(io.BytesIO(binary))
        for each in module.imps:
            function = adapt(find_import(imports, each.name))
            extern = runtime.allocate_func_host(module.type[each.desc], function)
            runtime.imports.setdefault(each.module, {})[each.name] = extern
        self._invoke = partial(runtime.invocate, runtime.instance(module))
        (self._memory,) = runtime.machine.store.mems

    def call(self, name: str, *arguments: int) -> int:
        results: list[int] = self._invoke(name, list(arguments))
        return results[0] if results else 0

    def read(self, address: int, size: int) -> bytes:
        return bytes(self._memory.get(address, size))

    def write(self, address: int, data: bytes) -> None:
        self._memory.put(address, bytearray(data))


class Wasmtime(Instance):
    def __init__(self, binary: bytes, imports: Imports) -> None:
        import wasmtime

        store = self._store = wasmtime.Store()
        module = wasmtime.Module(store.engine, binary)
        functions = [
            wasmtime.Func(store, each.type, find_import(imports, each.name or ""))
            for each in module.imports
            if isinstance(each.type, wasmtime.FuncType)
        ]
        exports = wasmtime.Instance(store, module, functions).exports(store).items()
        self._functions = {name: each for name, each in exports if isinstance(each, wasmtime.Func)}
        (self._memory,) = (each for _, each in exports if isinstance(each, wasmtime.Memory))

    def call(self, name: str, *arguments: int) -> int:
        return self._functions[name](self._store, *arguments) or 0

    def read(self, address: int, size: int) -> bytes:
        return bytes(self._memory.read(self._store, address, address + size))

    def write(self, address: int, data: bytes) -> None:
        self._memory.write(self._store, data, address)


# Each is named as the package that it imports.
ENGINES: Final[dict[str, Callable[[bytes, Imports], Instance]]] = {
    "pywasm": Pywasm,
    "shapeling": Shapeling,
    "wasmtime": Wasmtime,
}
