"""The report as one page that needs nothing else.

Script text reaches it only as JSON, which the page puts into text nodes.
"""

from __future__ import annotations

import json
import re
from base64 import b64encode
from hashlib import sha256
from importlib.resources import files
from string import Template
from typing import Final

from ..analysis import Analysis
from ..endings import Ending
from .data import page_data

__stops__ = "anywhere"

# Each comes after those that it imports. No two may declare one name, for they become one script.
_MODULES: Final = ("dom", "source", "tree", "layout", "findings", "diagnosis", "report", "main")
_LINKAGE: Final = re.compile(r"^import [^;]*;\n|^export ", re.MULTILINE)


def render_page(analysis: Analysis, ending: Ending | None = None) -> str:
    script = "\n".join(_LINKAGE.sub("", _read(f"{name}.js")) for name in _MODULES)
    data = json.dumps(page_data(analysis, ending), separators=(",", ":")).replace("<", "\\u003c")
    return Template(_read("page.html")).substitute(
        style=_read("components.css") + _read("report.css"),
        script=script,
        digest=b64encode(sha256(script.encode()).digest()).decode(),
        data=data,
    )


def _read(name: str) -> str:
    return (files(__package__) / name).read_text(encoding="utf-8")
