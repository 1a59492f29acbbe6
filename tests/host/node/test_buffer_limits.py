"""Limits reach what `buffer` and `util` do, and the console keeps to the sink of the host."""

import pytest

import shapeling

PRELUDE = """
var { Buffer } = process.getBuiltinModule("buffer");
var util = process.getBuiltinModule("util");
"""


@pytest.mark.parametrize(
    "source",
    [
        "Buffer.alloc(2 ** 30)",
        "Buffer.alloc(2 ** 24).toString('hex').repeat(4)",
        "Buffer.concat(Array(1000).fill(Buffer.alloc(2 ** 20)))",
        "Buffer.poolSize = 2 ** 30; Buffer.allocUnsafe(2 ** 20)",
        "util.format(...Array(200).fill('x'.repeat(2 ** 20)))",
    ],
)
def test_the_memory_limit(source):
    context = shapeling.Context(node=True, memory_limit=40 << 20)
    with pytest.raises(shapeling.MemoryLimitError):
        context.eval(PRELUDE + source)


@pytest.mark.parametrize(
    "source",
    [
        "let a = []; for (let i = 0; i < 40; i++) a = [a, a]; util.inspect(a, { depth: null })",
        "util.diff('a'.repeat(1e5), 'b'.repeat(1e5))",
        "Buffer.alloc(2 ** 26, '0001', 'hex').indexOf(Buffer.of(1, 0), 0, 'utf16le')",
    ],
)
def test_the_time_limit(source):
    context = shapeling.Context(node=True, time_limit=1)
    with pytest.raises(shapeling.TimeLimitError):
        context.eval(PRELUDE + source)


def test_the_sink_keeps_its_levels_until_write_is_replaced():
    messages = []
    context = shapeling.Context(node=True, console=lambda *message: messages.append(message))
    context.eval("""
        const { stdout } = process, heard = [];
        console.info("one");
        stdout.write = (text) => heard.push(text);
        console.info("two");
        delete stdout.write;
        console.debug(heard);
    """)
    assert messages == [("info", "one"), ("debug", "[ 'two\\n' ]")]
