"""N asyncio tasks each await a promise of one context, which awaits a Python coroutine."""

import asyncio

import shapeling

N = 400


async def query(x):
    await asyncio.sleep(0.001 * (x % 10))
    return x


async def main():
    context = shapeling.Context()
    context.globals["query"] = query
    context.eval("async function handle(x) { return await query(x) }")

    async def request(x):
        return await context.call("handle", x)

    assert await asyncio.gather(*map(request, range(N))) == list(range(N))


asyncio.run(main())
