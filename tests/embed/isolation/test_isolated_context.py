import gc
import io
import math
import os
import pickle
import random
import signal
import struct
import sys
import threading
from datetime import UTC, datetime

import pytest

import shapeling
from shapeling import (
    InterruptError,
    IsolatedContext,
    JSError,
    JSSyntaxError,
    MemoryLimitError,
    TimeLimitError,
)
from shapeling.embed.isolation import context as parent
from shapeling.embed.isolation import process, wire
from shapeling.embed.isolation.translators import ToParent

linux_only = pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")

VALUES = [
    *(None, True, 0, -1, 2**53, -(2**200), 1.5, -0.0, math.inf, "", "é😀\ud800", b"\0\xff"),
    *(datetime(1969, 7, 20, 20, 17, tzinfo=UTC), {1, "a"}, {"a": [{"__proto__": []}]}),
]


@pytest.fixture(scope="module")
def context():
    with IsolatedContext() as context:
        context.eval("function same(x) { return x }")
        yield context


def is_running(pid):
    return os.path.exists(f"/proc/{pid}")


def test_plain_data_goes_both_ways(context):
    assert context.pid != os.getpid()
    assert repr(context.call("same", VALUES[:-2])) == repr(VALUES[:-2])
    assert context.call("same", VALUES) == VALUES
    context.eval("function types(...all) { return all.map(x => typeof x) }")
    types = context.call("types", shapeling.undefined, shapeling.BigInt(1))
    assert types == ["undefined", "bigint"]
    assert context.eval("[() => {}, Symbol(), new Map([[1, 2]])]") == [None, None, {1: 2}]
    assert context.eval("new Promise(r => setTimeout(r, 1, [1]))") == [1]
    with pytest.raises(TypeError, match="cannot pass a Python complex"):
        context.call("same", 1j)


def test_cycles_and_depth_are_kept(context):
    cycle = []
    cycle.append(cycle)
    copied = context.call("same", cycle)
    assert copied[0] is copied
    nested = context.eval("var deep = []; for (let i = 0; i < 2e4; i++) deep = [deep]")
    depth = 0
    while nested:
        nested, depth = nested[0], depth + 1
    assert depth == 20_000


def test_globals_and_files(context, tmp_path):
    (tmp_path / "a.js").write_text("var doubled = [n * 2, '😀'.length]", encoding="utf-8")
    context.globals["n"] = 4
    context.run_file(tmp_path / "a.js")
    assert context.globals["doubled"] == [8, 2]
    del context.globals["n"]
    assert "n" not in context.globals
    assert "doubled" in list(context.globals)


def test_errors_keep_their_type_and_position(context):
    with pytest.raises(JSError) as caught:
        context.eval("throw Object.assign(new RangeError('r'), { code: 7 })", filename="a.js")
    assert (caught.value.name, caught.value.value["code"]) == ("RangeError", 7)
    assert "a.js:1:21" in caught.value.stack
    with pytest.raises(JSSyntaxError) as caught:
        context.eval("\n1 +* 2", filename="b.js")
    assert (caught.value.filename, caught.value.line, caught.value.column) == ("b.js", 2, 4)
    with pytest.raises(RuntimeError, match="nothing is left that could settle it"):
        context.eval("new Promise(() => {})")


def test_callbacks_run_here_and_may_call_back(context):
    failure = KeyError("k")

    def fail():
        raise failure

    context.globals.update(here=lambda n: [os.getpid(), context.call("same", n)], fail=fail)
    assert context.eval("[5].flatMap(here)") == [os.getpid(), 5]
    assert context.eval("try { fail() } catch (e) { e.message }") == "KeyError: 'k'"
    with pytest.raises(JSError) as caught:
        context.eval("fail()")
    assert caught.value.__cause__ is failure


def test_callbacks_that_scripts_let_go_of_are_released(context):
    before = len(context._callbacks)
    for _ in range(20):
        context.call("Boolean", lambda: None)
    assert len(context._callbacks) <= before + 1


def test_too_much_data_is_refused_and_the_context_goes_on(context):
    with pytest.raises(ValueError, match="more than 64 MiB"):
        context.eval("new ArrayBuffer(65 << 20)")
    with pytest.raises(ValueError, match="2,000,000 values"):
        context.call("same", [None] * 2_000_001)
    assert context.call("same", 1) == 1


