"""Loading, linking and evaluating modules that are held in a dict."""

import pytest

import shapeling
from shapeling.embed.realms import create_realm
from shapeling.limits.cpython.entry import enter
from shapeling.runtime.errors.error_objects import error_header, thrown_value
from shapeling.runtime.errors.exceptions import ABRUPT, type_error
from shapeling.runtime.modules import ModuleLoader, SyntheticModule, load_module, set_module_loader
from shapeling.syntax.source import ParseError, Source


class DictLoader(ModuleLoader):
    def __init__(self, files):
        super().__init__()
        self.files = files
        self.reads = []

    def resolve(self, specifier, referrer_name):
        return specifier.removeprefix("./")

    def read(self, name):
        self.reads.append(name)
        if name not in self.files:
            raise type_error(f"no {name}")
        return Source(self.files[name], name)

    def import_meta_properties(self, realm, name):
        return {"url": f"dict:{name}"}

    def create_module(self, realm, name, kind):
        if name == "host":
            return SyntheticModule(realm, name, {"answer": 42})
        return super().create_module(realm, name, kind)


def run(main, loader):
    """The default export of `main`, or the text of the error that stops it."""
    realm = create_realm()
    set_module_loader(realm, loader)

    def evaluate():
        try:
            module = load_module(realm, Source(main, "main"))
        except ABRUPT as error:
            return error_header(thrown_value(realm, error))
        promise = module.evaluate()
        realm.agent.run_jobs()
        if promise.state == "rejected":
            return error_header(promise.result)
        assert promise.state == "fulfilled"
        return module.namespace().get("default")

    return enter(evaluate)


COUNTER = "export let n = 0; export function bump() { n++ }"
MANY = "".join(f"export let v{i} = {i};" for i in range(1500))

GRAPHS = [
    ("import { n, bump } from 'a'; bump(); export default n", {"a": COUNTER}, 1),
    (
        "import * as a from 'a'; let sum = 0;"
        "for (let i = 0; i < 100; i++) { a.bump(); sum += a.n } export default sum",
        {"a": COUNTER},
        5050,
    ),
    (
        "import * as a from 'a'; const child = Object.create(a); let refused = 0;"
        "for (let i = 0; i < 9; i++) for (const o of [a, child]) {"
        "  try { o.n = 1 } catch { refused++ } try { o.other = 1 } catch { refused++ } }"
        "export default refused",
        {"a": COUNTER},
        36,
    ),
    (
        "import * as a from 'a'; import * as b from 'b'; let sum = 0;"
        "for (let i = 0; i < 9; i++) for (const m of [a, b]) sum += m.v1499 + (m.extra ?? 0);"
        "export default sum",
        {"a": MANY, "b": "export * from 'a'; export const extra = 1"},
        9 * 2999,
    ),
    (
        "import * as a from 'a'; export default Reflect.ownKeys(a).map(String).join() + a[10]",
        {"a": "const x = 1; export { x as b, x as '9', x as '10' }"},
        "10,9,b,Symbol(Symbol.toStringTag)1",
    ),
    (
        "import seen from 'a'; export function hoisted() { return 1 } export default seen",
        {"a": "import { hoisted } from 'main'; export default hoisted()"},
        1,
    ),
    (
        "import 'slow'; import 'fast'; import log from 'log'; export default log.join()",
        {
            "log": "export default []",
            "slow": "import log from 'log'; log.push(1); await 0; log.push(3)",
            "fast": "import log from 'log'; log.push(2)",
        },
        "1,2,3",
    ),
    (
        "import a from 'a' with { type: 'json' };"
        "export default a === (await import('./a', { with: { type: 'json' } })).default && a.k",
        {"a": '{"k": 7}'},
        7,
    ),
    (
        "const [a, b] = await Promise.allSettled([import('a'), import('b')]);"
        "export default a.reason === b.reason && a.reason.message",
        {"a": "await 0; throw new Error('once')", "b": "import 'a'"},
        "once",
    ),
    ("export default import.meta.url", {}, "dict:main"),
    ("export { answer as default } from 'host'", {}, 42),
    (
        "export { default } from 'm0'",
        {f"m{i}": f"export {{ default }} from 'm{i + 1}'" for i in range(1200)}
        | {"m1200": "export default 'deep'"},
        "deep",
    ),
]

ERRORS = [
    ("import 'gone'", {}, "TypeError: no gone"),
    ("import 'a'", {"a": "}"}, "SyntaxError: Unexpected token '}'"),
    (
        "import { x } from 'a'",
        {"a": ""},
        "SyntaxError: The requested module 'a' does not provide an export named 'x'",
    ),
    (
        "import { n } from 'a'",
        {"a": "export * from 'b'; export * from 'c'", "b": COUNTER, "c": COUNTER},
        "SyntaxError: The requested module 'a' contains conflicting star exports for name 'n'",
    ),
    (
        "export { x } from 'main'",
        {},
        "SyntaxError: Detected cycle while resolving name 'x' in 'main'",
    ),
    (
        "import * as self from 'main'; self.x; export let x",
        {},
        "ReferenceError: Cannot access 'x' before initialization",
    ),
    (
        "import 'a' with { type: 'css' }",
        {"a": ""},
        'TypeError: Import attribute type "css" is unsupported',
    ),
    (
        "import 'a' with { lazy: 'yes' }",
        {"a": ""},
        'SyntaxError: Import attribute "lazy" is not supported',
    ),
]


@pytest.mark.parametrize(("main", "files", "expected"), GRAPHS + ERRORS)
def test_graph(main, files, expected):
    assert run(main, DictLoader(files)) == expected


def test_each_module_is_read_once():
    loader = DictLoader({"a": "import 'c'", "b": "import './c'", "c": ""})
    assert run("import 'a'; import 'b'; await import('c'); export default 1", loader) == 1
    assert sorted(loader.reads) == ["a", "b", "c"]


def test_the_roots_own_syntax_error_is_a_parse_error():
    with pytest.raises(ParseError):
        load_module(create_realm(), Source("export", "main"))


def test_import_is_refused_without_a_root():
    message = shapeling.eval("import('./a.js').catch(error => error.message)")
    assert message == "Cannot find module './a.js' (no module_root is set, so no file can be read)"
