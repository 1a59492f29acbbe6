"""Data in a script that ran once cannot be read on disk after the process ends."""

import os
import pathlib
import subprocess
import sys
import tempfile

CHILD = """
import json, shapeling
user = json.dumps({"token": "made-up-token", "bio": "x" * 5000})
shapeling.eval(f"var user = {user}; user.bio.length")
"""
with tempfile.TemporaryDirectory() as home:
    environment = {k: v for k, v in os.environ.items() if not k.startswith(("SHAPELING", "XDG"))}
    subprocess.run(
        [sys.executable, "-c", CHILD], env={**environment, "HOME": home}, check=True, timeout=20
    )
    kept = [
        path.suffix
        for path in pathlib.Path(home).rglob("*")
        if path.is_file() and b"made-up-token" in path.read_bytes()
    ]
sys.exit(f"the token is in a {kept[0]} file" if kept else 0)
