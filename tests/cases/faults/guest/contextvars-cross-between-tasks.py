"""A callback that a script reaches after a timer has its own task's context variables."""

import asyncio
import contextvars
import sys

import shapeling

user = contextvars.ContextVar("user", default=None)
ctx = shapeling.Context()
ctx.globals["currentUser"] = lambda: user.get()
ctx.eval(
    "async function handle(ms) { await new Promise(r => setTimeout(r, ms)); return currentUser() }"
)


async def request(name, ms):
    user.set(name)
    return name, await ctx.call("handle", ms)


async def main():
    return await asyncio.gather(*(request(f"user{n}", 60 - 10 * n) for n in range(6)))


crossed = [(own, seen) for own, seen in asyncio.run(main()) if seen != own]
sys.exit(f"(task, what its callback saw): {crossed}" if crossed else 0)
