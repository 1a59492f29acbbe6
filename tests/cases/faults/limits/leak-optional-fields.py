"""A context that is passed records with optional fields, and keeps none, levels off in memory."""

import gc
import random
import resource
import sys

import shapeling

random.seed(1)
fields = [f"field{i}" for i in range(40)]
ctx = shapeling.Context()
ctx.eval(
    "function total(record) { var sum = 0; for (var k in record) sum += record[k]; return sum }"
)


def peak_after(calls):
    for _ in range(calls):
        ctx.call("total", {name: 1 for name in fields if random.random() < 0.4})
    gc.collect()
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024


warm, later = peak_after(4000), peak_after(8000)
sys.exit(0 if later - warm < 40 else f"{warm} MB after 4,000 calls, {later} MB after 12,000")
