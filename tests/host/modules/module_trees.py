"""Folders of modules, each written as one text: `=== path` or `=== link -> target`, then the file.

`python tests/host/modules/module_trees.py` records what Node prints for each, in its .out.
"""

import re
import subprocess
import tempfile
from pathlib import Path

TREES = sorted(Path(__file__).with_name("trees").glob("*.txt"))


def unpack(tree, folder):
    """Returns the first file, which is the main module."""
    _, *parts = re.split(r"^=== (.*)\n", tree.read_text(encoding="utf-8"), flags=re.MULTILINE)
    for heading, text in zip(parts[::2], parts[1::2], strict=True):
        name, _, target = heading.partition(" -> ")
        path = folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        if target:
            path.symlink_to(target)
        else:
            path.write_text(text.removesuffix("\n").replace("<BOM>", "\ufeff"), encoding="utf-8")
    return folder / parts[0]


def portable(output, folder):
    """Without the folder, or the line breaks that depend on the length of its path."""
    return re.sub(r"(?<=[,\[{])\n +|\n *(?=[\]}])", " ", output.replace(str(folder), "/root"))


if __name__ == "__main__":
    for tree in TREES:
        with tempfile.TemporaryDirectory() as name:
            folder = Path(name).resolve()
            command = ["node", "--no-warnings", unpack(tree, folder)]
            output = subprocess.check_output(command, encoding="utf-8")
            tree.with_suffix(".out").write_text(portable(output, folder), encoding="utf-8")
