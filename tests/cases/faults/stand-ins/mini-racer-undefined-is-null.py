"""In the py_mini_racer stand-in, a script's null is not JSUndefined."""

import shapeling.compat

shapeling.compat.install("py_mini_racer")
import py_mini_racer

with py_mini_racer.MiniRacer() as racer:
    assert racer.eval("undefined") is py_mini_racer.JSUndefined
    assert racer.eval("null") is not py_mini_racer.JSUndefined, "null is JSUndefined"
