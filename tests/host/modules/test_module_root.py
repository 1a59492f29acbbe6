"""What a context may read, and what it says when it may not."""

import json
import os

import pytest

import shapeling
from shapeling.host.modules.specifiers import _local_part


def write(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, encoding="utf-8")


@pytest.fixture
def root(tmp_path):
    """Beside it are files that must stay unread, and in it are ways towards them."""
    root = tmp_path.resolve() / "app"
    for name in ("secret.js", "app.js", "app-two/index.js", "node_modules/above/index.js"):
        write(root.parent / name, "module.exports = 'secret'")
    write(root.parent / "package.json", '{"type": "module", "main": "secret.js"}')
    write(root / "index.js", "module.exports = 'inside'")
    write(root / "node_modules/far/package.json", '{"main": "../../../secret.js"}')
    (root / "file.js").symlink_to("../secret.js")
    (root / "folder").symlink_to("..")
    (root / "node_modules/linked").symlink_to("../../app-two")
    (root / "node_modules/manifest").mkdir()
    (root / "node_modules/manifest/package.json").symlink_to("../../../package.json")
    return root


def failure(load, specifier):
    with pytest.raises(shapeling.JSError) as caught:
        load(specifier)
    return caught.value


@pytest.mark.parametrize("method", ["require", "import_module"])
@pytest.mark.parametrize(
    "specifier",
    [
        "../secret.js",
        "../absent.js",
        "../app-two/index.js",
        "{outside}/secret.js",
        "./file.js",
        "./folder/secret.js",
        "far",
        "far/../../../secret.js",
        "linked",
        "manifest",
    ],
)
def test_what_leads_outside_the_root_is_refused(root, method, specifier):
    load = getattr(shapeling.Context(module_root=root), method)
    error = failure(load, specifier.format(outside=root.parent))
    assert error.value["code"] == "ERR_ACCESS_DENIED"
    assert f"outside the module root '{root}'" in error.message


def test_urls_and_other_starting_points_stay_inside_too(root):
    context = shapeling.Context(module_root=root)
    outside = root.parent / "secret.js"
    beside = context.require("node:module")["createRequire"](str(outside))
    for load, specifier in [
        (context.import_module, outside.as_uri()),
        (context.import_module, "./%2e%2e/secret.js"),
        (context.run_module, outside),
        (beside, "./secret.js"),
    ]:
        assert failure(load, specifier).value["code"] == "ERR_ACCESS_DENIED"
    assert failure(beside, "above").value["code"] == "MODULE_NOT_FOUND"


def test_nothing_above_the_root_takes_part(root):
    context = shapeling.Context(module_root=root)
    assert failure(context.require, "above").value["code"] == "MODULE_NOT_FOUND"
    assert context.require(str(root)) == context.require(".") == "inside"


def test_the_root_may_be_a_link_and_links_may_stay_inside(root):
    (root.parent / "alias").symlink_to("app")
    (root / "near.js").symlink_to("../alias/index.js")
    assert shapeling.Context(module_root=root.parent / "alias").require("./near") == "inside"


@pytest.mark.parametrize(
    "specifier", ["./loop", "./around", "./pipe.js", "./a\0b", "./" + "a" * 300]
)
def test_what_is_no_regular_file_is_not_found(root, specifier):
    (root / "loop").symlink_to("loop")
    (root / "around").symlink_to("loop/../node_modules/../index.js")
    os.mkfifo(root / "pipe.js")
    error = failure(shapeling.Context(module_root=root).require, specifier)
    assert error.value["code"] == "MODULE_NOT_FOUND"


@pytest.mark.parametrize("method", ["require", "import_module", "run_module"])
def test_without_a_root_no_file_is_read(root, method, monkeypatch):
    monkeypatch.chdir(root)
    for specifier in ("./index.js", str(root / "index.js")):
        error = failure(getattr(shapeling.Context(), method), specifier)
        assert error.message.endswith("(no module_root is set, so no file can be read)")


def test_a_root_must_be_a_folder(root):
    with pytest.raises(NotADirectoryError, match="module_root"):
        shapeling.Context(module_root=root / "index.js")


@pytest.mark.parametrize("method", ["require", "import_module"])
@pytest.mark.parametrize("specifier", ["node:fs", "fs"])
def test_nodes_modules_say_what_switches_them_on(root, method, specifier):
    for context in (shapeling.Context(), shapeling.Context(module_root=root, host_globals=False)):
        assert "module_root or node=True" in failure(getattr(context, method), specifier).message


