"""Chrome's `.heapsnapshot` format: every value that a context keeps alive, and what holds it.

Node and edge names are V8's, which tools look for. Sizes are those of the Python objects.
"""

from __future__ import annotations

import gc
import json
import os
import sys
from collections import deque
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import chain
from types import CellType, FunctionType, GeneratorType, MethodType
from typing import TYPE_CHECKING, Any, Final, NamedTuple
from weakref import ref

from shapeling.builtins.weak_collections import JSWeakMap
from shapeling.limits.declarations import holding
from shapeling.objects.dictionary import NumberDictionary
from shapeling.objects.feedback import FeedbackVector, Site
from shapeling.objects.function import JSCallable
from shapeling.objects.layouts import SLOT_NAMES
from shapeling.objects.maps import Map
from shapeling.objects.named import own_named
from shapeling.objects.object import JSObject
from shapeling.objects.properties import AccessorInfo, AccessorPair
from shapeling.objects.prototypes import PrototypeInfo
from shapeling.objects.shifted import flattened
from shapeling.objects.values import BigInt, ConsString, Oddball, Symbol
from shapeling.runtime.agent import Agent
from shapeling.runtime.errors.messages import constructor_name
from shapeling.runtime.exotics.array_buffers import BackingStore
from shapeling.runtime.exotics.typed_arrays import JSTypedArray
from shapeling.runtime.functions.closures import SharedFunctionInfo
from shapeling.runtime.functions.function_objects import Builtin, JSFunction
from shapeling.runtime.realm import Realm

from .ids import node_ids

if TYPE_CHECKING:
    from shapeling.embed.context import Context

__stops__ = "anywhere"

NODE_FIELDS: Final = (
    "type",
    "name",
    "id",
    "self_size",
    "edge_count",
    "trace_node_id",
    "detachedness",
)
NODE_TYPES: Final = (
    *("hidden", "array", "string", "object", "code", "closure", "regexp", "number", "native"),
    *("synthetic", "concatenated string", "sliced string", "symbol", "bigint", "object shape"),
)
EDGE_TYPES: Final = ("context", "element", "property", "internal", "hidden", "shortcut", "weak")
META: Final = {
    "node_fields": NODE_FIELDS,
    "node_types": [NODE_TYPES, "string", *["number"] * 5],
    "edge_fields": ["type", "name_or_index", "to_node"],
    "edge_types": [EDGE_TYPES, "string_or_number", "node"],
    "trace_function_info_fields": [
        "function_id",
        "name",
        "script_name",
        "script_id",
        "line",
        "column",
    ],
    "trace_node_fields": ["id", "function_info_index", "count", "size", "children"],
    "sample_fields": ["timestamp_us", "last_assigned_id"],
    "location_fields": ["object_index", "script_id", "line", "column"],
}
MAX_NAME_LENGTH: Final = 1024

_VALUES: Final = (JSObject, str, float, ConsString, Symbol, BigInt, Oddball)
_CONTAINERS: Final = (list, tuple, dict, set, deque, CellType, GeneratorType, MethodType, partial)
# These lead to the whole realm, or hold nothing but caches.
_OPAQUE: Final = (Realm, Agent, PrototypeInfo, FeedbackVector, Site, AccessorInfo)
_NOT_INTERNAL_SLOTS: Final = frozenset((*JSObject.__slots__, *SLOT_NAMES))

Edge = tuple[str, str | int, object]


class _Node(NamedTuple):
    type: str
    name: str
    size: int
    edges: Iterable[Edge]


def heap_snapshot(context: Context, path: str | os.PathLike[str]) -> None:
    """Write a file that the Memory panel of Chrome's DevTools loads. No script code runs."""
    snapshot = _Walk(context._open_bridge().realm).snapshot()
    with open(path, "w", encoding="ascii") as file:
        # DevTools reads the file in one pass, and relies on the order of its keys.
        file.write(json.dumps(snapshot, separators=(",", ":")))


