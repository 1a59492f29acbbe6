"""Date follows /etc/localtime, as the C library does, when /etc/timezone is stale."""

import functools
import os
import pathlib
import tempfile
import time

import tzdata
import tzlocal.unix

import shapeling

zone = pathlib.Path(tzdata.__file__).with_name("zoneinfo") / "Asia" / "Shanghai"
with tempfile.TemporaryDirectory() as root:
    etc = pathlib.Path(root, "etc")
    etc.mkdir()
    (etc / "localtime").write_bytes(zone.read_bytes())
    (etc / "timezone").write_text("Etc/UTC\n")
    # Both the C library and tzlocal are pointed at this stand-in for the system's settings.
    os.environ["TZ"] = str(etc / "localtime")
    time.tzset()
    del os.environ["TZ"]
    tzlocal.unix._get_localzone = functools.partial(tzlocal.unix._get_localzone, root)
    assert shapeling.eval("new Date(0).getHours()") == 8
