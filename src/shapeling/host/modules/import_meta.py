"""https://nodejs.org/api/esm.html#importmeta"""

from __future__ import annotations

import os
from typing import TYPE_CHECKING

from shapeling.objects.values import Value, undefined
from shapeling.runtime.functions.function_objects import Builtin
from shapeling.runtime.operations.conversions import to_string
from shapeling.unicode.utf16 import from_utf16, to_utf16

from .files import ModuleError
from .finder import Finder, ResolvedModule
from .specifiers import URL_SCHEME, is_path, path_to_url, split_suffix, url_to_path

if TYPE_CHECKING:
    from .loader import NodeLoader

__stops__ = "anywhere"


def meta_properties(loader: NodeLoader, found: ResolvedModule, is_main: bool) -> dict[str, Value]:
    def resolve(callee: Builtin, this: Value, specifier: Value = undefined, *_: Value) -> Value:
        text = from_utf16(to_string(specifier))
        with loader.throwing():
            return to_utf16(_to_url(loader.finder, text, found))

    properties: dict[str, Value] = {}
    if found.path is not None:
        properties["dirname"] = to_utf16(os.path.dirname(found.path))
        properties["filename"] = to_utf16(found.path)
    properties["main"] = is_main
    properties["resolve"] = loader.realm.create_function(resolve, "resolve", 1)
    properties["url"] = to_utf16(found.url)
    return properties


def _to_url(finder: Finder, specifier: str, referrer: ResolvedModule) -> str:
    """It need not lead to anything that can be loaded."""
    if URL_SCHEME.match(specifier):
        return specifier
    if referrer.path is not None and is_path(specifier):
        head, suffix = split_suffix(specifier)
        return path_to_url(url_to_path(head, finder.folder_of(referrer))) + suffix
    try:
        return finder.for_import(specifier, referrer).url
    except ModuleError as error:
        if error.path is None:
            raise
        return path_to_url(error.path)
