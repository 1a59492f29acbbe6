"""require.resolve.paths, require.extensions, module.paths and module.children work."""

import pathlib
import tempfile

import shapeling

FILES = {
    "extra/z.js": "",
    "child.js": "exports.listed = module.parent.children.includes(module)",
    "a.js": (
        'const tries = { paths: () => require.resolve.paths("x"), extensions: () => '
        'require.extensions[".js"], push: () => (module.paths.push(__dirname + "/extra"),'
        ' require("z")), children: () => require("./child").listed }; module.exports = '
        "Object.keys(tries).filter(k => { try { return !tries[k]() } catch { return true "
        "} })"
    ),
}
with tempfile.TemporaryDirectory() as root:
    for name, data in FILES.items():
        path = pathlib.Path(root, name)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(data if isinstance(data, bytes) else data.encode())
    context = shapeling.Context(module_root=root)
    failed = context.require("./a.js").to_python()
    assert not failed, failed
