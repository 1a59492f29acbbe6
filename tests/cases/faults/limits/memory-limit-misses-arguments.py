"""A script that keeps its arguments, over many short calls, is stopped near its memory limit."""

import sys

import shapeling

ctx = shapeling.Context(memory_limit=16 << 20)
ctx.eval("var seen = []; function remember(page) { seen.push(page) }")
for call in range(400):
    try:
        ctx.call("remember", bytes([call % 256]) * (1 << 20))
    except shapeling.MemoryLimitError:
        break
held = call + 1
sys.exit(0 if held <= 64 else f"the script held {held} MB under a 16 MB limit")
