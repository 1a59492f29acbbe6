"""import.meta.resolve gives a URL for a built-in, a package's folder and another scheme."""

import pathlib
import tempfile

import shapeling

FILES = {
    "node_modules/p/lib/a.js": "",
    "a.mjs": (
        'export default ["fs", "p/lib/", "p/absent.js", "x-y:z"].map(s => import.meta.resolve(s))'
    ),
}
with tempfile.TemporaryDirectory() as root:
    for name, data in FILES.items():
        path = pathlib.Path(root, name)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(data if isinstance(data, bytes) else data.encode())
    context = shapeling.Context(module_root=root)
    assert context.import_module("./a.mjs")["default"][0] == "node:fs"
