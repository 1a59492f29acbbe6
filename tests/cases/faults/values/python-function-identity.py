"""
One Python function is one JavaScript function each time it crosses, so a listener can be
removed again.
"""

import sys

import shapeling

ctx = shapeling.Context()
ctx.eval("""
var listeners = new Set();
function on(f) { listeners.add(f) }
function off(f) { listeners.delete(f) }
function emit(value) { for (const f of listeners) f(value) }
""")
heard = []


def listener(value):
    heard.append(value)


ctx.call("on", listener)
ctx.call("on", listener)
ctx.call("emit", "first")
ctx.call("off", listener)
ctx.call("emit", "second")
sys.exit(0 if heard == ["first"] else f"the listener heard {heard}")
