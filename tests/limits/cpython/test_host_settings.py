"""What is the host's stays as the host set it, also while a script runs."""

import gc
import os
import sys
import threading
import time
import weakref
from concurrent.futures import ThreadPoolExecutor

import pytest

import shapeling
from shapeling import Context, JSError, MemoryLimitError, TimeLimitError
from tests.processes import in_new_process

NO_CTYPES = "import sys; sys.modules['_ctypes'] = None"


def settings():
    return (
        sys.getrecursionlimit(),
        round(sys.getswitchinterval(), 6),
        gc.isenabled(),
        gc.get_threshold(),
        threading.stack_size(),
    )


def depth_left():
    try:
        return depth_left() + 1
    except RecursionError:
        return 0


@pytest.mark.parametrize("first", ["", NO_CTYPES])
@in_new_process
def test_another_thread_sees_no_change(first):
    with ThreadPoolExecutor(1) as pool:

        def look():
            return pool.submit(lambda: (settings(), depth_left())).result()

        before, seen, context = look(), [], Context(time_limit=60, memory_limit=1 << 30)
        context.globals["look"] = lambda: seen.append(look())
        context.eval("look(); (function f(n) { n ? f(n - 1) : look() })(500)")
        assert [*seen, look()] == [before] * 3


@pytest.mark.parametrize("first", ["", NO_CTYPES])
@in_new_process
def test_a_stop_leaves_nothing_changed(first):
    before = settings(), depth_left(), sys.gettrace(), gc.callbacks[:]
    with pytest.raises(TimeLimitError):
        shapeling.eval("for (const a = [1, 2]; ; ) a.unshift(a.shift())", time_limit=0.1)
    with pytest.raises(MemoryLimitError):
        shapeling.eval("for (let list; ; ) list = { list }", memory_limit=4 << 20)
    with pytest.raises(JSError, match="Maximum call stack"):
        shapeling.eval("(function f() { f() })()")
    assert (settings(), depth_left(), sys.gettrace(), gc.callbacks) == before


def middle_collections(work):
    gc.collect()
    before = gc.get_stats()[1]["collections"]
    work()
    return gc.get_stats()[1]["collections"] - before


@pytest.mark.skipif(sys.version_info >= (3, 13), reason="Its own default is as seldom.")
@in_new_process
def test_a_script_has_fewer_old_collections_only_while_it_is_alone():
    context = Context()
    context.globals["log"] = len
    build = context.eval("() => { log(''); for (var a = []; a.length < 3e5; ) a.push({ a }) }")
    alone = middle_collections(build)
    with ThreadPoolExecutor(1) as pool:
        pool.submit(int).result()
        in_company = middle_collections(build)
    assert 0 < 2 * alone < in_company


@in_new_process
def test_a_callback_has_the_hosts_thresholds_and_may_change_them():
    before, seen, context = gc.get_threshold(), [], Context()
    context.globals["look"] = lambda: seen.append(gc.get_threshold())
    context.globals["change"] = lambda: gc.set_threshold(500, 4, 6)
    context.globals["nest"] = lambda: shapeling.eval("0")
    context.eval("look(); nest(); look(); change(); look()")
    assert [*seen, gc.get_threshold()] == [before, before, (500, 4, 6), (500, 4, 6)]


@in_new_process
def test_a_collector_that_the_host_turned_off_stays_off():
    collections = []
    gc.disable()
    gc.callbacks.append(lambda phase, _: collections.append(phase))
    shapeling.eval("for (let i = 0; i < 100; i++) new Uint8Array(1e6).fill(1)")
    assert (gc.isenabled(), collections) == (False, [])


@pytest.mark.parametrize("limits", [{}, {"time_limit": 60, "memory_limit": 1 << 30}])
@in_new_process
def test_a_call_keeps_nothing_of_its_callers_alive(limits):
    def request():
        local = threading.Event()
        Context(cache=False, **limits).eval(
            "new Uint8Array(1 << 20); for (let i = 0; i < 1e5; i++);"
        )
        return weakref.ref(local)

    request()  # Imports leave cycles of their own.
    gc.set_threshold(1 << 30)
    assert request()() is None


def test_a_trace_function_stays_set_and_goes_on_tracing():
    called = set()

    def trace(frame, event, argument):
        called.add(frame.f_code.co_name)
        return trace

    def afterwards():
        return sys.gettrace()

    outer = sys.gettrace()
    sys.settrace(trace)
    try:
        with pytest.raises(MemoryLimitError):
            shapeling.eval("for (const all = []; ; ) all.push('x'.repeat(1e4))", memory_limit=1e7)
        assert afterwards() is trace
    finally:
        sys.settrace(outer)
    assert "afterwards" in called


@pytest.mark.parametrize(
    "link",
    [
        "{ next: list }",
        "[list]",
        "(next => () => next)(list)",
        "new Map([[0, list]])",
        "new Proxy(list ?? {}, {})",
        "(list ?? '') + 'a long enough piece of text'",
    ],
)
@in_new_process
def test_a_long_chain_is_dropped_in_a_small_thread(link):
    ended = []

    def work():
        context = Context()
        context.eval(f"var list; for (let i = 0; i < 30000; i++) list = {link}; 0")
        del context
        gc.collect()
        ended.append(True)

    threading.stack_size(256 << 10)
    thread = threading.Thread(target=work)
    thread.start()
    thread.join()
    assert ended


@in_new_process
def test_collections_that_switch_threads_crash_no_look_at_a_stack():
    def request(n):
        source = "(function f(n) { return n ? [n].map(n => f(n - 1))[0] : {} })(20);"
        with pytest.raises(TimeLimitError):
            shapeling.eval(f"for (var n = {n}; ; ) {source}", time_limit=0.3, memory_limit=1 << 26)

    if sys.version_info >= (3, 13):  # A stop can land as the callback starts.
        sys.unraisablehook = lambda _: None
    sys.setswitchinterval(1e-5)
    gc.set_threshold(5, 1000, 1000)
    gc.callbacks.append(lambda phase, _: time.sleep(0))  # As a finalizer that closes a file does.
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(request, range(16)))
    assert gc.get_threshold()[0] == 5


@in_new_process
def test_collections_that_drop_the_gil_hand_it_to_a_late_watchdog():
    from shapeling.limits import watchdog

    def log(phase, _):
        os.write(sink, b"collecting")

    sink, handovers, pause = os.open(os.devnull, os.O_WRONLY), [], watchdog.pause
    watchdog.pause = lambda seconds: handovers.append(pause(seconds))
    watchdog.start_helper = lambda work: threading.Thread(target=start_late, args=[work]).start()

    def start_late(work):
        while not handovers:
            time.sleep(0.01)
        work()

    lost = []
    if sys.version_info >= (3, 13):  # A stop can land as the callback starts, and is sent again.
        sys.unraisablehook = lambda report: lost.append(report.exc_type.__name__)
    gc.callbacks.append(log)
    with pytest.raises(TimeLimitError):
        shapeling.eval("for (;;) { const o = {}; o.o = o }", time_limit=0.05)
    assert gc.callbacks == [log]
    assert set(lost) <= {"TimeLimitExceeded"}
