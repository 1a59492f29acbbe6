"""A forked child gets its own answer or a clear error, and the parent is none the worse."""

import asyncio
import concurrent.futures
import os
import pickle
import random
import signal
import threading
import warnings

import pytest

import shapeling
from shapeling import Context, IsolatedContext, JSError, MemoryLimitError, TimeLimitError
from tests.processes import in_new_process, run_python


def in_child(work):
    """Its result or its exception."""
    reader, writer = os.pipe()
    if (child := os.fork()) == 0:
        try:
            signal.alarm(60)
            try:
                outcome = work()
            except Exception as error:
                outcome = error
            os.write(writer, pickle.dumps(outcome))
        finally:
            os._exit(0)
    os.close(writer)
    with open(reader, "rb") as pipe:
        answer = pipe.read()
    assert os.waitpid(child, 0)[1] == 0
    return pickle.loads(answer)


@in_new_process
def test_limits_hold_in_a_child():
    context = Context(time_limit=60, memory_limit=16 << 20)
    context.eval("function hoard() { for (const all = []; ; ) all.push({ a: all.length }) }")
    assert type(in_child(lambda: context.eval("for (;;);", time_limit=0.1))) is TimeLimitError
    assert type(in_child(lambda: context.call("hoard"))) is MemoryLimitError
    with pytest.raises(TimeLimitError):
        context.eval("for (;;);", time_limit=0.1)


@in_new_process
def test_a_call_that_forks_keeps_its_limit_on_both_sides():
    parent, context = os.getpid(), Context(time_limit=0.5)
    context.globals["fork"] = os.fork
    with pytest.raises(TimeLimitError):
        context.eval("var child = fork(); for (;;);")
    if os.getpid() != parent:
        os._exit(7)
    assert os.waitstatus_to_exitcode(os.wait()[1]) == 7


@in_new_process
def test_an_idle_engine_leaves_no_thread_to_be_warned_of():
    shapeling.eval("1", time_limit=60)
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        assert in_child(lambda: shapeling.eval("2")) == 2
    assert caught == []


@in_new_process
def test_a_context_that_another_thread_had_is_refused():
    context, inside, release = Context(), threading.Event(), threading.Event()
    context.globals["hold"] = lambda: inside.set() or release.wait()
    holder = threading.Thread(target=context.eval, args=["hold()"])
    holder.start()
    inside.wait()
    assert "when the process was forked" in str(in_child(lambda: context.eval("1")))
    assert in_child(context.close) is None
    assert in_child(lambda: shapeling.eval("1")) == 1
    release.set()
    holder.join()
    assert context.eval("1") == 1


@in_new_process
def test_forks_while_other_threads_make_first_uses():
    uses = "'a'.repeat(2); /\\p{L}/u.test('a'); new Date(0).toISOString(); 1n ** 2n; new URL('a:b')"
    is_done = threading.Event()

    def work():
        while not is_done.is_set():
            padding = " " * random.randrange(4000, 5000)  # Long enough for the disk cache.
            shapeling.eval(f"{uses}; {padding} 1", time_limit=60, memory_limit=1 << 30)

    threads = [threading.Thread(target=work, daemon=True) for _ in range(3)]
    for thread in threads:
        thread.start()
    for _ in range(15):
        assert in_child(lambda: shapeling.eval(uses + "; 5", time_limit=60)) == 5
    is_done.set()
    for thread in threads:
        thread.join()


@in_new_process
def test_a_child_may_use_a_context_that_another_thread_only_waited_on():
    context, is_waiting = Context(), threading.Event()
    context.globals["waiting"] = is_waiting.set
    promise = context.eval("setTimeout(waiting); new Promise(r => setTimeout(wake = r, 1e5))")
    waiter = threading.Thread(target=promise.result)
    waiter.start()
    is_waiting.wait()
    answer = RuntimeError()
    while isinstance(answer, RuntimeError):  # The waiter had its turn at that very moment.
        answer = in_child(lambda: context.eval("new Promise(r => setTimeout(r, 1, 3))").result())
    assert answer == 3
    context.call("wake")
    waiter.join()


@in_new_process
def test_an_awaitable_of_the_parents_is_rejected_in_the_child():
    context, future = Context(), concurrent.futures.Future()
    context.globals["future"] = future
    promise = context.eval("future.then(n => n + 1)")
    error = in_child(promise.result)
    assert type(error) is JSError and "forked before this awaitable ended" in error.message
    future.set_result(1)
    assert promise.result() == 2


@in_new_process
def test_both_sides_go_on_running_coroutines():
    async def twice(n):
        await asyncio.sleep(0.001)
        return await asyncio.to_thread(lambda: n * 2)

    context = Context(time_limit=60)
    context.globals["twice"] = twice
    assert context.call("twice", 1).result() == 2
    assert in_child(lambda: (context.call("twice", 2).result(), context.close())) == (4, None)
    assert context.call("twice", 3).result() == 6


@in_new_process
def test_an_inherited_isolated_context_is_closed_and_a_new_one_works():
    with IsolatedContext() as box:
        box.eval("var n = 1")
        assert "make an IsolatedContext after the fork" in str(in_child(lambda: box.eval("n++")))
        assert in_child(lambda: (box.closed, box.interrupt(), box.close())) == (True, None, None)
        assert in_child(lambda: IsolatedContext().eval("2")) == 2
        assert box.eval("n") == 1


def test_an_isolated_child_ends_with_its_parent_though_a_fork_lives_on():
    program = """
import os, select, shapeling
if os.fork() == 0:
    box = shapeling.IsolatedContext()
    handle = os.pidfd_open(box.pid)
    if os.fork() == 0:
        print("ended" if select.select([handle], [], [], 60)[0] else "alive", flush=True)
    os._exit(0)
"""
    try:
        os.close(os.pidfd_open(os.getpid()))
    except (AttributeError, OSError):
        pytest.skip("needs pidfd_open")
    assert run_python("-W", "ignore", "-c", program) == "ended\n"


@in_new_process
def test_each_child_draws_its_own_numbers():
    source = "() => { for (let i = 0; i < 5e3; i++) random(); return random() }"
    draw = shapeling.Function(source, setup="const { random } = Math")
    draw()
    assert len({draw(), *(in_child(draw) for _ in range(3)), draw()}) == 5


@pytest.mark.parametrize("kind", ["ArrayBuffer", "SharedArrayBuffer"])
@in_new_process
def test_buffers_are_not_shared_with_a_child(kind):
    context = Context()
    context.eval(f"""var views = [new {kind}(1 << 22), new {kind}(8, {{ maxByteLength: 1 << 22 }})]
        .map(buffer => new Int32Array(buffer))""")
    assert in_child(lambda: context.eval("views.map(v => v[0] = 7).join()")) == "7,7"
    assert context.eval("views.map(v => v[0]).join()") == "0,0"
