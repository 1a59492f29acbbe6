"""What a script may change about loading, and how far that reaches."""

import pytest

import shapeling


def test_a_load_hook_reads_no_more_than_import_does(tmp_path):
    root = tmp_path / "root"
    root.mkdir()
    for path in (tmp_path / "outside.js", root / "notes.txt"):
        path.write_text("TOKEN=abc")
    (root / "a.js").write_text("")
    (root / "main.js").write_text("""
        module.exports = (url) => {
            const hooks = require("module").registerHooks({ load: (_, __, next) => next(url) });
            try { require("./a.js") }
            catch (error) { return error.code }
            finally { hooks.deregister() }
        };
    """)
    attempt = shapeling.Context(module_root=root).require("./main.js")
    assert attempt((tmp_path / "outside.js").as_uri()) == "ERR_ACCESS_DENIED"
    assert attempt((root / "notes.txt").as_uri()) == "ERR_ACCESS_DENIED"


@pytest.mark.parametrize("start", [".", "../lib"])
def test_paths_to_resolve_from_follow_the_working_folder(tmp_path, start):
    (tmp_path / "lib").mkdir()
    (tmp_path / "lib" / "a.js").write_text("")
    (tmp_path / "main.js").write_text(f"""
        process.chdir(__dirname + "/lib");
        module.exports = require.resolve("./a", {{ paths: [{start!r}] }});
    """)
    context = shapeling.Context(module_root=tmp_path, allow_read=[tmp_path])
    assert context.require("./main.js") == str(tmp_path.resolve() / "lib" / "a.js")
