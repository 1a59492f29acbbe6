"""A time limit ends a wait for another thread's turn, also in a child forked meanwhile."""

import os
import signal
import sys
import threading

import shapeling

ctx = shapeling.Context()
inside, release = threading.Event(), threading.Event()
ctx.globals["hold"] = lambda: (inside.set(), release.wait(12))[1]
holder = threading.Thread(target=ctx.eval, args=("hold()",), daemon=True)
holder.start()
inside.wait(5)


def limited_call():
    try:
        ctx.eval("1 + 1", time_limit=0.3)
    except Exception:
        pass


wrong = []
if (pid := os.fork()) == 0:
    signal.alarm(4)
    limited_call()
    os._exit(0)
if os.waitpid(pid, 0)[1]:
    wrong.append("in a forked child, a call with a 0.3 s limit had not ended after 4 s")
caller = threading.Thread(target=limited_call, daemon=True)
caller.start()
caller.join(4)
if caller.is_alive():
    wrong.append("behind another thread, a call with a 0.3 s limit had not ended after 4 s")
release.set()
holder.join(3)
caller.join(3)
sys.exit("; ".join(wrong) or 0)
