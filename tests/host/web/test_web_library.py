"""Where the web's globals that are written in JavaScript differ from Node's."""

import gc
import zlib

import pytest

import shapeling
from shapeling.host.library import Library

PING = """
var got = [], channel = new MessageChannel();
channel.port1.onmessage = (event) => got.push(event.data);
channel.port2.postMessage(1);
"""


@pytest.fixture
def loaded(monkeypatch):
    names = []
    require = Library.require

    def record(library, name):
        names.append(name)
        return require(library, name)

    monkeypatch.setattr(Library, "require", record)
    return names


def test_the_clock_loads_no_javascript(loaded):
    context = shapeling.Context()
    context.eval("for (let i = 0; i < 500; i++) performance.now() + performance.timeOrigin")
    assert loaded == []


def test_the_web_loads_nothing_of_nodes(loaded):
    context = shapeling.Context(console=lambda *_: None)
    context.eval(PING)
    context.eval("""
        new EventTarget().addEventListener("a", null);
        console.log(performance.mark("a"), navigator, new FormData(), AbortSignal.timeout(1));
        new Blob(["a"]).stream().pipeThrough(new TextDecoderStream()).pipeTo(new WritableStream());
    """).result()
    assert not [name for name in loaded if name.startswith("node/")]


def test_an_open_port_lets_a_plain_context_go_idle():
    context = shapeling.Context()
    context.eval(PING)
    context.run_until_idle(time_limit=30)
    assert list(context.eval("got")) == [1]


def test_an_open_port_keeps_nodes_loop_turning():
    context = shapeling.Context(node=True)
    context.eval(PING)
    context.run_pending()
    assert context.run_pending() is not None
    context.eval("channel.port1.close()")
    context.run_until_idle(time_limit=30)


def test_a_listeners_exception_is_uncaught_and_the_others_run():
    errors = []
    context = shapeling.Context(on_unhandled=errors.append)
    count = context.eval("""
        const target = new EventTarget();
        let count = 0;
        target.addEventListener("a", () => { throw new Error("oops") });
        target.addEventListener("a", () => count++);
        target.dispatchEvent(new Event("a"));
        count
    """)
    assert (count, [error.message for error in errors]) == (1, ["oops"])


def test_a_lasting_signal_holds_only_the_dependents_that_are_awaited():
    context = shapeling.Context()
    context.eval("""
        var controller = new AbortController(), isHeard = false;
        var idle = new WeakRef(AbortSignal.any([controller.signal]));
        AbortSignal.any([controller.signal]).onabort = () => (isHeard = true);
        undefined
    """)
    gc.collect()
    assert context.eval("const isGone = !idle.deref(); controller.abort(); isGone && isHeard")


def test_the_memory_limit_stops_a_decompression_bomb():
    context = shapeling.Context(memory_limit=16 << 20)
    inflate = context.eval("""(bytes) => Array.fromAsync(
        new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate")))""")
    with pytest.raises(shapeling.MemoryLimitError):
        inflate(zlib.compress(bytes(64 << 20), 1)).result()


def test_the_event_loop_knows_how_long_it_has_waited():
    context = shapeling.Context()
    idle = context.eval("""
        new Promise((resolve) => setTimeout(resolve, 100))
          .then(() => performance.eventLoopUtilization().idle)
    """).result()
    assert 0 < idle < 30_000


def test_the_navigator_names_the_engine():
    assert shapeling.Context().eval("navigator.userAgent") == f"Shapeling/{shapeling.__version__}"


def test_a_port_catches_up_after_a_limit_has_dropped_its_tasks():
    context = shapeling.Context()
    context.eval(PING)
    with pytest.raises(shapeling.TimeLimitError):
        context.eval("for (;;);", time_limit=0.05)
    context.eval("channel.port2.postMessage(2)")
    context.run_until_idle()
    assert list(context.eval("got")) == [1, 2]
