"""A callback has the context variables of the call that its part of the script began in."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from contextvars import ContextVar

import pytest

from shapeling import Context

user = ContextVar("user", default=None)

ROUTES = {
    "timer": "new Promise(resolve => setTimeout(() => resolve(who()), ms))",
    "await": "(await new Promise(resolve => setTimeout(resolve, ms)), who())",
    "shared promise": "(await (shared ??= new Promise(resolve => setTimeout(resolve, ms))), who())",
    "then": "(shared ??= new Promise(resolve => setTimeout(resolve, ms))).then(who)",
    "coroutine": "(await nap(ms), await nap(1))",
    "microtask": "(await nap(ms), new Promise(r => queueMicrotask(() => r(who()))))",
    "generator": "(await (async function* () { await nap(ms); yield who() })().next()).value",
}


def server(route):
    async def nap(ms):
        await asyncio.sleep(ms / 1000)
        return user.get()

    context = Context()
    context.globals.update(who=lambda: user.get(), nap=nap)
    context.eval(f"var shared; async function handle(ms) {{ return {ROUTES[route]} }}")
    return context


@pytest.mark.parametrize("route", ROUTES)
def test_among_tasks(route):
    async def request(n):
        user.set(n)
        return await context.call("handle", 30 - 5 * n)

    async def main():
        return await asyncio.gather(*map(request, range(6)))

    with server(route) as context:
        assert asyncio.run(main()) == list(range(6))


@pytest.mark.parametrize("route", ROUTES)
def test_among_threads(route):
    def request(n):
        user.set(n)
        return context.call("handle", 30 - 5 * n).result()

    with server(route) as context, ThreadPoolExecutor(6) as pool:
        assert list(pool.map(request, range(6))) == list(range(6))


def test_what_a_callback_sets_is_seen_by_its_caller():
    def log_in():
        context = Context()
        context.globals["logIn"] = lambda name: user.set(name) and None
        context.eval("logIn('ada')")
        return user.get()

    with ThreadPoolExecutor(1) as pool:
        assert pool.submit(log_in).result() == "ada"
