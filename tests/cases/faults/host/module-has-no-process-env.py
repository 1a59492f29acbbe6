"""A package that reads process.env.NODE_ENV, as React's entry does, loads from Python."""

import tempfile
from pathlib import Path

import shapeling

with tempfile.TemporaryDirectory() as root:
    Path(root, "entry.cjs").write_text("exports.dev = process.env.NODE_ENV !== 'production'")
    shapeling.Context(module_root=root).require("./entry.cjs")
