"""Comments and strings do not change the names that are imported from CommonJS."""

import pathlib
import tempfile

import shapeling

FILES = {
    "dep.js": "exports.a = 1",
    "trailing_comment.js": 'module.exports = require("./dep.js"); // was: module.exports = old',
    "comment_between.js": "var a = 1; module.exports = /* names */ { a }",
    "glob_in_template.js": "var ignored = `\n/*.js\n`;\nexports.a = 1",
    "escape.js": 'exports["\\u0061"] = 1',
}
with tempfile.TemporaryDirectory() as root:
    for name, data in FILES.items():
        path = pathlib.Path(root, name)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(data if isinstance(data, bytes) else data.encode())
    context = shapeling.Context(module_root=root)
    missed = [name for name in FILES if "a" not in context.import_module(f"./{name}")]
    assert not missed, missed