def test_the_console_and_unhandled_errors_reach_the_parent(context, capsys, caplog):
    context.eval("console.log('a', [1]); setTimeout(() => { throw 'late' }); 0")
    context.run_until_idle()
    assert capsys.readouterr().out == "a [ 1 ]\n"
    assert caplog.messages == ["Uncaught late\n    at <eval>:1:43"]


def test_a_script_that_the_child_can_stop_leaves_the_context_usable():
    with IsolatedContext(time_limit=1, memory_limit=32 << 20) as context:
        context.eval("var kept = 1")
        with pytest.raises(TimeLimitError):
            context.eval("for (;;);")
        with pytest.raises(MemoryLimitError):
            context.eval("for (const all = []; ; ) all.push(new Uint8Array(1e5).fill(1))")
        assert context.eval("kept") == 1


@linux_only
def test_the_child_has_hard_limits_and_none_of_the_environment(monkeypatch):
    monkeypatch.setenv("SHAPELING_TEST_MARK", "1")
    context = IsolatedContext(memory_limit=32 << 20)
    pid = context.pid
    with open(f"/proc/{pid}/limits", encoding="ascii") as table:
        limits = [" ".join(line.split()) for line in table]
    assert f"Max address space {256 << 20} {256 << 20} bytes" in limits
    assert "Max file size 0 0 bytes" in limits
    with open(f"/proc/{pid}/environ", "rb") as environment:
        assert b"SHAPELING_TEST_MARK" not in environment.read()
    del context
    gc.collect()
    assert not is_running(pid)


@linux_only
def test_a_child_that_overruns_is_killed(monkeypatch):
    monkeypatch.setattr(parent, "GRACE_PERIOD", 0.05)
    context = IsolatedContext(time_limit=0.05)
    os.kill(context.pid, signal.SIGSTOP)
    with pytest.raises(TimeLimitError):
        context.eval(" " * 1_000_000)  # More than the pipe holds.
    assert context.closed
    assert not is_running(context.pid)
    with pytest.raises(ValueError, match="the context is closed: the time limit"):
        context.eval("1")


@linux_only
def test_a_child_that_dies_is_an_error():
    context = IsolatedContext()
    context.globals["die"] = lambda: os.kill(context.pid, signal.SIGTERM)
    with pytest.raises(ChildProcessError, match=r"died \(exit status -15\)"):
        context.eval("die(); for (;;);")


def test_interrupt_kills_the_child():
    context = IsolatedContext()
    context.globals["started"] = threading.Timer(0.02, context.interrupt).start
    with pytest.raises(InterruptError):
        context.eval("started(); for (;;);")
    assert context.closed


def frame(payload):
    return struct.pack("<I", len(payload)) + payload


THROWN = ["JSError", ["Error", "m", "", None], [None] * 3, [], []]


def message(*items):
    return wire.encode(list(items), ToParent())


@pytest.mark.parametrize(
    "reply",
    [
        frame(pickle.dumps(["return", 1])),
        frame(b""),
        b"\xff\xff\xff\xff",
        frame(b"[\xff\xff\xff\xff"),
        frame(b"<\1\0\0\0r\0\0\0\0"),
        message("return", wire.Callback("1 0 f")),
        message("callback", 999, []),
        message("release", [[]]),
        message("raise", ["SystemExit", "1", ""], 0),
        message("raise", ["JSError", ["", "", "", 0], [None] * 3, [], [THROWN, THROWN]], 0),
        message("raise", ["JSError", 1, 2, 3, 4], 0),
        message("other"),
    ],
)
def test_nonsense_from_the_child_is_an_error(monkeypatch, reply):
    output = message("return", None) + reply
    mock = f"import os, time; os.write(1, {output!r}); time.sleep(60)"
    monkeypatch.setattr(process, "_command", lambda: [sys.executable, "-S", "-c", mock])
    context = IsolatedContext()
    with pytest.raises(ChildProcessError, match="the child process sent"):
        context.eval("1")
    assert context.closed


def test_a_damaged_message_is_data_or_a_protocol_error():
    generator, payload, outcomes = random.Random(1), message(*VALUES)[4:], set()
    for _ in range(3000):
        damaged = bytearray(payload)
        damaged[generator.randrange(len(damaged))] = generator.choice(b"[{<rsifdbnctN\0\1\xff")
        try:
            outcomes.add(type(wire.receive(io.BytesIO(frame(bytes(damaged))))))
        except wire.ProtocolError:
            outcomes.add("refused")
    assert outcomes == {list, "refused"}
