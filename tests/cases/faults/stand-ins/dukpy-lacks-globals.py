"""The dukpy stand-in has queueMicrotask, as dukpy 0.6 does."""

import shapeling.compat

shapeling.compat.install("dukpy")
import dukpy

interpreter = dukpy.JSInterpreter()
interpreter.evaljs("var order = []; queueMicrotask(() => order.push('later')); order.push('now')")
assert interpreter.evaljs("order") == ["now", "later"]
