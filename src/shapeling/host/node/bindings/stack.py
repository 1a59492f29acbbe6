"""The stack, for `util` and `assert`."""

from __future__ import annotations

from typing import Final

from shapeling.objects.function import JSCallable
from shapeling.runtime.errors.stack_traces import capture_sites
from shapeling.unicode.utf16 import from_utf16

from ...bindings import Binding

__stops__ = "anywhere"

binding = Binding()

_REACH: Final = 500  # A minified file is all one line.


@binding.function
def call_sites(count: int, function: JSCallable) -> list[dict[str, object]]:
    """The frames of scripts that led to the running call of `function`, innermost first."""
    return [
        {
            "functionName": from_utf16(site.function_name()),
            "scriptId": str(id(site.shared.script)),
            "scriptName": from_utf16(site.shared.script.source_url or site.shared.script.name),
            "lineNumber": location[1],
            "column": location[2],
            "columnNumber": location[2],
        }
        for site in capture_sites(count, function)
        if site.shared is not None and (location := site.location())
    ]


@binding.function
def calling_line(function: JSCallable) -> list[str] | None:
    """The line of source that has called `function`, cut in two at the call's position."""
    for site in capture_sites(1, function):
        if site.shared is not None:
            text, position = site.shared.script.source.text, site.position()
            end = text.find("\n", position)
            before = text[text.rfind("\n", 0, position) + 1 : position]
            after = text[position : None if end < 0 else end].rstrip("\r")
            return [from_utf16(before[-_REACH:]), from_utf16(after[:_REACH])]
    return None
