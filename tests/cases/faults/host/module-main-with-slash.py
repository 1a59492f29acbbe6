"""For import, "main": "lib/" means the folder, and not lib.js beside it."""

import pathlib
import tempfile

import shapeling

FILES = {
    "node_modules/p/package.json": '{"main": "lib/"}',
    "node_modules/p/lib.js": 'exports.x = "file"',
    "node_modules/p/lib/index.js": 'exports.x = "folder"',
}
with tempfile.TemporaryDirectory() as root:
    for name, data in FILES.items():
        path = pathlib.Path(root, name)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(data if isinstance(data, bytes) else data.encode())
    context = shapeling.Context(module_root=root)
    assert context.import_module("p")["x"] == "folder"
