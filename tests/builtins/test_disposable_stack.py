"""`using`, `await using` and the disposable stacks."""

import pytest

import shapeling

PRELUDE = """
const log = [];
const resource = name => ({ [Symbol.dispose]() { log.push(name) } });
const failing = reason => ({ [Symbol.dispose]() { throw reason } });
"""

RESULTS = [
    ("{ using a = resource('a'), n = null, b = resource('b') } log", ["b", "a"]),
    (
        """try { using a = failing(1), b = failing(2); null.x }
        catch (e) { [e.error, e.suppressed.error, e.suppressed.suppressed.name] }""",
        [1, 2, "TypeError"],
    ),
    (
        """const i = (function* () { using a = failing(1); yield })();
        i.next(); try { i.return() } catch (e) { e }""",
        1,
    ),
    (
        """(async () => {
          { await using a = resource("a"), b = { async [Symbol.asyncDispose]() {
              await 0; log.push("b") } } }
          return log;
        })()""",
        ["b", "a"],
    ),
    (
        """const stack = new DisposableStack();
        stack.use(resource("a")); stack.adopt("b", name => log.push(name));
        const moved = stack.move(); stack.dispose(); log.push("moved"); moved.dispose(); log""",
        ["moved", "b", "a"],
    ),
]

MESSAGES = [
    ("using a = 1", "An object is expected with `using` declarations"),
    ("using a = {}", "Symbol(Symbol.dispose) is not a function"),
    ("using a = failing(1), b = failing(2)", "An error was suppressed during disposal"),
    (
        "const stack = new DisposableStack(); stack.dispose(); stack.move()",
        "Cannot call DisposableStack.prototype.move on an already-disposed DisposableStack",
    ),
    (
        "DisposableStack.prototype.use.call(new AsyncDisposableStack())",
        "Method DisposableStack.prototype.use called on incompatible receiver "
        "#<AsyncDisposableStack>",
    ),
]


@pytest.mark.parametrize(("source", "expected"), RESULTS)
def test_result(source, expected):
    assert shapeling.eval(PRELUDE + source) == expected


@pytest.mark.parametrize(("source", "expected"), MESSAGES)
def test_message(source, expected):
    assert shapeling.eval(f"{PRELUDE} try {{ {source} }} catch (e) {{ e.message }}") == expected
