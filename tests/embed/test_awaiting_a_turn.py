"""An `await` leaves the event loop free while another thread has the context."""

import asyncio
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import pytest

from shapeling import Context, TimeLimitError

PATIENCE = 60


@pytest.fixture
def context():
    return Context()


@contextmanager
def held_by_a_thread(context):
    """Gives what lets it go. That needs the loop, so a wait that blocks the loop never ends."""
    entered, released = threading.Event(), threading.Event()
    hold = context.eval("f => f()")
    with ThreadPoolExecutor(1) as pool:
        held = pool.submit(hold, lambda: (entered.set(), released.wait(PATIENCE))[1])
        entered.wait()
        try:
            yield released.set
        finally:
            released.set()
        assert held.result(), "the loop was blocked"


async def collect(iterable):
    return [item async for item in iterable]


@pytest.mark.parametrize(
    ("source", "wait", "expected"),
    [
        ("Promise.resolve(1)", lambda _, promise: promise, 1),
        ("new Promise(r => setTimeout(r, 1, 2))", lambda _, promise: promise, 2),
        ("(async function* () { yield 3 })()", lambda _, items: collect(items), [3]),
        ("setTimeout(() => {})", lambda context, _: context.idle(), None),
    ],
)
def test_the_loop_turns_meanwhile(context, source, wait, expected):
    async def main():
        handle = context.eval(source)
        with held_by_a_thread(context) as release:
            asyncio.get_running_loop().call_later(0.02, release)
            return await wait(context, handle)

    assert asyncio.run(main()) == expected


def test_a_wait_for_a_turn_can_end_early(context):
    async def main():
        promise = context.eval("Promise.resolve(1)")
        with held_by_a_thread(context):
            with pytest.raises(TimeLimitError):
                await promise.result_async(time_limit=0.01)
            with pytest.raises(TimeoutError):
                await asyncio.wait_for(promise, 0.01)
        return await promise

    assert asyncio.run(main()) == 1


@pytest.mark.parametrize("from_a_thread", [False, True])
def test_a_task_whose_loop_is_blocked_keeps_nobody_waiting(context, from_a_thread):
    def call():
        return context.eval("2", time_limit=PATIENCE)

    async def main():
        task = asyncio.ensure_future(context.eval("Promise.resolve(1)"))
        with held_by_a_thread(context):
            await asyncio.sleep(0.01)
        with ThreadPoolExecutor(1) as pool:
            blocking = pool.submit(call).result() if from_a_thread else call()
        return blocking, await task

    assert asyncio.run(main()) == (2, 1)


def test_tasks_get_their_turns_among_busy_threads(context):
    context.eval(
        "var inside = 0; function work() { inside++; pause(); if (--inside) throw 'two at once' }"
        "var later = n => new Promise(r => setTimeout(r)).then(work).then(() => n)"
    )
    done = threading.Event()
    context.globals["pause"] = lambda: done.wait(0.001)
    promises = [context.call("later", number) for number in range(20)]

    def keep_busy():
        while not done.is_set():
            context.call("work")

    async def main():
        return await asyncio.wait_for(asyncio.gather(*promises), PATIENCE)

    with ThreadPoolExecutor(3) as pool:
        busy = [pool.submit(keep_busy) for _ in range(3)]
        try:
            assert asyncio.run(main()) == list(range(20))
        finally:
            done.set()
        assert [each.exception() for each in busy] == [None] * 3
