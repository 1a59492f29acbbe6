"""With threading patched by gevent, a call under a memory limit runs."""

from gevent import monkey

monkey.patch_all()
import faulthandler

import shapeling

faulthandler.dump_traceback_later(10, exit=True)
assert shapeling.eval("1 + 1", memory_limit=2**27) == 2
