"""An object keeps its id from one snapshot to the next, which DevTools compares by."""

import json
import pathlib
import tempfile

import shapeling
import shapeling.inspect


def snapshot(context):
    with tempfile.TemporaryDirectory() as folder:
        path = pathlib.Path(folder, "a.heapsnapshot")
        shapeling.inspect.heap_snapshot(context, path)
        return json.loads(path.read_text())


def ids(context, name):
    heap = snapshot(context)
    nodes, width = heap["nodes"], len(heap["snapshot"]["meta"]["node_fields"])
    return {
        nodes[i + 2] for i in range(0, len(nodes), width) if heap["strings"][nodes[i + 1]] == name
    }


context = shapeling.Context()
context.eval("class Kept {}; var leaks = [], kept = Array.from({length: 50}, () => new Kept)")
before = ids(context, "Kept")
context.eval("for (let i = 0; i < 100; i++) leaks.push({})")
assert ids(context, "Kept") == before
