"""Under a trace function, a memory limit that is never reached does not break a script."""

import sys

import shapeling


def trace(frame, event, argument):
    return trace


ctx = shapeling.Context(memory_limit=500 << 20)
ctx.eval(
    """function sum(n) {
      for (var s = 0, i = 0; i < n; i++) s += [i, 1].map(x => x % 3)[0];
      return s;
    }"""
)
sys.settrace(trace)
try:
    results = {ctx.call("sum", 150000) for _ in range(2)}
except shapeling.JSError as error:
    sys.exit(str(error))
finally:
    sys.settrace(None)
sys.exit(0 if results == {150000} else f"wrong sums: {results}")
