"""With threading patched by gevent, a call in a greenlet returns."""

from gevent import monkey

monkey.patch_all()
import faulthandler

import gevent

import shapeling

faulthandler.dump_traceback_later(10, exit=True)
assert gevent.spawn(shapeling.eval, "1 + 1").get() == 2
