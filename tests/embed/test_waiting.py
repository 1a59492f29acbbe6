"""Timers, promises and Python's awaitables, with and without asyncio."""

import asyncio
import gc
import threading
import time
import weakref
from concurrent.futures import Future, ThreadPoolExecutor

import pytest

import shapeling
from shapeling import Context, JSError
from shapeling.embed.event_loop import EventLoop

pytestmark = pytest.mark.filterwarnings("error")

SLEEP = "var log = [], sleep = (ms, value) => new Promise(r => setTimeout(r, ms, value))"


@pytest.fixture
def context():
    with Context() as context:
        context.eval(SLEEP)
        yield context


async def awaited(awaitable):
    return await awaitable


@pytest.fixture(params=["result", "await"])
def wait(request):
    if request.param == "result":
        return lambda promise: promise.result()
    return lambda promise: asyncio.run(awaited(promise))


async def double(n):
    await asyncio.sleep(0.001)
    return n * 2


def test_a_wait_runs_timers_in_order_and_no_further_than_it_must(context, wait):
    context.eval("for (const ms of [36e5, 2, 1]) sleep(ms).then(() => log.push(ms))")
    promise = context.eval("sleep(20, 'done')")
    assert not promise.done()
    assert wait(promise) == "done"
    assert context.eval("log") == [1, 2]


def test_timers_run_only_while_python_waits(context):
    context.eval("setTimeout(() => log.push(1)); var far = setTimeout(() => log.push(2), 36e5)")
    time.sleep(0.005)
    assert context.eval("log") == []
    assert 3500 < context.run_pending() <= 3600
    context.eval("clearTimeout(far); setTimeout(() => log.push(3), 2)")
    context.run_until_idle()
    assert context.eval("log") == [1, 3]
    assert context.run_pending() is None


def test_cancelled_timers_do_not_pile_up(context):
    context.eval(
        "setTimeout(() => {}, 1e6);"
        "for (let i = 0; i < 2000; i++) clearTimeout(setTimeout(() => {}, 2e6))"
    )
    agent = context._open_bridge().realm.agent
    assert len(agent._timers) + len(agent.awaited) < 200


def test_a_promise_that_cannot_settle_is_an_error(context, wait):
    with pytest.raises(RuntimeError, match="nothing is left that could settle it"):
        wait(context.eval("sleep(1).then(() => new Promise(() => {}))"))


def test_await_leaves_the_loop_free(context):
    async def main():
        waiting = asyncio.ensure_future(
            context.eval("new Promise(r => { finish = r; sleep(36e5) })")
        )
        await asyncio.sleep(0.01)
        context.call("finish", "by another task")
        return await waiting

    assert asyncio.run(main()) == "by another task"


def test_many_tasks_can_wait_at_once(context):
    async def main():
        return await asyncio.gather(*(context.call("sleep", 20 - n, n) for n in range(20)))

    assert asyncio.run(main()) == list(range(20))


def test_cancelling_an_await_leaves_the_promise_as_it_was(context):
    async def main():
        promise = context.eval("new Promise(r => { finish = r; sleep(36e5) })")
        with pytest.raises(TimeoutError):
            await asyncio.wait_for(promise, 0.01)
        context.eval("setTimeout(finish, 1, 'later')")
        return await promise

    assert asyncio.run(main()) == "later"


def test_another_thread_can_use_the_context_during_a_wait(context):
    promise = context.eval("new Promise(r => { finish = r; sleep(36e5) })")
    threading.Timer(0.01, context.call, ["finish", 7]).start()
    assert promise.result() == 7


def test_scripts_await_coroutines(context, wait):
    context.globals["double"] = double
    source = "(async () => await double(await sleep(1, 2)) + await double(10))()"
    assert wait(context.eval(source)) == 24


def test_coroutines_run_together_on_the_calling_thread(context, wait):
    barrier = asyncio.Barrier(2)

    async def meet():
        await barrier.wait()
        return str(threading.get_ident())

    context.globals["meet"] = meet
    assert wait(context.eval("Promise.all([meet(), meet()])")) == [str(threading.get_ident())] * 2


def test_a_coroutine_can_await_the_script_in_turn(context, wait):
    async def twice(function):
        return await function(await function(1))

    context.globals.update(twice=twice, double=double)
    assert wait(context.eval("twice(async n => await double(n) + await sleep(1, 1))")) == 7


def test_a_busy_timer_does_not_starve_a_coroutine(context, wait):
    context.globals["double"] = double
    assert wait(context.eval("setInterval(() => { for (let i = 1e5; i--; ); }); double(1)")) == 2


def test_a_coroutines_exception_is_a_rejection_with_a_cause(context, wait):
    async def fail():
        raise KeyError("k")

    context.globals["fail"] = fail
    assert wait(context.eval("fail().catch(e => e.message)")) == "KeyError: 'k'"
    with pytest.raises(JSError) as caught:
        wait(context.eval("(async () => await fail())()"))
    assert type(caught.value.__cause__) is KeyError


