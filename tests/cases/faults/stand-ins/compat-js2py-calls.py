"""
Js2Py takes enable_require, has `window`, pads a callback's arguments, and gives them to_python().
"""

from shapeling.compat import js2py

CALLS = {
    "enable_require": lambda: js2py.EvalJs(enable_require=False).eval("1"),
    "window": lambda: js2py.eval_js("window.a = 1; a"),
    "fewer arguments": lambda: js2py.EvalJs({"f": lambda a: 1}).eval("f()"),
    "to_python": lambda: js2py.EvalJs({"f": lambda a: a.to_python()}).eval("f(1)"),
}
failed = {}
for name, call in CALLS.items():
    try:
        assert call() == 1
    except Exception as error:
        failed[name] = error
assert not failed, failed
