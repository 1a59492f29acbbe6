"""Rids a `.wast` file of types such as `(ref $t)`.

Shapeling has none. Without their proposal wast2json does not always refuse them, but may write
another type, and so make an invalid module valid.
"""

from __future__ import annotations

import re
from typing import Final

from .forms import drop_form, first_form

# Each tests an old instruction with one large module, which would be lost for a few such types.
_WORTH_WIDENING: Final = frozenset({"br_table.wast", "ref_is_null.wast", "select.wast"})
_FUNCTION_REFERENCE: Final = re.compile(rb"\(ref (null )?(func|\$t)\)")
_OUTSIDE_COMMENT: Final = re.compile(rb"^((?!;;).)*\(ref ", re.MULTILINE)


def without_typed_references(path: str, source: bytes) -> bytes:
    if b"(ref " not in source:
        return source
    if path in _WORTH_WIDENING:
        source = _widen_first_module(source)
    while found := _OUTSIDE_COMMENT.search(source):
        source = drop_form(source, source.count(b"\n", 0, found.end()) + 1)
    return source


def _widen_first_module(source: bytes) -> bytes:
    """With funcref for each of its subtypes, which changes nothing at run time."""
    module = first_form(source)
    widened = _FUNCTION_REFERENCE.sub(b"funcref", module)
    return source.replace(module, widened.replace(b"(ref.null $t)", b"(ref.null func)"), 1)
