"""An ES module that a time limit has stopped loads on a second try."""

import shapeling

texts = {"slow.mjs": "if (!globalThis.ready) for (;;); export default 1"}
ctx = shapeling.Context(loader=texts.get, time_limit=0.2)
try:
    ctx.import_module("slow.mjs")
except shapeling.TimeLimitError:
    pass
ctx.time_limit = None
ctx.globals["ready"] = True
assert ctx.import_module("slow.mjs")["default"] == 1