def test_a_future_of_another_thread_is_a_promise(context, wait):
    future = Future()
    threading.Timer(0.01, future.set_result, [[1]]).start()
    assert wait(context.call("Promise.resolve", future)) == [1]


def test_a_cancelled_future_is_a_rejection(context):
    async def main():
        context.globals["future"] = future = asyncio.get_running_loop().create_future()
        future.get_loop().call_soon(future.cancel)
        return await context.eval("future.catch(e => e.message)")

    assert asyncio.run(main()) == "CancelledError"


def test_under_asyncio_a_coroutine_starts_at_once_and_close_cancels_it(context):
    events = []

    async def work():
        try:
            events.append("started")
            await asyncio.Event().wait()
        finally:
            events.append("cancelled")

    async def main():
        context.globals["work"] = work
        context.eval("work()")
        await asyncio.sleep(0)
        context.close()
        await asyncio.sleep(0.001)
        return list(events)

    assert asyncio.run(main()) == ["started", "cancelled"]


def test_idle_waits_for_timers_and_coroutines(context):
    context.globals["double"] = double
    context.eval("sleep(1, 4).then(double).then(n => log.push(n))")
    asyncio.run(context.idle())
    assert context.eval("log") == [8]


def test_blocking_the_loop_that_a_coroutine_needs_is_an_error(context):
    async def main():
        context.globals["double"] = double
        assert context.eval("sleep(1, 'timers are fine')").result() == "timers are fine"
        promise = context.eval("double(1)")
        with pytest.raises(RuntimeError, match="blocks the event loop: use await"):
            promise.result()
        return await asyncio.to_thread(promise.result)

    assert asyncio.run(main()) == 2


def test_a_future_of_a_loop_that_has_stopped_is_an_error(context):
    loop = asyncio.new_event_loop()
    promise = context.call("Promise.resolve", loop.create_future())
    with pytest.raises(RuntimeError, match="an event loop that is not running"):
        promise.result()
    loop.close()


def test_threads_can_each_wait_for_coroutines(context):
    context.globals["double"] = double
    with ThreadPoolExecutor(4) as pool:
        results = pool.map(lambda n: context.call("double", n).result(), range(40))
        assert list(results) == list(range(0, 80, 2))


def test_async_iteration(context):
    async def collect(source):
        return [item async for item in context.eval(source)]

    assert asyncio.run(collect("(async function* () { yield 1; yield sleep(1, 2) })()")) == [1, 2]
    assert asyncio.run(collect("[sleep(1, 'a'), 'b']")) == ["a", "b"]
    with pytest.raises(JSError, match="is not async iterable"):
        asyncio.run(collect("({})"))


def test_a_dropped_context_is_freed_whatever_is_pending():
    context, future = Context(), Future()
    context.globals.update(double=double, future=future)
    context.eval("setInterval(() => {}, 1e6); double(1)").result()
    alive = weakref.ref(context._open_bridge())
    del context
    gc.collect()
    assert alive() is None


def test_one_shot_eval_waits_for_timers():
    assert shapeling.eval(f"{SLEEP}; sleep(1, [1])") == [1]


def test_a_task_wakes_few_of_the_many_that_await(context, monkeypatch):
    advances = []
    advance = EventLoop._advance
    monkeypatch.setattr(EventLoop, "_advance", lambda *each: advances.append(0) or advance(*each))

    async def query(x):
        for _ in range(200 - x):
            await asyncio.sleep(0)
        return x

    async def main():
        context.globals["query"] = query
        handle = context.eval("async x => await query(x)")
        return await asyncio.gather(*(handle(x).result_async() for x in range(200)))

    assert asyncio.run(main()) == list(range(200))
    assert len(advances) < 10 * 200


def test_the_others_go_on_when_the_first_to_await_is_cancelled(context):
    async def main():
        later = context.eval("ms => new Promise(resolve => setTimeout(resolve, ms, ms))")
        waits = [asyncio.ensure_future(later(ms).result_async()) for ms in (60_000, 30, 20)]
        await asyncio.sleep(0)
        waits[0].cancel()
        return await asyncio.wait_for(asyncio.gather(*waits[1:]), 30)

    assert asyncio.run(main()) == [30, 20]
    assert not context._bridge.realm.agent.watched_promises


def test_a_later_await_with_less_time_limits_the_tasks(context):
    async def main():
        promise = context.eval("new Promise(() => setTimeout(() => { for (;;); }, 20))")
        waits = promise.result_async(), promise.result_async(time_limit=0.2)
        return await asyncio.gather(*waits, return_exceptions=True)

    assert [type(each) for each in asyncio.run(main())] == [shapeling.TimeLimitError] * 2
