"""import.meta.resolve('.') keeps its slash, so a URL made from it stays in the folder."""

import pathlib
import tempfile

import shapeling

FILES = {
    "lib/a.mjs": 'export default new URL("data.json", import.meta.resolve(".")).href',
}
with tempfile.TemporaryDirectory() as root:
    for name, data in FILES.items():
        path = pathlib.Path(root, name)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(data if isinstance(data, bytes) else data.encode())
    context = shapeling.Context(module_root=root)
    url = context.import_module("./lib/a.mjs")["default"]
    assert url.endswith("/lib/data.json"), url
