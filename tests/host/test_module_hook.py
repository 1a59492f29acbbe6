"""`Context(loader=...)`."""

import pytest

import shapeling


def test_a_dictionary_of_texts_is_a_loader():
    texts = {
        "app/main.js": "import n from './n.json' with {type: 'json'}; import {add} from '../add';"
        "export default [add(n, 1), import.meta.url]",
        "app/n.json": "41",
        "add": "exports.add = (a, b) => a + b",
    }
    context = shapeling.Context(loader=texts.get)
    assert list(context.import_module("./app/main.js")["default"]) == [42, "app/main.js"]
    assert context.require("add")["add"](1, 2) == 3


def test_each_name_is_read_once():
    asked = []

    def loader(name):
        asked.append(name)
        return "import '../🙂.js'" if name.endswith("a.js") else "export default 1"

    context = shapeling.Context(loader=loader)
    for name in ("store://host/x/a.js", "store://host/y/a.js", "store://host/🙂.js"):
        context.import_module(name)
    assert asked == ["store://host/x/a.js", "store://host/🙂.js", "store://host/y/a.js"]


def test_it_goes_before_packages_and_supplies_built_in_modules(tmp_path):
    (tmp_path / "node_modules").mkdir()
    for name in ("replaced", "kept"):
        (tmp_path / f"node_modules/{name}.js").write_text("module.exports = 'file'")
    (tmp_path / "main.js").write_text("module.exports = ['replaced', 'kept', 'os'].map(require)")
    texts = {"replaced": "module.exports = 'hook'", "node:os": "module.exports = 'os'"}
    context = shapeling.Context(module_root=tmp_path, loader=texts.get)
    assert list(context.require("./main")) == ["hook", "file", "os"]


def test_its_exception_is_the_cause():
    def loader(name):
        raise PermissionError(name)

    context = shapeling.Context(loader=loader)
    assert "secret" in context.eval("import('secret').catch(e => e.message)").result()
    with pytest.raises(shapeling.JSError) as caught:
        context.require("secret")
    assert isinstance(caught.value.__cause__, PermissionError)


def test_its_result_must_be_text():
    with pytest.raises(shapeling.JSError, match="must return a str or None for 'a', not bytes"):
        shapeling.Context(loader=lambda name: b"1").require("a")


def test_a_module_that_was_stopped_does_not_look_loaded():
    spin = "while (!globalThis.done);"
    texts = {"a.cjs": spin + "exports.ok = true", "b.mjs": spin}
    context = shapeling.Context(loader=texts.get, time_limit=0.3)
    with pytest.raises(shapeling.TimeLimitError):
        context.require("a.cjs")
    with pytest.raises(shapeling.TimeLimitError):
        context.import_module("b.mjs")
    context.time_limit = None
    context.globals["done"] = True
    assert context.require("a.cjs")["ok"] is True
    with pytest.raises(shapeling.JSError, match="stopped before it had finished"):
        context.import_module("b.mjs")
