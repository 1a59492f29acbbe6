"""https://webassembly.github.io/spec/core/exec/modules.html#instantiation"""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from typing import Any, Final, TypeAlias

from shapeling.limits.lazy import import_whole
from shapeling.runtime.errors.stack_traces import FOREIGN_SITE

from ..binary.module import Constant, Import
from ..binary.types import Kind, Limits, TableType
from ..compiling import CompiledModule, split_name
from ..errors import LinkError, Trap
from . import numerics
from .call_sites import WasmCallSite
from .exceptions import Tag, Thrown, non_null
from .functions import Behavior, Function, LazyFunction, TailCall
from .globals import Global
from .memory import Memory
from .table import Table
from .views import FORMATS

__stops__ = "anywhere"

External: TypeAlias = Function | Table | Memory | Global | Tag

_HELPERS: Final = {"Trap": Trap, "Thrown": Thrown, "TailCall": TailCall, "non_null": non_null}
_VECTOR_SHAPES: Final = ("v128", "i8x16", "i16x8", "i32x4", "i64x2", "f32x4", "f64x2")


def import_error(number: int, wanted: Import, problem: str) -> str:
    return f'Import #{number} "{wanted.module}" "{wanted.name}": {problem}'


def _check_import(number: int, wanted: Import, given: External) -> None:
    match given.type, wanted.type:
        case Limits() as found, Limits() as expected:
            fits = found.is_within(expected)
        case TableType() as found, TableType() as expected:
            fits = found.element == expected.element and found.limits.is_within(expected.limits)
        case _:
            fits = given.type == wanted.type
    if not fits:
        problem = f"expected a {wanted.kind} of type {wanted.type}, found {given.type}"
        raise LinkError(import_error(number, wanted, problem))


class Instance:
    """Its functions share one `namespace` of globals. `lowering/names.py` describes those."""

    def __init__(self, compiled: CompiledModule, imports: Sequence[External]) -> None:
        """Raises `LinkError` and `MemoryError`. Nothing is written or run until `initialize`."""
        self.compiled = compiled
        module = compiled.module
        self.functions: list[Function] = []
        self.tables: list[Table] = []
        self.memories: list[Memory] = []
        self.globals: list[Global] = []
        self.tags: list[Tag] = []
        self.spaces: dict[Kind | str, list[Any]] = {
            "function": self.functions,
            "table": self.tables,
            "memory": self.memories,
            "global": self.globals,
            "tag": self.tags,
            "type": module.types,
        }
        for number, (wanted, given) in enumerate(zip(module.imports, imports, strict=True)):
            _check_import(number, wanted, given)
            self.spaces[wanted.kind].append(given)
        self._allocate()
        data = memoryview(module.data)
        self.data_segments = [data[start:end] for start, end, _ in module.data_segments]
        self.element_segments = [
            [self._evaluate(item) for item in segment.items] for segment in module.element_segments
        ]
        self.namespace: dict[str, Any] = {
            "__stops__": "anywhere",
            FOREIGN_SITE: partial(WasmCallSite, compiled),
            "data_segments": self.data_segments,
            "element_segments": self.element_segments,
            "single": memoryview(bytearray(4)).cast("f"),
        }
        for memory in self.memories:
            self.namespace["memory"] = memory
            memory.add_user(self)

    def _allocate(self) -> None:
        module, link = self.compiled.module, self._link
        self.functions += [
            LazyFunction(module.functions[each], each, link) for each in module.bodies
        ]
        self.tables += [Table(type) for type in module.tables[len(self.tables) :]]
        self.memories += [Memory(type) for type in module.memories[len(self.memories) :]]
        self.tags += [Tag(type) for type in module.tags[len(self.tags) :]]
        for index, initial in module.initial_values.items():
            self.globals.append(Global(module.globals[index], self._evaluate(initial)))

    def _evaluate(self, constant: Constant) -> Any:
        match constant:
            case "ref.func", index:
                return self.functions[index]
            case "global.get", index:
                return self.globals[index].value
            case "ref.null", _:
                return None
            case "f32.const", bits:
                return numerics.f32_from_bits(bits)
            case "f64.const", bits:
                return numerics.f64_from_bits(bits)
        return constant.immediate

    def initialize(self) -> None:
        """Copy the active segments in, and run the start function."""
        module = self.compiled.module
        for segment, items in zip(module.element_segments, self.element_segments, strict=True):
            if segment.offset:
                table = self.tables[segment.table]
                table.copy(items, self._evaluate(segment.offset), 0, len(items))
                items.clear()
        for index, (_, _, offset) in enumerate(module.data_segments):
            if offset:
                data = self.data_segments[index]
                self.memories[0].init(data, self._evaluate(offset), 0, len(data))
                self.data_segments[index] = data[:0]
        if module.start is not None:
            self.functions[module.start].call()

    # Linking

    def _link(self, index: int) -> tuple[Behavior, bool]:
        compiled, namespace = self.compiled.function(index), self.namespace
        for name in compiled.names:
            if name not in namespace and (found := self._find(name)) is not None:
                namespace[name] = found
        defined: dict[str, Behavior] = {}
        # From CPython 3.13 on, only calls of a function that a `def` has made are specialized.
        exec(compiled.definition, namespace, defined)
        return defined.popitem()[1], compiled.has_tail_calls

    def _find(self, name: str) -> object:
        """None if the name is that of an attribute."""
        match split_name(name):
            case "call", index:
                return partial(self._first_call, name, self.functions[index])
            case space, index:
                return self.spaces[space][index]
        prefix = name.partition("_")[0]
        if prefix in FORMATS:
            return self.memories[0].views[name]
        if prefix in _VECTOR_SHAPES:
            return import_whole(f"{__package__}.lanes").operation(name)
        return _HELPERS.get(name) or getattr(numerics, name, None)

    def _first_call(self, name: str, function: Function, *arguments: Any) -> Any:
        call = self.namespace[name] = function.resolve()
        return call(*arguments)
