"""A Python loop that is left early closes the script's iterator."""

import asyncio
import gc
import threading
from contextlib import aclosing, suppress

import pytest

from shapeling import Context, JSError

SOURCE = """
var closed = 0;
function* numbers() { try { yield 1; yield 2 } finally { closed++ } }
async function* later() { try { yield 1; yield 2 } finally { closed++ } }
var custom = { [Symbol.iterator]: () => ({ next: () => step(), return: () => (closed++, {}) }) };
"""


@pytest.fixture
def context():
    context = Context()
    context.eval(SOURCE)
    return context


@pytest.mark.parametrize("items", [lambda handle: handle, lambda handle: handle.iterate()])
def test_break_and_an_exception_close_it(context, items):
    first, second = context.call("numbers"), context.call("numbers")
    for _ in items(first):
        break
    assert (context.globals["closed"], list(first)) == (1, [])
    with suppress(KeyError):
        for _ in items(second):
            raise KeyError
    assert context.globals["closed"] == 2


@pytest.mark.parametrize("step", ["() => ({ done: true })", "() => { throw 1 }"])
def test_one_that_has_ended_or_thrown_is_not_closed(context, step):
    context.eval(f"var step = {step}")
    with suppress(JSError):
        list(context.globals["custom"].iterate())
    assert context.globals["closed"] == 0


def test_the_collector_closes_one_that_was_left_in_a_cycle(context):
    cycle = [iter(context.call("numbers"))]
    cycle += [next(cycle[0]), cycle]
    del cycle
    gc.collect()
    assert context.globals["closed"] == 1


def test_a_loop_in_a_callback_closes_it_at_once(context):
    context.globals["first"] = lambda items: next(iter(items))
    assert context.eval("[first(numbers()), closed]") == [1, 1]


def test_a_loop_that_another_thread_drops_is_closed_with_the_next_jobs(context):
    context.globals["step"] = lambda: {"value": 1}
    held = [context.globals["custom"].iterate()]
    thread = threading.Thread(target=held.clear)
    thread.start()
    thread.join()
    assert [context.eval("closed"), context.eval("closed")] == [0, 1]


@pytest.mark.parametrize("name", ["numbers", "later"])
def test_leaving_async_for_closes_it(context, name):
    async def main():
        async for _ in context.call(name):
            break
        assert context.globals["closed"] == 1
        assert [number async for number in context.call(name)] == [1, 2]

    asyncio.run(main())


def test_aclose_waits_for_the_clean_up(context):
    slow = context.eval(
        "(async function* () {"
        " try { yield 1 } finally { await new Promise(r => setTimeout(r, 5)); closed++ } })()"
    )

    async def main():
        async with aclosing(aiter(slow)) as items:
            assert await anext(items) == 1
        return context.globals["closed"]

    assert asyncio.run(main()) == 1
