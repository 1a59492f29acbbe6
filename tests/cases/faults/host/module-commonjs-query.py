"""Importing CommonJS with a query runs it once, and __filename has no query."""

import pathlib
import tempfile

import shapeling

FILES = {
    "a.js": (
        "exports.runs = globalThis.runs = (globalThis.runs || 0) + 1; exports.file = __filename"
    ),
}
with tempfile.TemporaryDirectory() as root:
    for name, data in FILES.items():
        path = pathlib.Path(root, name)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(data if isinstance(data, bytes) else data.encode())
    context = shapeling.Context(module_root=root)
    first, second = (context.import_module(f"./a.js?{n}") for n in (1, 2))
    assert second["runs"] == 1 and first["file"].endswith("a.js"), (second["runs"], first["file"])