class _Walk:
    def __init__(self, realm: Realm) -> None:
        self.realm = realm
        self.things: list[object] = []  # Keeping them alive keeps their addresses apart.
        self.numbers: dict[int, int] = {}
        self.ids: list[int] = []
        self.edges: list[list[int]] = []  # Of each thing.
        self.node_ids = node_ids(realm)
        self.contexts: dict[int, _Node] = {}  # A context is only a list until a closure names it.
        self.strings: dict[str, int] = {}
        self.class_names: dict[JSObject | None, str] = {None: "Object"}

    def snapshot(self) -> dict[str, Any]:
        described = []
        self.node_ids.begin()
        self._number(self._root(), ())
        for index, thing in enumerate(self.things):  # It grows as edges reach new things.
            node = self._describe(thing)
            for edge in node.edges:
                self._link(index, *edge)
            if isinstance(thing, JSWeakMap):
                self._link_pairs(index, thing)
            described.append((NODE_TYPES.index(node.type), self._string(node.name), node.size))
        self.node_ids.end()
        nodes: list[int] = []
        for (kind, name, size), number, edges in zip(described, self.ids, self.edges, strict=True):
            nodes += (kind, name, number, size, len(edges) // 3, 0, 0)
        all_edges = list(chain.from_iterable(self.edges))
        counts = {"node_count": len(self.things), "edge_count": len(all_edges) // 3}
        return {
            "snapshot": {"meta": META, **counts, "trace_function_count": 0},
            "nodes": nodes,
            "edges": all_edges,
            **{key: [] for key in ("trace_function_infos", "trace_tree", "samples", "locations")},
            "strings": list(self.strings),
        }

    def _link(self, source: int, kind: str, label: str | int, target: object) -> None:
        if type(target) is ref:
            kind, label, target = "weak", str(label), target()
        if _is_listed(target):
            name = label if isinstance(label, int) else self._string(label)
            number = self._number(target, (self.ids[source], kind, label))
            self.edges[source] += (EDGE_TYPES.index(kind), name, number * len(NODE_FIELDS))

    def _link_pairs(self, index: int, table: JSWeakMap) -> None:
        """It is the key that keeps a value alive, so the value's size is charged to the key."""
        for position, reference in enumerate(list(table.table)):
            if (key := reference()) is not None and (value := table.lookup(key)) is not None:
                self._link(index, "weak", f"key {position}", key)
                self._link(index, "weak", f"value {position}", value)
                label = f"value in WeakMap @{self.ids[index]}"
                self._link(self.numbers[id(key)], "internal", label, value)

    def _number(self, thing: object, way: tuple[object, ...]) -> int:
        """`way` is the edge by which it has been reached."""
        number = self.numbers.setdefault(id(thing), len(self.things))
        if number == len(self.things):
            self.things.append(thing)
            self.edges.append([])
            self.ids.append(self._id(thing, way))
        return number

    def _id(self, thing: object, way: tuple[object, ...]) -> int:
        if isinstance(thing, JSObject | Symbol | Map):
            return self.node_ids.of_object(thing)
        if isinstance(thing, _Node):  # It is made anew for each snapshot.
            return self.node_ids.by_key(way)
        # An equal value at the same address is as good as the same. Others go by owner too.
        is_plain = isinstance(thing, str | float | BigInt)
        return self.node_ids.by_key((id(thing), type(thing), hash(thing) if is_plain else way[0]))

    def _string(self, text: str) -> int:
        return self.strings.setdefault(text[:MAX_NAME_LENGTH], len(self.strings))

    def _root(self) -> _Node:
        realm = self.realm
        groups = {
            "(Builtins)": list(realm.intrinsics.values()),
            "(Modules and host state)": list(realm.data.values()),
            "(Jobs and timers)": list(vars(realm.agent).values()),
        }
        parts = [_Node("synthetic", name, 0, _numbered(held)) for name, held in groups.items()]
        roots = _Node("synthetic", "(GC roots)", 0, _numbered(parts, "element"))
        return _Node(
            "synthetic", "", 0, [("element", 1, roots), ("shortcut", "2", realm.global_object)]
        )

    def _describe(self, thing: Any) -> _Node:
        if isinstance(thing, _Node):
            return thing
        size = sys.getsizeof(thing)
        if id(thing) in self.contexts:
            return self.contexts[id(thing)]
        if isinstance(thing, BackingStore):
            return _Node("native", "system / JSArrayBufferData", size + len(thing.bytes), ())
        if isinstance(thing, JSObject):
            return _Node(*self._identify(thing), size, self._object_edges(thing))
        if isinstance(thing, _VALUES):
            return _primitive(thing, size)
        if isinstance(thing, Map):
            return _Node("object shape", "system / Map", size, _map_edges(thing))
        if isinstance(thing, SharedFunctionInfo):
            return _Node(
                "code", thing.name, size, [("internal", "source", thing.script.source.text)]
            )
        # Reading a function's globals would lead into the engine's own modules.
        held = thing.__closure__ if isinstance(thing, FunctionType) else gc.get_referents(thing)
        return _Node("hidden", f"system / {type(thing).__name__}", size, _numbered(held or ()))

    def _identify(self, holder: JSObject) -> tuple[str, str]:
        if holder is self.realm.global_object:
            return "object", "global / "
        if isinstance(holder, JSFunction):
            return "closure", holder.shared.name
        if isinstance(holder, JSCallable):
            return "closure", holder.name if isinstance(holder, Builtin) else ""
        prototype = holder.map.prototype
        if prototype is not None and prototype not in self.class_names:
            self.class_names[prototype] = constructor_name(prototype)
        return "regexp" if holder.class_name == "RegExp" else "object", self.class_names[prototype]

    def _object_edges(self, holder: JSObject) -> Iterator[Edge]:
        for key, entry in list(own_named(holder).items()):
            label = key if isinstance(key, str) else f"<symbol {key.description or ''}>"
            if isinstance(entry.value, AccessorPair):
                yield "property", f"get {label}", entry.value.getter
                yield "property", f"set {label}", entry.value.setter
            else:
                yield "property", label, entry.value
        yield "property", "__proto__", holder.map.prototype
        yield from self._store_edges(holder)
        yield "internal", "map", holder.map
        if holder is self.realm.global_object:
            lexicals = self.realm.global_environment.lexicals
            edges = [("context", name, entry.value) for name, entry in lexicals.items()]
            yield "internal", "script_context", _Node("object", "system / Context", 0, edges)
        if isinstance(holder, JSFunction):
            self._name_contexts(holder)
        if isinstance(holder, JSWeakMap):
            size = sys.getsizeof(holder.table)
            yield "internal", "table", _Node("array", "(weak table)", size, ())
            return
        for cls in holder.layout.__mro__:
            for slot in vars(cls).get("__slots__", ()):
                if slot not in _NOT_INTERNAL_SLOTS:
                    kind = "property" if slot == "prototype" else "internal"
                    yield kind, slot, getattr(holder, slot, None)

    def _store_edges(self, holder: JSObject) -> Iterator[Edge]:
        # A store's values are listed on their holder, so the store adds only its own size.
        if properties := getattr(holder, "properties", None):
            size = sys.getsizeof(properties)
            if holder.map.is_dictionary:
                size += sum(map(sys.getsizeof, properties.values()))
            yield "internal", "properties", _Node("array", "(object properties)", size, ())
        elements = flattened(holder)
        size = sys.getsizeof(elements)
        if isinstance(elements, NumberDictionary):
            entries = elements.entries
            size += sys.getsizeof(entries) + sum(map(sys.getsizeof, entries.values()))
            yield from (("element", index, entry.value) for index, entry in entries.items())
        elif isinstance(elements, list | tuple) and elements:
            yield from (("element", index, value) for index, value in enumerate(elements))
        elif isinstance(holder, JSTypedArray) and not hasattr(holder, "buffer"):
            size += holder.items.nbytes  # Its memory is its own until a script asks for a buffer.
        else:
            return
        yield "internal", "elements", _Node("array", "(object elements)", size, ())

    def _name_contexts(self, function: JSFunction) -> None:
        context: Any = function.context
        if not context or id(context) in self.contexts:
            return
        scope = function.shared.node.scope.outer
        while context and scope is not None:
            if scope.context_size:
                variables = [*scope.variables.values(), scope.function_name, scope.extension]
                names = {each.slot: each.name for each in variables if each is not None}
                edges: list[Edge] = [("internal", "previous", context[0])]
                edges += (("context", names.get(n, ""), context[n]) for n in range(1, len(context)))
                size = sys.getsizeof(context)
                self.contexts[id(context)] = _Node("object", "system / Context", size, edges)
                context = context[0]
            scope = scope.outer


def _is_listed(thing: object) -> bool:
    """Integers and booleans have no node, as V8's Smis have none."""
    if isinstance(thing, _VALUES):
        return True
    if isinstance(thing, FunctionType):
        return bool(thing.__closure__) and holding(thing.__module__) == "values"
    if isinstance(thing, _CONTAINERS):
        return isinstance(thing, _Node) or bool(thing)
    return holding(type(thing).__module__) == "values" and not isinstance(thing, _OPAQUE)


def _numbered(things: Iterable[object], kind: str = "hidden") -> Iterator[Edge]:
    return ((kind, index, thing) for index, thing in enumerate(things, 1))


def _primitive(value: object, size: int) -> _Node:
    if isinstance(value, str):
        return _Node("string", value, size, ())
    if isinstance(value, ConsString):
        if not value.second and len(value.first) > value.length:
            parent = [("internal", "parent", value.first)]
            return _Node("sliced string", "(sliced string)", size, parent)
        halves = [("internal", "first", value.first), ("internal", "second", value.second)]
        return _Node("concatenated string", "(concatenated string)", size, halves)
    if isinstance(value, Symbol):
        return _Node("symbol", "symbol", size, [("internal", "name", value.description)])
    if isinstance(value, BigInt):
        return _Node("bigint", "bigint", size + sys.getsizeof(value.value), ())
    if isinstance(value, Oddball):
        return _Node("hidden", "system / Oddball", size, ())
    return _Node("number", "heap number", size, ())


def _map_edges(map: Map) -> Iterator[Edge]:
    yield "internal", "prototype", map.prototype
    yield "internal", "back_pointer", map.back_pointer
    if map.count:
        keys = _numbered(descriptor.key for descriptor in map.own_descriptors())
        yield "internal", "descriptors", _Node("array", "(map descriptors)", 0, keys)
    for target in map.transitions.values():
        yield "weak", "transition", target
