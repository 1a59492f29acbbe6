"""An import of a Node module that is absent should name the file that asked for it."""

import tempfile
from pathlib import Path

import shapeling

with tempfile.TemporaryDirectory() as root:
    Path(root, "main.mjs").write_text("import './culprit.mjs'")
    Path(root, "culprit.mjs").write_text("import 'node:no_such_module'")
    try:
        shapeling.Context(module_root=root).import_module("./main.mjs")
    except shapeling.JSError as error:
        assert "culprit.mjs" in str(error), error
    else:
        raise AssertionError("loaded")
