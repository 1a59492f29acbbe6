"""The formats that `fetch` reads with Python's library."""

from __future__ import annotations

import re
from email.message import Message
from email.parser import HeaderParser
from email.utils import collapse_rfc2231_value

from shapeling.limits.quota import reserve
from shapeling.runtime.errors.exceptions import type_error

from ...bindings import Binding

__stops__ = "anywhere"

_MAX_HEAD_SIZE = 1 << 14  # No limit can stop Python's parser.

binding = Binding()


def _parse_head(text: str) -> Message:
    if len(text) > _MAX_HEAD_SIZE:
        raise type_error("Failed to parse body as FormData: a header is too long.")
    return HeaderParser().parsestr(text)


@binding.function
def split_multipart(body: bytes, content_type: str) -> list[dict[str, object]]:
    """https://www.rfc-editor.org/rfc/rfc7578"""
    boundary = _parse_head(f"Content-Type: {content_type}").get_boundary() or ""
    reserve(2 * len(body))
    _, *parts = (b"\r\n" + body).split(f"\r\n--{boundary}".encode())
    if not boundary or not parts or not parts.pop().startswith(b"--"):
        raise type_error("Failed to parse body as FormData.")
    return [_read_part(part) for part in parts]


def _read_part(part: bytes) -> dict[str, object]:
    head, separator, data = part.partition(b"\r\n\r\n")
    fields = _parse_head(head.decode(errors="replace").lstrip())
    name = fields.get_param("name", header="content-disposition")
    if not separator or name is None:
        raise type_error("Failed to parse body as FormData.")
    return {
        "name": collapse_rfc2231_value(name),
        "filename": fields.get_filename(),
        "type": fields.get("content-type", "text/plain"),
        "data": data,
    }


@binding.function
def percent_decode(text: str) -> bytes:
    reserve(len(text))
    return re.sub(
        rb"%([0-9A-Fa-f]{2})", lambda found: bytes.fromhex(found[1].decode()), text.encode()
    )