def test_a_built_in_module_wins_over_a_package_of_its_name(root):
    write(root / "node_modules/events/index.js", "exports.from = 'npm'")
    context = shapeling.Context(module_root=root)
    assert "from" not in context.require("events") and "once" in context.import_module("events")
    assert context.require("events/")["from"] == "npm"


@pytest.mark.parametrize("method", ["require", "import_module", "run_module"])
def test_typescript_is_to_be_compiled_first(root, method):
    write(root / "a.ts", "const a: number = 1")
    error = failure(getattr(shapeling.Context(module_root=root), method), "./a.ts")
    assert "compile it to JavaScript first" in error.message


@pytest.mark.parametrize("specifier", ["./notes.txt", "./absent.js", "node:absent", "x-y:z"])
def test_a_failed_import_names_its_importer(root, specifier):
    write(root / "notes.txt", "")
    write(root / "culprit.mjs", f"import '{specifier}'")
    write(root / "main.mjs", "import './culprit.mjs'")
    error = failure(shapeling.Context(module_root=root).import_module, "./main.mjs")
    assert "culprit.mjs" in str(error)


@pytest.mark.parametrize(
    ("url", "path"),
    [("file://server/share/a%20b?c", "//server/share/a%20b"), ("file:///C:/a", "C:/a")],
)
def test_a_file_url_on_windows(url, path):
    assert _local_part(url, is_windows=True) == path


def test_conditions_can_be_chosen(root):
    exports = {"node": "./node.js", "browser": "./browser.js", "default": "./default.js"}
    write(root / "node_modules/p/package.json", json.dumps({"exports": exports}))
    for name in exports:
        write(root / f"node_modules/p/{name}.js", f"module.exports = '{name}'")
    for conditions, expected in [(None, "node"), (["browser"], "browser"), ([], "default")]:
        context = shapeling.Context(module_root=root, module_conditions=conditions)
        assert context.require("p") == expected


def test_a_script_imports_from_its_own_folder(root):
    write(root / "sub/script.js", "import('./value.json', {with: {type: 'json'}})")
    write(root / "sub/value.json", "7")
    context = shapeling.Context(module_root=root)
    assert context.run_file(root / "sub/script.js").result()["default"] == 7
    assert context.eval("import('./index.js')").result()["default"] == "inside"
    assert context.import_module("./sub/value.json")["default"] == 7


@pytest.mark.parametrize(
    ("text", "message", "position"),
    [
        ("exports.a = 1;\nreturn +;", "Unexpected token ';'", (2, 9)),
        ("import './index.js';\nlet a = ;", "Unexpected token ';'", (2, 9)),
        ("\nimport { no } from './index.js'", "Named export 'no' not found", (2, 10)),
    ],
)
@pytest.mark.parametrize("method", ["require", "import_module", "run_module"])
def test_a_syntax_error_has_its_place(root, method, text, message, position):
    write(root / "bad.js", text)
    error = failure(getattr(shapeling.Context(module_root=root), method), "./bad.js")
    assert isinstance(error, shapeling.JSSyntaxError)
    assert error.message.startswith(message)
    assert (error.filename, error.line, error.column) == (str(root / "bad.js"), *position)


def test_a_bad_file_is_named(root):
    (root / "latin.js").write_bytes(b"\n'caf\xe9'")
    write(root / "node_modules/bad/package.json", "{")
    write(root / "addon.node", "")
    require = shapeling.Context(module_root=root).require
    assert "latin.js is not UTF-8 text (byte 0xe9 on line 2)" in failure(require, "./latin").message
    assert failure(require, "bad").message.startswith(f"Invalid package config {root}")
    assert failure(require, "./addon.node").message.startswith("Cannot load native addon")


def test_an_endless_path_is_not_found(root):
    context = shapeling.Context(module_root=root, time_limit=20)
    assert failure(context.require, "./" + "a/" * 10**6).value["code"] == "MODULE_NOT_FOUND"


def test_a_package_installed_later_is_found(root):
    context = shapeling.Context(module_root=root)
    failure(context.require, "late")
    write(root / "node_modules/late/index.js", "module.exports = 1")
    assert context.require("late") == 1
