"""After a stop in shift() or unshift(), an array's length agrees with its elements."""

import sys

import shapeling

bad = []
for _ in range(200):
    ctx = shapeling.Context()
    ctx.eval("var queue = ['a', 'b', 'c']")
    try:
        ctx.eval("for (;;) { queue.unshift('x'); queue.shift() }", time_limit=0.003)
    except shapeling.TimeLimitError:
        pass
    seen = ctx.eval(
        "[queue.length, Object.keys(queue).length, queue.join(), JSON.stringify(queue)]"
    ).to_python()
    if seen[0] != seen[1]:
        bad.append(seen)
sys.exit(f"{len(bad)} of 200 stops left length, keys, join, JSON like {bad[0]}" if bad else 0)
