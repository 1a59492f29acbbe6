"""The kinds of module specifier, and the URLs among them."""

from __future__ import annotations

import os
import posixpath
import re
from typing import Final

from .files import ModuleError

__stops__ = "anywhere"

URL_SCHEME: Final = re.compile(r"[A-Za-z][A-Za-z0-9+.-]+:")  # One letter is a Windows drive.
_RELATIVE: Final = re.compile(r"\.\.?(/|\Z)" if os.sep == "/" else r"\.\.?([/\\]|\Z)")
# One that is normalized, and has nothing to escape.
_PLAIN_PATH: Final = re.compile(r"(?:/[\w@+-][\w@+.-]*)+/?", re.ASCII)


def is_relative(specifier: str) -> bool:
    return _RELATIVE.match(specifier) is not None


def is_path(specifier: str) -> bool:
    return is_relative(specifier) or specifier.startswith("/") or os.path.isabs(specifier)


def join_names(referrer: str, specifier: str) -> str:
    """The name that a relative specifier has beside a module that is no file."""
    origin = re.match(rf"{URL_SCHEME.pattern}(//[^/]*)?", referrer)
    prefix = origin[0] if origin else ""
    folder = posixpath.dirname(referrer[len(prefix) :]) or "/" * ("//" in prefix)
    return prefix + posixpath.normpath(posixpath.join(folder, specifier))


def split_suffix(url: str) -> tuple[str, str]:
    """What comes before the query or fragment, and the rest."""
    head = re.split("[?#]", url, maxsplit=1)[0]
    return head, url[len(head) :]


def unquote(text: str, errors: str = "replace") -> str:
    """`urllib.parse` takes a while to import, and few names have an escape."""
    if "%" not in text:
        return text

    from urllib import parse

    return parse.unquote(text, errors=errors)


def path_to_url(path: str) -> str:
    """A last slash is kept."""
    if os.sep == "/" and _PLAIN_PATH.fullmatch(path):
        return f"file://{path}"

    from pathlib import Path

    url = Path(path).as_uri().removesuffix("/") + "/" * path.endswith(os.sep)
    # `as_uri` escapes more than the URL standard does.
    return re.sub("%(2[146789ABC]|3[ABD]|40)", lambda match: unquote(match[0]), url)


def url_to_path(url: str, folder: str) -> str:
    """The path of a `file:` URL, or of one that is relative to a folder. A last slash is kept."""
    if re.search("%2f|%5c", url, re.IGNORECASE):
        message = f'Invalid module "{url}" must not include encoded "/" or "\\" characters'
        raise ModuleError("ERR_INVALID_MODULE_SPECIFIER", message, "TypeError")
    if url[:5].lower() == "file:":
        url = _local_part(url)
    path = os.path.normpath(os.path.join(folder, unquote(url, errors="surrogateescape")))
    names_folder = url.rpartition("/")[2] in ("", ".", "..")
    return os.path.join(path, "") if names_folder else path


def _local_part(url: str, is_windows: bool = os.name == "nt") -> str:
    """The path in a `file:` URL, with its escapes. On Windows, a host is a share's server."""
    host, path = re.fullmatch(r"(?://([^/]*))?(.*)", split_suffix(url[5:])[0], re.DOTALL).groups()  # type: ignore[union-attr]
    if host in (None, "", "localhost"):
        return path.removeprefix("/") if is_windows else path
    if not is_windows:
        message = 'File URL host must be "localhost" or empty'
        raise ModuleError("ERR_INVALID_FILE_URL_HOST", message, "TypeError")
    return f"//{host}{path}"


def read_data_url(url: str) -> tuple[str, bytes]:
    """The format and the body. https://nodejs.org/api/esm.html#data-imports"""
    import base64
    from urllib.parse import unquote_to_bytes

    header, comma, body = url[5:].partition("#")[0].partition(",")
    media_type, *parameters = [part.strip().lower() for part in header.split(";")]
    try:
        if not comma:
            raise ValueError
        data = unquote_to_bytes(body.encode(errors="replace"))
        if parameters[-1:] == ["base64"]:
            data = base64.b64decode(data + b"==", b"-_")
    except ValueError:
        raise ModuleError("ERR_INVALID_URL", "Invalid URL", "TypeError") from None
    if media_type in ("text/javascript", "application/javascript"):
        return "module", data
    if media_type == "application/json":
        return "json", data
    message = f"Unknown module format: {media_type} for URL {url}"
    raise ModuleError("ERR_UNKNOWN_MODULE_FORMAT", message, "RangeError")
