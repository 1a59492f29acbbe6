"""`--heap-snapshot`, as read by the npm package v8-heapsnapshot."""

import json
import subprocess
import sys

SCRIPT = """
class Point { constructor(x) { this.x = x } }
globalThis.points = [new Point("a"), new Point("b")];
globalThis.grown = {first: 1};
grown.second = points;
globalThis.closure = (kept => () => kept)(grown);
"""
READER = """
require("v8-heapsnapshot").parseSnapshotFromFile("out.heapsnapshot").then((snapshot) => {
  const follow = (node, ...names) =>
    names.reduce((from, name) => from.out_edges.find((edge) => edge.name === name).to, node);
  const points = follow(snapshot.global, "points");
  console.log(JSON.stringify({
    detachedness: snapshot.hasDetachedness,
    point: [follow(points, 0).type, follow(points, 0).name, follow(points, 1, "x").name],
    map: follow(points, 0, "map").type,
    shared: follow(points, 0, "map") === follow(points, 1, "map"),
    elements: follow(points, "elements").name,
    properties: follow(snapshot.global, "grown", "properties").name,
    captured: follow(snapshot.global, "closure", "context", "kept", "second") === points,
    orphans: snapshot.nodes.filter((node) => !node.in_edges.length).length,
  }));
});
"""


def test_the_reader_takes_it_without_a_warning(tmp_path):
    (tmp_path / "package.json").write_text("{}")
    (tmp_path / "a.js").write_text(SCRIPT)
    subprocess.run(["npm", "install", "v8-heapsnapshot@1.3.1"], cwd=tmp_path, check=True)
    snapshot = ["--heap-snapshot", tmp_path / "out.heapsnapshot"]
    subprocess.run(
        [sys.executable, "-m", "shapeling", "run", *snapshot, tmp_path / "a.js"], check=True
    )
    result = subprocess.run(["node", "-e", READER], cwd=tmp_path, capture_output=True, text=True)
    assert result.stderr == ""
    assert json.loads(result.stdout) == {
        "detachedness": True,
        "point": ["object", "Point", "b"],
        "map": "object shape",
        "shared": True,
        "elements": "(object elements)",
        "properties": "(object properties)",
        "captured": True,
        "orphans": 1,  # The root.
    }
