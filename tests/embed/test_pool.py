import asyncio
import os
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial

import pytest

from shapeling import Context, IsolatedContext, JSError, LimitError, Pool
from tests.processes import in_new_process

PATIENCE = 60


@pytest.fixture
def made():
    return []


@pytest.fixture
def make(made):
    def make(kind=Context):
        made.append(context := kind(node=True))
        return context

    return make


def test_contexts_are_made_when_needed_and_used_again(make, made):
    pool = Pool(make, size=3)
    assert made == []
    with pool.take() as first, pool.take() as second:
        assert first is not second
    with suppress(JSError), pool.take() as again:
        again.eval("throw 'an ordinary error'")
    with pool.take() as again:
        assert again in made
    assert len(made) == 2


def test_each_has_one_user_at_a_time(make, made):
    def use(number):
        with pool.take(PATIENCE) as context:
            context.globals["user"] = number
            time.sleep(0.001)
            return context.eval("user")

    pool = Pool(make, size=3)
    with ThreadPoolExecutor(12) as threads:
        assert list(threads.map(use, range(100))) == list(range(100))
    assert len(made) <= 3


@pytest.mark.parametrize("timeout", [0, 0.01])
def test_a_wait_can_time_out(timeout):
    pool = Pool(Context, size=1)
    with pool.take(), pytest.raises(TimeoutError, match="none of the pool's 1"), pool.take(timeout):
        pass
    with pool.take(timeout) as context:
        assert context.eval("1") == 1


SPOILERS = {
    "time": lambda context: context.eval("for (;;);", time_limit=0.01),
    "memory": lambda context: context.eval("'x'.repeat(2 ** 26)", memory_limit=2**24),
    "wait": lambda context: (
        context.eval("setTimeout(() => {}, 1e6); 0"),
        context.run_until_idle(time_limit=0.01),
    ),
    "exit": lambda context: context.eval("process.exit()"),
    "close": lambda context: context.close(),
}


@pytest.mark.parametrize("kind", [Context, IsolatedContext])
def test_a_stopped_context_is_replaced_even_if_its_error_was_caught(make, made, kind):
    with Pool(partial(make, kind), size=1) as pool:
        for spoil in SPOILERS.values():
            with pool.take(0) as context, suppress(LimitError, JSError):
                assert context.eval("var uses = (uses ?? 0) + 1; uses") == 1
                spoil(context)
            assert context.closed
    assert len(made) == len(SPOILERS)


@pytest.mark.parametrize(("bad", "error"), [(lambda: 1 / 0, ZeroDivisionError), (dict, TypeError)])
def test_a_failure_to_make_one_costs_no_place(bad, error):
    makers = [Context, bad, bad]
    pool = Pool(lambda: makers.pop()(), size=1)

    async def take():
        async with pool.take(0) as context:
            return context.eval("1")

    with pytest.raises(error), pool.take(0):
        pass
    with pytest.raises(error):
        asyncio.run(take())
    assert asyncio.run(take()) == 1


def test_closing_ends_waits_and_closes_contexts_as_they_come_back():
    pool = Pool(Context, size=1)
    with ThreadPoolExecutor(1) as threads, pool.take() as context:
        waiting = threads.submit(pool.take(PATIENCE).__enter__)
        pool.close()
        with pytest.raises(ValueError, match="the pool is closed"):
            waiting.result()
        assert context.eval("1") == 1
    assert context.closed


@pytest.mark.parametrize(
    ("use", "error"),
    [
        (lambda: Pool(Context()), TypeError),
        (lambda: Pool(Context, size=0), ValueError),
        (lambda: Pool(Context, size=1.5), TypeError),
        (lambda: Pool(Context).take(-1), ValueError),
    ],
)
def test_bad_arguments(use, error):
    with pytest.raises(error):
        use()


def test_tasks_are_served_in_order_and_the_loop_turns_meanwhile():
    has_turned, order = threading.Event(), []
    pool = Pool(lambda: has_turned.wait(PATIENCE) and Context(), size=1)

    async def use(number):
        async with pool.take(PATIENCE) as context:
            order.append(await context.eval(f"new Promise(r => setTimeout(r, 1, {number}))"))

    async def main():
        asyncio.get_running_loop().call_later(0.01, has_turned.set)
        await asyncio.gather(*map(use, range(10)))

    asyncio.run(main())
    assert order == list(range(10))


def test_a_context_that_a_cancelled_task_was_making_serves_the_next(make, made):
    may_finish = threading.Event()
    pool = Pool(lambda: may_finish.wait(PATIENCE) and make(), size=1)

    async def take():
        async with pool.take(PATIENCE) as context:
            return context

    async def main():
        for _ in range(2):  # The second only waits.
            with pytest.raises(TimeoutError):
                await asyncio.wait_for(take(), 0.05)
        may_finish.set()
        return await take()

    assert [asyncio.run(main())] == made


def test_a_cancelled_tasks_script_is_stopped_and_its_context_replaced(make, made):
    pool, is_running = Pool(make, size=1), threading.Event()

    async def spin():
        async with pool.take() as context:
            context.globals["tell"] = is_running.set
            await asyncio.to_thread(context.eval, "tell(); for (;;);", time_limit=PATIENCE)

    async def main():
        task = asyncio.create_task(spin())
        await asyncio.to_thread(is_running.wait)
        task.cancel()
        await asyncio.wait([task])
        async with pool.take(0) as context:
            return context.eval("typeof tell")

    assert asyncio.run(main()) == "undefined"
    assert [each.closed for each in made] == [True, False]


@pytest.mark.parametrize("kind", ["Context", "IsolatedContext"])
@in_new_process
def test_a_forked_child_has_the_whole_pool(kind):
    pool = Pool(globals()[kind], size=2)
    with ThreadPoolExecutor(1) as threads:
        threads.submit(pool.take().__enter__).result()  # That thread never gives it back.
    with pool.take():
        pass
    if (child := os.fork()) == 0:
        with suppress(BaseException), pool.take(0) as first, pool.take(0) as second:
            os._exit(first.eval("3") + second.eval("4"))
        os._exit(1)
    assert os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]) == 7


@in_new_process
def test_greenlets_wait_for_each_other():
    from gevent import monkey

    monkey.patch_all()
    import gevent

    def use(number):
        with pool.take(PATIENCE) as context:
            return context.eval(f"new Promise(r => setTimeout(r, 1, {number}))").result()

    pool = Pool(Context, size=2)
    greenlets = [gevent.spawn(use, number) for number in range(10)]
    assert [each.get() for each in greenlets] == list(range(10))


def test_a_context_that_was_stopped_while_idle_is_replaced(make, made):
    pool = Pool(make, size=1)
    with pool.take() as context:
        spin = context.eval("() => { for (;;); }")
    with pytest.raises(LimitError):
        spin(time_limit=0.01)
    with pool.take() as context:
        assert made.index(context) == 1
