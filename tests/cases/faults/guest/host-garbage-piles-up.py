"""While one thread's script waits in a callback, the host's own garbage is collected."""

import resource
import sys
import threading

import shapeling

inside, go_on = threading.Event(), threading.Event()
ctx = shapeling.Context()
ctx.globals["query"] = lambda: (inside.set(), go_on.wait())
thread = threading.Thread(target=ctx.eval, args=["query()"])
thread.start()
inside.wait()


class Request:
    def __init__(self):
        self.request, self.body = self, b"x" * 100_000


for _ in range(10000):
    Request()
go_on.set()
thread.join()
peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024
sys.exit(0 if peak < 300 else f"peak of {peak} MB")
