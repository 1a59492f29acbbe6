"""
When a script throws and on_unhandled re-raises the error it was given, the script's own error
is still raised, chained or grouped.
"""

import sys
import traceback

import shapeling


def strict(error):
    raise error


ctx = shapeling.Context(on_unhandled=strict)
try:
    ctx.eval("Promise.reject(new Error('side issue')); throw new TypeError('main' + ' failure')")
except Exception as error:
    shown = "".join(traceback.format_exception(error))
    sys.exit(0 if "main failure" in shown else f"the traceback has only {error!r}")
sys.exit("nothing was raised")
