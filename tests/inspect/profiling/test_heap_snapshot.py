import json

import pytest

import shapeling
from shapeling.inspect import heap_snapshot


class Heap:
    def __init__(self, path):
        data = json.loads(path.read_text())
        meta, self.strings = data["snapshot"]["meta"], data["strings"]
        assert len(meta["node_fields"]) == 7
        assert len(data["nodes"]) == 7 * data["snapshot"]["node_count"]
        assert len(data["edges"]) == 3 * data["snapshot"]["edge_count"]
        edges = iter(data["edges"])
        self.nodes = [Node() for _ in data["nodes"][::7]]
        for index, node in enumerate(self.nodes):
            kind, name, _, node.size, count, *_ = data["nodes"][7 * index : 7 * index + 7]
            node.type, node.name = meta["node_types"][0][kind], self.strings[name]
            for _ in range(count):
                kind, label, target = meta["edge_types"][0][next(edges)], next(edges), next(edges)
                label = label if kind in ("element", "hidden") else self.strings[label]
                node[kind, label] = self.nodes[target // 7]
        assert next(edges, None) is None
        self.globals = self.nodes[0]["shortcut", "2"]


class Node(dict):
    def __repr__(self):
        return f"<{self.type} {self.name}>"


@pytest.fixture
def snapshot(tmp_path):
    def take(source):
        context = shapeling.Context()
        context.eval(source + ";0")
        heap_snapshot(context, tmp_path / "out.heapsnapshot")
        return Heap(tmp_path / "out.heapsnapshot")

    return take


def test_objects_point_to_their_maps_and_stores(snapshot):
    heap = snapshot("""
        function Point() { this.x = "one" }
        var a = new Point, b = new Point, c = new Point, wide = {p: 1}, list = [a, , 1.5];
        c.y = 2; wide.q = a; var sparse = []; sparse[1e6] = b""")
    a, b, c, wide, items, sparse = (
        heap.globals["property", name] for name in ("a", "b", "c", "wide", "list", "sparse")
    )
    assert (a.type, a.name, a["property", "x"].name) == ("object", "Point", "one")
    assert a["internal", "map"] is b["internal", "map"]
    assert c["internal", "map"]["internal", "back_pointer"] is a["internal", "map"]
    assert wide["internal", "properties"].name == "(object properties)"
    assert wide["property", "q"] is a
    assert items["internal", "elements"].name == "(object elements)"
    assert items["element", 0] is a
    assert ("element", 1) not in items
    assert items["element", 2].type == "number"
    assert sparse["element", 10**6] is b


def test_closures_name_the_variables_that_they_keep(snapshot):
    heap = snapshot("""
        let top = {};
        var f = (function (outer) { { let inner = ["in"]; return () => [outer, inner] } })(top)""")
    context = heap.globals["property", "f"]["internal", "context"]
    assert context["context", "inner"]["element", 0].name == "in"
    top = heap.globals["internal", "script_context"]["context", "top"]
    assert context["internal", "previous"]["context", "outer"] is top


@pytest.mark.parametrize(
    "holder",
    [
        "var m = new Map([[1, make()]])",
        "var s = new Set([make()])",
        "var key = {}, w = new WeakMap([[key, make()]])",
        "var p = Promise.resolve(make())",
        "var p = new Promise(() => {}); (x => p.then(() => x))(make())",
        "var g = (function* (x) { yield; return x })(make()); g.next()",
        "var p = new Promise(() => {}); (async x => { await p; return x })(make())",
        "var b = make.bind(null, make())",
        "var p = new Proxy(make(), {})",
        "var o = new (class { #hidden = make() })",
        "var o = {[Symbol()]: make()}",
        "setTimeout(x => x, 1e6, make())",
    ],
)
def test_values_behind_internal_slots_are_found(snapshot, holder):
    heap = snapshot("class Needle {}; function make() { return new Needle }; make(); " + holder)
    assert [node.name for node in heap.nodes if node.type == "object"].count("Needle") == 1


def test_no_script_code_runs(tmp_path):
    context = shapeling.Context()
    context.eval("""
        var ran = 0, trap = () => { ran++ };
        var a = Object.create({get constructor() { ran++ }, get [Symbol.toStringTag]() { ran++ }});
        var b = Object.create(new Proxy({}, new Proxy({}, {get: trap}))); 0""")
    heap_snapshot(context, tmp_path / "out.heapsnapshot")
    assert context.eval("ran") == 0


def test_long_chains_buffers_and_odd_text(snapshot):
    heap = snapshot("""
        var head = null; for (var i = 0; i < 5000; i++) head = {next: head};
        var bytes = new Uint8Array(new ArrayBuffer(100000)), own = new Float64Array(1000);
        var odd = {"\\ud800\\n": "x".repeat(5000)}""")
    assert len(heap.nodes) > 5000
    store = heap.globals["property", "bytes"]["internal", "buffer"]["internal", "store"]
    assert store.size >= 100000
    assert heap.globals["property", "own"]["internal", "elements"].size >= 8000
    text = heap.globals["property", "odd"]["property", "\ud800\n"]
    assert (len(text.name), text.size >= 5000) == (1024, True)


def test_a_slice_points_to_its_parent(snapshot):
    part = snapshot("var part = 'ab'.repeat(5e4).slice(1)").globals["property", "part"]
    assert part.type == "sliced string"
    assert part.size < 200 < 100_000 < part["internal", "parent"].size


def test_a_weak_maps_value_is_held_by_its_key_alone(snapshot):
    heap = snapshot("var key = {}, table = new WeakMap([[key, 'a long text'.repeat(2)]])")
    key, table = (heap.globals["property", name] for name in ("key", "table"))
    (value,) = (node for (_, label), node in key.items() if "WeakMap" in str(label))
    assert value.name == "a long text" * 2
    assert {kind for (kind, _), node in table.items() if node is value or node is key} == {"weak"}


def test_ids_last_as_long_as_what_they_stand_for(tmp_path):
    def ids():
        heap_snapshot(context, tmp_path / "a.heapsnapshot")
        heap = json.loads((tmp_path / "a.heapsnapshot").read_text())
        names = [heap["strings"][each] for each in heap["nodes"][1::7]]
        assert len(set(heap["nodes"][2::7])) == len(names)
        return dict(zip(heap["nodes"][2::7], names, strict=True))

    context = shapeling.Context()
    context.eval("class Old {}; var kept = [1.5, 'a' + 1, (x => () => x)([1])], gone = new Old; 0")
    first = ids()
    assert ids().items() >= first.items()
    context.eval("gone = null; gone = new Old; 0")  # Most likely at the same address.
    second = ids()
    (new,) = (number for number, name in second.items() if name == "Old" and number not in first)
    assert new > max(first)
