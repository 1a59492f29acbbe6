"""Which files may be loaded as modules."""

from __future__ import annotations

import os
import re
from contextlib import suppress
from typing import Final

from shapeling.runtime.functions.closures import Compiler
from shapeling.syntax.source import ParseError, Source
from shapeling.unicode.utf16 import from_utf16

from .files import ModuleError
from .finder import ResolvedModule

__stops__ = "anywhere"

MODULE_EXTENSIONS: Final = (".js", ".cjs", ".mjs", ".json")
_TYPESCRIPT: Final = (".ts", ".mts", ".cts", ".tsx")


def is_plainly_a_module(compiler: Compiler, source: Source) -> bool:
    """To parse is not enough, since `TOKEN=abc` does."""
    if re.search(r"\b(?:exports?|import|require)\b", source.text):
        for goal in ("commonjs", "module"):
            with suppress(ParseError):
                return bool(compiler.parse(source, goal))
    return False


def refuse_typescript(found: ResolvedModule) -> None:
    extension = os.path.splitext(found.path or "")[1]
    if extension in _TYPESCRIPT and found.replacement is None:
        message = (
            f'Unknown file extension "{extension}" for {found.path}. Shapeling does not run '
            "TypeScript: compile it to JavaScript first, with tsc or esbuild, and load the result"
        )
        raise ModuleError("ERR_UNKNOWN_FILE_EXTENSION", message, "TypeError")


def check_import(found: ResolvedModule, kind: str | None) -> None:
    """`kind` is the import's `type` attribute."""
    refuse_typescript(found)
    extension = os.path.splitext(found.path or "")[1]
    if found.format is None and extension not in ("", ".js"):
        code = "ERR_UNKNOWN_FILE_EXTENSION"
        message = f'Unknown file extension "{extension}" for {found.path}'
    elif kind not in (None, "json"):
        code = "ERR_IMPORT_ASSERTION_TYPE_UNSUPPORTED"
        message = f'Import attribute type "{from_utf16(kind or "")}" is unsupported'
    elif kind is None and found.format == "json":
        code = "ERR_IMPORT_ASSERTION_TYPE_MISSING"
        message = f'Module "{found.url}" needs an import attribute of type "json"'
    elif kind == "json" and found.format != "json":
        code = "ERR_IMPORT_ASSERTION_TYPE_FAILED"
        message = f'Module "{found.url}" is not of type "json"'
    else:
        return
    raise ModuleError(code, message, "TypeError")
