"""`Context`, `IsolatedContext` and `Function` take the same options, and each call its limits."""

import asyncio
import math
import pickle
from functools import partial
from inspect import signature

import pytest

from shapeling import Context, Function, IsolatedContext, MemoryLimitError, TimeLimitError


def keywords(kind):
    parameters = signature(kind).parameters.values()
    return {each.name: each.default for each in parameters if each.kind is each.KEYWORD_ONLY}


def test_all_three_have_the_same_options():
    assert keywords(Context) == keywords(IsolatedContext)
    assert keywords(Function) == {"setup": "", **keywords(Context)}


def evaluate(kind, source, **options):
    if kind is Function:
        return pickle.loads(pickle.dumps(Function(f"() => {source}", **options)))()
    with kind(**options) as context:
        return context.eval(source)


@pytest.mark.parametrize("kind", [IsolatedContext, Function])
def test_the_options_mean_the_same(kind, tmp_path):
    package = tmp_path / "node_modules" / "where"
    package.mkdir(parents=True)
    (package / "package.json").write_text('{"exports": {"browser": "./b.js", "node": "./n.js"}}')
    (package / "b.js").write_text("module.exports = 'browser'")
    options = {"module_root": tmp_path, "module_conditions": ["browser"]}
    assert evaluate(kind, "require('where')", **options) == "browser"
    assert evaluate(kind, "require('mine')", loader={"mine": "module.exports = 3"}.get) == 3
    assert evaluate(kind, "typeof URL", host_globals=False, cache=False) == "undefined"


def test_a_function_has_a_console_and_a_hook():
    seen = []
    options = {"console": lambda *line: seen.append(line), "on_unhandled": seen.append}
    Function("() => { console.warn(1); Promise.reject(2) }", **options)()
    assert (seen[0], seen[1].value) == (("warn", "1"), 2)


def test_a_function_with_a_hook_is_still_set_up_once():
    counter = Function("() => ++n", setup="let n = 0", default=partial(str))
    assert [pickle.loads(pickle.dumps(counter))() for _ in range(2)] == [1, 2]


def call_isolated(_, source, path, **limits):
    with IsolatedContext() as context:
        context.eval(f"function run() {{ {source} }}")
        context.call("run", **limits)


def later(context, source):
    return context.eval(f"new Promise(() => setTimeout(() => {{ {source} }}))")


CALLS = {
    "require": lambda c, source, path, **limits: c.require(str(path), **limits),
    "import_module": lambda c, source, path, **limits: c.import_module("./later.mjs", **limits),
    "run_module": lambda c, source, path, **limits: c.run_module(path, **limits),
    "run_file": lambda c, source, path, **limits: c.run_file(path, **limits),
    "__call__": lambda c, source, path, **limits: c.call("Function", source)(**limits),
    "call": lambda c, source, path, **limits: c.call("Function", source).call(None, **limits),
    "new": lambda c, source, path, **limits: c.call("Function", source).new(**limits),
    "to_python": lambda c, source, path, **limits: c.eval(
        f"({{ toJSON() {{ {source} }} }})"
    ).to_python(**limits),
    "result": lambda c, source, path, **limits: later(c, source).result(**limits),
    "result_async": lambda c, source, path, **limits: asyncio.run(
        later(c, source).result_async(**limits)
    ),
    "Function": lambda c, source, path, **limits: Function(f"() => {{ {source} }}")(**limits),
    "IsolatedContext": call_isolated,
}


@pytest.mark.parametrize("name", CALLS)
@pytest.mark.parametrize(
    ("source", "limits", "error"),
    [
        ("for (;;);", {"time_limit": 0.05}, TimeLimitError),
        ("'x'.repeat(2 ** 26)", {"memory_limit": 2**24}, MemoryLimitError),
    ],
)
def test_one_call_can_have_a_limit(name, source, limits, error, tmp_path):
    (path := tmp_path / "now.js").write_text(source)
    (tmp_path / "later.mjs").write_text(f"await new Promise(r => setTimeout(r)); {source}")
    context = Context(module_root=tmp_path)
    with pytest.raises(error):
        CALLS[name](context, source, path, **limits)
    assert context.eval("'x'.repeat(2 ** 26).length") == 2**26


def test_a_call_can_lift_the_limit():
    source = "() => new Promise(resolve => setTimeout(resolve, 100, 1))"
    function = Function(source, time_limit=0.05)
    assert function(time_limit=math.inf) == 1
    with pytest.raises(TimeLimitError):
        function()
    with IsolatedContext(time_limit=0.05) as context:
        assert context.eval(f"({source})()", time_limit=math.inf) == 1


def test_what_an_isolated_context_could_not_keep_apart_is_refused():
    with IsolatedContext() as context:
        for source in ("new Map([[{}, 1], [{}, 2]])", "[new Set([Symbol(), null])]"):
            with pytest.raises(ValueError, match="cannot leave an IsolatedContext"):
                context.eval(source)
        assert context.call("Array.from", {(1, 2)}) == [[1, 2]]
