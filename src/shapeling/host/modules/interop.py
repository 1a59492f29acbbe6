"""How ES modules and CommonJS see each other."""

from __future__ import annotations

from collections.abc import Callable, Generator, Iterable, Sequence
from typing import TYPE_CHECKING, Any

from shapeling.objects.keys import enumerable_own_keys
from shapeling.objects.object import JSObject
from shapeling.objects.properties import ACCESSOR_TYPES
from shapeling.objects.values import Value, string_key, undefined
from shapeling.runtime.errors.exceptions import ABRUPT, Throw
from shapeling.runtime.modules import Module, Status, Unresolved
from shapeling.syntax.nodes import ModuleEntries, ModuleRequest

from .files import ModuleError

if TYPE_CHECKING:
    from shapeling.runtime.realm import Realm

__stops__ = "anywhere"


class ExportsModule(Module):
    """A module whose default export is a `module.exports`, made in its turn among the imports."""

    def __init__(
        self, realm: Realm, name: str, names: Iterable[str], load: Callable[[], Value]
    ) -> None:
        self._names = sorted(set(names) - {"default"})
        slots = {export: slot for slot, export in enumerate(["default", *self._names])}
        super().__init__(realm, name, ModuleEntries([], [], {}, {}, [], False), slots)
        self._load = load

    def _instantiate(self) -> Generator[Any, Any, Any]:
        values: list[Value] = [undefined] * len(self.slots)
        yield values
        values[0] = exports = self._load()
        if isinstance(exports, JSObject):
            for slot, key in enumerate(map(string_key, self._names), 1):
                try:
                    if exports.has_own_property(key):
                        values[slot] = exports.get(key)
                except ABRUPT:
                    pass  # As in Node: nobody may want what this getter was to give.

    def explain(self, problem: Unresolved) -> str:
        if self.name.endswith(".json") or self.name.startswith(("data:", "node:")):
            return problem.value
        return (
            "Named export '{name}' not found. The requested module '{specifier}' is a CommonJS "
            "module, which may not support all module.exports as named exports.\n"
            "CommonJS modules can always be imported via the default export, for example using:\n\n"
            "import pkg from '{specifier}';\nconst {{ {name} }} = pkg;\n"
        )


class _BuiltinExports(list[Any]):
    """A context whose slots are None until they are first read."""

    def __init__(self, holder: JSObject, names: Sequence[str]) -> None:
        self._holder, self._names = holder, names
        self.refresh()

    def refresh(self) -> None:
        found = (self._holder.find_own(name) for name in self._names)
        values = (each and each.value for each in found)
        self[:] = [
            self._holder,
            *(None if type(each) in ACCESSOR_TYPES else each for each in values),
        ]

    def __getitem__(self, slot: Any) -> Any:
        if (value := list.__getitem__(self, slot)) is None:
            value = self[slot] = self._holder.get(self._names[slot - 1])
        return value


class BuiltinModule(ExportsModule):
    """One of Node's modules. An export that is made on first use is not made by importing it."""

    def __init__(self, realm: Realm, name: str, exports: JSObject) -> None:
        super().__init__(realm, name, enumerable_own_keys(exports), lambda: exports)
        self.values = _BuiltinExports(exports, self._names)

    def _instantiate(self) -> Generator[Any, Any, Any]:
        yield self.values


class _TranspiledView(Module):
    """A module's exports and `__esModule`, by which transpiled code knows to use its default."""

    def __init__(self, module: Module) -> None:
        request = ModuleRequest(module.name)
        entries = ModuleEntries(
            [request], [], {}, {"default": (request, "default")}, [request], False
        )
        super().__init__(module.realm, module.name, entries, {"__esModule": 0})
        self.loaded[request] = module

    def _instantiate(self) -> Generator[Any, Any, Any]:
        yield [True]


def evaluate_now(module: Module, name: str) -> Value:
    """What `require` gives for a linked ES module.

    https://nodejs.org/api/modules.html#loading-ecmascript-modules-using-require
    """
    graph = module.graph()
    if any(each.entries.has_top_level_await for each in graph):
        message = (
            "require() cannot be used on an ESM graph with top-level await. Use import() instead."
            f"\n  Requiring {name}"
        )
        raise ModuleError("ERR_REQUIRE_ASYNC_MODULE", message)
    if any(each.status is Status.EVALUATING for each in graph):
        message = f"Cannot require() ES Module {name} in a cycle."
        raise ModuleError("ERR_REQUIRE_CYCLE_MODULE", message)
    promise = module.evaluate()
    if promise.state == "rejected":
        module.realm.agent.unhandled_rejections.pop(promise, None)
        raise Throw(promise.result)
    namespace = module.namespace()
    if namespace.find_own("module.exports"):
        return namespace.get("module.exports")
    if not namespace.find_own("default") or namespace.find_own("__esModule"):
        return namespace
    view = _TranspiledView(module)
    view.link()
    return view.namespace()
