"""A coroutine that uses asyncio.to_thread ends in a child, though one ran before the fork."""

import asyncio
import os
import signal
import sys
import time

import shapeling


async def double(n):
    return await asyncio.to_thread(lambda: n * 2)


ctx = shapeling.Context()
ctx.globals["double"] = double
assert ctx.eval("double(1)").result() == 2
time.sleep(0.2)  # The worker thread is idle by now.
if (pid := os.fork()) == 0:
    signal.alarm(5)
    try:
        os._exit(0 if ctx.eval("double(21)").result() == 42 else 1)
    except BaseException as error:
        print(repr(error), file=sys.stderr, flush=True)
        os._exit(1)
status = os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1])
sys.exit("the child was still waiting after 5 s" if status == -signal.SIGALRM else status)
