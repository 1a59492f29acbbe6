"""N different scripts of 5 KB run, and each adds a file to the code cache."""

import json
import os
import tempfile

import shapeling

N = 200

with tempfile.TemporaryDirectory() as folder:
    os.environ["SHAPELING_CACHE_DIR"] = folder
    os.environ.pop("SHAPELING_NO_DISK_CACHE", None)
    context = shapeling.Context()
    for i in range(N):
        assert context.eval(f"var data = {json.dumps([i] + ['x' * 40] * 110)}; data[0]") == i
    assert os.listdir(folder)
