"""With threading patched by gevent, a time limit stops an endless loop."""

from gevent import monkey

monkey.patch_all()
import faulthandler
import sys

import shapeling

faulthandler.dump_traceback_later(10, exit=True)
try:
    shapeling.eval("for (;;);", time_limit=0.3)
except shapeling.TimeLimitError:
    sys.exit(0)
sys.exit("the loop ended")
