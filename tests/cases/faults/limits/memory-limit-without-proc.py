"""With /proc hidden, a 32 MB limit stops a script before it takes 200 MB."""

import os
import resource

resource.setrlimit(resource.RLIMIT_AS, (1 << 30, 1 << 30))  # Protects the machine.
usage = resource.getrusage
exists = os.path.exists
os.path.exists = lambda path: os.fsdecode(path) != "/proc/self/statm" and exists(path)
import shapeling

context = shapeling.Context(memory_limit=32 << 20, time_limit=20)
context.eval("1")
before, outcome = usage(resource.RUSAGE_SELF).ru_maxrss, None
try:
    context.eval("var all = [], row = Array(4000).fill(0); for (;;) all.push(row.slice())")
except Exception as error:
    outcome = type(error).__name__
grown = (usage(resource.RUSAGE_SELF).ru_maxrss - before) >> 10
print(outcome, "after growing by", grown, "MB", flush=True)
os._exit(0 if outcome == "MemoryLimitError" and grown < 200 else 1)
