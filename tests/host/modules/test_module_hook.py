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


SPIN = "stop(); while (!globalThis.done);"


@pytest.mark.parametrize(
    "texts",
    [
        {"a": SPIN + "export default 1"},
        {"a": "await 0;" + SPIN + "export default 1"},
        {"a": "await new Promise(r => setTimeout(r));" + SPIN + "export default 1"},
        {"a": "export { default } from 'b'", "b": SPIN + "export default 1"},
        {"a": "export { default } from 'b'", "b": "await 0;" + SPIN + "export default 1"},
        {"a": "export { default } from 'b'", "b": "import 'a';" + SPIN + "export default 1"},
        {"a": "import b from 'b';" + SPIN + "export default b", "b": "import 'a';export default 1"},
        {"a": "export default (await import('b')).default", "b": SPIN + "export default 1"},
        {"a": "export { default } from 'b.cjs'", "b.cjs": SPIN + "module.exports = 1"},
        {"a": SPIN + "module.exports = 1"},
    ],
)
def test_a_module_that_was_stopped_loads_again(texts):
    context = shapeling.Context(loader=texts.get)
    context.globals["stop"] = context.interrupt
    for _ in range(2):
        with pytest.raises(shapeling.InterruptError):
            context.import_module("a")
    context.eval("done = true; stop = () => {}")
    assert context.import_module("a")["default"] == 1


def test_modules_that_had_ended_before_a_stop_do_not_run_again():
    texts = {"a": "import 'b';" + SPIN + "export default runs", "b": "runs++; export {}"}
    context = shapeling.Context(loader=texts.get)
    context.globals.update(stop=context.interrupt, runs=0)
    with pytest.raises(shapeling.InterruptError):
        context.import_module("a")
    context.eval("done = true; stop = () => {}")
    assert context.import_module("a")["default"] == 1
