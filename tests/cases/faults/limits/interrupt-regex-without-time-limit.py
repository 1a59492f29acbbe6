"""interrupt() stops a backtracking regular expression in a context that has no limit."""

import subprocess
import sys

CHILD = """
import threading, shapeling
ctx = shapeling.Context()
ctx.globals["started"] = threading.Timer(0.5, ctx.interrupt).start
try:
    ctx.eval("started(); /^([a-z]+ ?)*$/.test('word'.repeat(12) + '!')")
except shapeling.InterruptError:
    raise SystemExit(0)
raise SystemExit("the match ended")
"""
try:
    sys.exit(subprocess.run([sys.executable, "-c", CHILD], timeout=60).returncode)
except subprocess.TimeoutExpired:
    sys.exit("the match was still running a minute later")
