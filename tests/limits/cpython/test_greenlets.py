"""Under gevent and eventlet, whether they patch `threading` before the engine's import or after."""

import threading
import time

import pytest

import shapeling
from shapeling import Context, InterruptError, IsolatedContext, MemoryLimitError, TimeLimitError
from tests.processes import in_new_process

GEVENT = "from gevent import monkey; monkey.patch_all()"
EVENTLET = "import eventlet; eventlet.monkey_patch()"
PRELOAD = "import shapeling; shapeling.eval('1', time_limit=9, memory_limit=1 << 30)\n"
patched = pytest.mark.parametrize(
    "first",
    [GEVENT, EVENTLET, PRELOAD + GEVENT, PRELOAD + EVENTLET],
    ids=["gevent", "eventlet", "gevent-later", "eventlet-later"],
)


def at_once(*works):
    """The result of each, or the type of its exception. These threads are greenlets."""
    results = [None] * len(works)

    def run(index):
        try:
            results[index] = works[index]()
        except Exception as error:
            results[index] = type(error)

    threads = [threading.Thread(target=run, args=[index]) for index in range(len(works))]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    return results


def sleepy(**options):
    context = Context(**options)
    context.globals["nap"] = lambda seconds=0.001: time.sleep(seconds)
    return context


@patched
@in_new_process
def test_each_greenlet_has_its_own_limits_and_depth(first):
    spin = "for (;;) { nap(); for (let i = 0; i < 1e4; i++); }"
    hoard = "for (const all = []; ; nap()) all.push('x'.repeat(1e6))"
    descend = "(function f(n) { if (!(n & 1023)) nap(); return n && f(n - 1) + 1 })(%s)"
    assert at_once(
        lambda: sleepy(time_limit=0.2).eval(spin),
        lambda: sleepy(time_limit=0.1).eval("nap(); for (;;);"),
        lambda: sleepy(memory_limit=16 << 20).eval(hoard),
        lambda: sleepy().eval("for (let i = 0; i < 100; i++) nap(0.005); 'done'"),
        lambda: sleepy().eval(descend % 9000),
        lambda: sleepy().eval(descend % 8000),
        lambda: sleepy().eval(descend % 1e6),
    ) == [TimeLimitError, TimeLimitError, MemoryLimitError, "done", 9000, 8000, shapeling.JSError]


@patched
@in_new_process
def test_greenlets_take_turns_with_one_context(first):
    context = sleepy()
    context.eval("var n = 0; function add() { const old = n; nap(); return n = old + 1 }")
    assert sorted(at_once(*[lambda: context.call("add")] * 20)) == list(range(1, 21))
    assert at_once(
        lambda: context.eval("nap(0.5); 1"), lambda: context.eval("2", time_limit=0.05)
    ) == [1, TimeLimitError]


@patched
@in_new_process
def test_a_wait_lets_other_greenlets_run(first):
    context = Context()
    wait = "new Promise(r => { wake = r; setTimeout(() => {}, 1e5) })"
    assert at_once(
        lambda: context.eval(wait).result(time_limit=60), lambda: context.call("wake", 5)
    ) == [5, None]
    assert at_once(lambda: context.eval(wait).result(), context.interrupt) == [InterruptError, None]


@patched
@in_new_process
def test_an_isolated_context_works(first):
    with IsolatedContext(time_limit=1) as box:
        box.globals["twice"] = lambda n: time.sleep(0.001) or n * 2
        assert at_once(*[lambda n=n: box.call("twice", n) for n in range(4)]) == [0, 2, 4, 6]
        assert at_once(lambda: box.eval("for (;;);")) == [TimeLimitError]


@pytest.mark.parametrize("first", [GEVENT])
@in_new_process
def test_gevents_timeout_passes_through_a_script(first):
    import gevent

    context = sleepy()
    with pytest.raises(gevent.Timeout), gevent.Timeout(0.05):
        context.eval("for (;;) try { nap(1) } catch {}")
    assert context.eval("1 + 1") == 2


@in_new_process
def test_a_plain_greenlet_cannot_wait_for_another():
    import greenlet

    context = Context()
    context.globals["leave"] = greenlet.getcurrent().switch
    holder = greenlet.greenlet(lambda: context.eval("leave(); 1"))
    holder.switch()
    with pytest.raises(RuntimeError, match="another greenlet of this thread"):
        context.eval("2")
    assert (holder.switch(), context.eval("2")) == (1, 2)
