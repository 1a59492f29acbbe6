"""
After compat.install, `except execjs._exceptions.ProgramError`, the name that PyExecJS's tracebacks
show, catches a script's error.
"""

import shapeling.compat

shapeling.compat.install("execjs")
import execjs

try:
    execjs.compile("function sign() { throw new Error('no key') }").call("sign")
except execjs._exceptions.ProcessExitedWithNonZeroStatus:
    raise
except execjs._exceptions.ProgramError as error:
    assert "no key" in str(error)
else:
    raise SystemExit("nothing was raised")
