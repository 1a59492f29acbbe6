"""Where `require` looks. A module's id is its path from a registered folder."""

from __future__ import annotations

import json
import os
import posixpath
from collections.abc import Iterator
from pathlib import Path
from typing import Final

__stops__ = "in calls"

_EXTENSIONS: Final = (".js", ".cjs", ".mjs", ".json")


class JSModuleLoader:
    """It starts with no folder, not even the working one: dukpy is often given strangers' code."""

    def __init__(self) -> None:
        self._folders: list[Path] = []

    def register_path(self, path: str | os.PathLike[str]) -> None:
        """Let scripts load the modules and JSON files under a folder. The latest comes first."""
        self._folders.insert(0, Path(path).resolve())

    def lookup(self, module_name: str) -> tuple[str, str] | tuple[None, None]:
        """The module's id and its file."""
        for folder in self._folders:
            for name in _candidates(folder, module_name):
                if file := _file_in(folder, name):
                    return posixpath.normpath(name), str(file)
        return None, None

    def _text_of(self, name: str) -> str:
        spelling = name.removeprefix("node:")
        module_id, file = self.lookup(spelling)
        if file is None:
            raise ImportError(f"cannot find module: {spelling} in a folder of loader.register_path")
        if module_id != name:  # It runs once, under the id that its own relative names start from.
            return f"module.exports = require({json.dumps(module_id)})"
        return Path(file).read_text(encoding="utf-8-sig")


def _candidates(folder: Path, name: str) -> Iterator[str]:
    yield from (name, f"{name}.js")
    if manifest := _file_in(folder, posixpath.join(name, "package.json")):
        try:
            fields = json.loads(manifest.read_bytes())
        except ValueError as error:
            raise ImportError(f"invalid package.json of {name}: {error}") from None
        match fields:
            case {"main": str(main)}:
                start = posixpath.join(name, main)
                yield from (start, f"{start}.js", posixpath.join(start, "index.js"))
    yield posixpath.join(name, "index.js")


def _file_in(folder: Path, name: str) -> Path | None:
    """None also for what is no module, and for a path or a link that leads out of the folder."""
    if not name.endswith(_EXTENSIONS) or name.startswith(("/", "\\")) or "\0" in name:
        return None
    file = Path(os.path.realpath(folder / name))
    return file if file.is_relative_to(folder) and os.path.isfile(file) else None
