"""A limit ends each program, and its context goes on working. `tools.runaway` times them."""

import gc
import tracemalloc
import weakref

import pytest

from shapeling import Context, JSError, LimitError, MemoryLimitError, TimeLimitError
from shapeling.limits import memory_meter
from tests.processes import in_new_process
from tools.runaway import programs

MEMORY_LIMIT = 8 << 20


def cases(*groups):
    found = [each for group in groups for each in programs(group, MEMORY_LIMIT)]
    return [pytest.param(source, id=name) for name, source in found]


def assert_is_stopped(source, limit_error, time_limit, node=False):
    with Context(memory_limit=MEMORY_LIMIT, console=lambda *_: None, node=node) as context:
        context.time_limit = time_limit
        with pytest.raises((limit_error, JSError)) as caught:
            context.eval(source)
            context.run_until_idle()
        if isinstance(caught.value, JSError):
            assert caught.value.name == "RangeError"
        context.time_limit = 60
        assert context.eval("6 * 7") == 42


@pytest.mark.parametrize("source", cases("runaway", "endless"))
def test_an_endless_program_is_stopped(source):
    assert_is_stopped(source, LimitError, 0.1)


@pytest.mark.parametrize("source", cases("greedy"))
def test_a_greedy_program_is_stopped(source):
    assert_is_stopped(source, MemoryLimitError, 60)


@pytest.mark.parametrize("source", cases("library"))
def test_the_limits_reach_the_hosts_library(source):
    assert_is_stopped(source, LimitError, 0.5, node=True)


@pytest.mark.parametrize("source", cases("wasm"))
def test_the_limits_reach_webassembly(source):
    assert_is_stopped(source, LimitError, 0.3)


@in_new_process
def test_a_script_is_measured_at_the_end_of_its_stack():
    source = "(function f() { try { f() } finally { f() } })()"
    for _ in range(3):
        with pytest.raises(TimeLimitError):
            Context(time_limit=0.8, memory_limit=128 << 20).eval(source)


@pytest.mark.filterwarnings("ignore::pytest.PytestUnraisableExceptionWarning")
def test_limits_outlive_a_failure_in_the_watchdog(monkeypatch):
    def fail(*_):
        monkeypatch.undo()
        raise MemoryError

    monkeypatch.setattr(memory_meter, "heap_size", fail)
    with pytest.raises(MemoryLimitError):
        Context(memory_limit=MEMORY_LIMIT).eval("for (let list; ; ) list = { list }")


def test_describing_a_thrown_value_is_stopped():
    getters = ", ".join(f"get {key}() {{ for (;;); }}" for key in ("name", "message", "stack"))
    assert_is_stopped(f"throw {{ {getters} }}", LimitError, 0.1)


@pytest.mark.parametrize(
    ("before", "piece", "after"),
    [
        ("", "/**/ ", ""),
        ("/*", "* ", "*/"),
        ("'", "\\n", "'"),
        ("`", "$", "`"),
        ("0x0", "_0", ""),
    ],
)
def test_a_long_token_takes_little_more_than_its_text(before, piece, after):
    count, context = 50_000, Context()
    context.eval(before + piece + after)
    source = f"() => {{ {before}{piece * count}{after} }}"
    tracemalloc.start()
    try:
        context.eval(source)
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert peak < 1_000_000 + 30 * count


def test_a_long_string_is_not_converted_in_mid_pair():
    source = """const s = "x" + "\\u{1F600}".repeat(1e5);
        s.toWellFormed() === s && decodeURI(encodeURI(s)) === s"""
    assert Context().eval(source) is True


def test_a_rope_is_whole_after_a_stop_while_it_is_flattened():
    context = Context()
    context.eval("var rope = ''; for (let i = 0; i < 1e5; i++) rope += 'ab'; var last")
    with pytest.raises(LimitError):
        context.eval("for (;;) (last = rope + 'c').indexOf('d')", time_limit=0.1)
    assert context.eval("last") == "ab" * 100_000 + "c"


def test_a_stopped_context_can_let_go_but_not_creep_upwards():
    context = Context(memory_limit=MEMORY_LIMIT)
    context.eval("var all = [], calls = 0; function grow() { for (;;) all.push('x'.repeat(1e5)) }")
    with pytest.raises(MemoryLimitError):
        context.call("grow")
    assert context.eval("all = []; 'x'.repeat(1e6).length") == 1e6
    for _ in range(40):
        with pytest.raises(MemoryLimitError):
            context.eval("calls++; grow()")
    assert context.eval("calls", memory_limit=1 << 40) < 20


def test_the_memory_of_others_does_not_count():
    hog, context = Context(), Context(memory_limit=MEMORY_LIMIT)
    kept = []
    context.globals["host"] = lambda: kept.append(b"x" * MEMORY_LIMIT)
    context.globals["other"] = lambda: hog.call("grow", MEMORY_LIMIT)
    hog.eval("""var all = [];
        function grow(size) { all.push('x'.repeat(size)); for (let i = 0; i < 1e6; i++); }""")
    source = "for (let n = 0; n < 4; n++) { host(); other(); for (let i = 0; i < 1e5; i++) [i] } 1"
    assert context.eval(source) == 1


def test_garbage_does_not_count():
    source = "for (let i = 0; i < 1e5; i++) { const o = { s: 'x'.repeat(1e4) }; o.self = o } 1"
    assert Context(memory_limit=128 << 20).eval(source) == 1


def test_dropped_contexts_leave_nothing_behind():
    def use():
        context = Context(time_limit=60, memory_limit=MEMORY_LIMIT)
        context.eval("class A { x = [1].map(String) } setTimeout(() => {}, 1e6); new A().x")
        return weakref.ref(context)

    def count_objects(contexts):
        dropped = [use() for _ in range(contexts)]
        gc.collect()
        assert not any(each() for each in dropped)
        del dropped
        return len(gc.get_objects())

    settled = count_objects(100)
    assert count_objects(300) < settled + 300
