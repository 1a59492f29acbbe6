"""With no HOME and no passwd entry, a long script runs, and no folder named ~ is made."""

import os
import pwd
import tempfile


def unknown_user(uid):
    raise KeyError(uid)


pwd.getpwuid = unknown_user
for name in ("HOME", "XDG_CACHE_HOME", "SHAPELING_CACHE_DIR", "SHAPELING_NO_DISK_CACHE"):
    os.environ.pop(name, None)
import shapeling

with tempfile.TemporaryDirectory() as folder:
    os.chdir(folder)
    assert shapeling.eval("1;" + " " * 5000) == 1
    assert os.listdir() == []
