"""
In the Js2Py stand-in a callback's arguments have to_python(), and one that the script leaves out
does not raise.
"""

import shapeling.compat

shapeling.compat.install("js2py")
import js2py

wrong = []
scope = js2py.EvalJs(
    {"shout": lambda text: text.to_python().upper(), "first": lambda value, fallback: value}
)
for source, expected in [("shout('tea')", "TEA"), ("first(4)", 4)]:
    try:
        assert scope.eval(source) == expected
    except Exception as error:
        wrong.append(f"{source}: {error!r}")
raise SystemExit("; ".join(wrong) or 0)
