"""What a signal handler raises while a script runs reaches the caller as itself."""

import signal
import sys

import shapeling


class Deadline(Exception):
    pass


def on_alarm(number, frame):
    raise Deadline("the request took too long")


ctx = shapeling.Context()
ctx.eval("function spin(ms) { for (const end = Date.now() + ms; Date.now() < end;); } spin(20)")
signal.signal(signal.SIGALRM, on_alarm)
signal.setitimer(signal.ITIMER_REAL, 0.3)
try:
    ctx.call("spin", 6000)
except Deadline:
    sys.exit(0)
except Exception as error:
    sys.exit(f"got {type(error).__name__}: {error}")
sys.exit("the handler's exception was lost")
