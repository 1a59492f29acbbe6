"""The text that tells why a script stopped."""

from __future__ import annotations

from shapeling.embed.console import show_thrown
from shapeling.embed.errors import JSError
from shapeling.embed.faults import describe_fault
from shapeling.embed.handles import Handle
from shapeling.objects.values import Value
from shapeling.runtime.errors.error_objects import JSErrorObject
from shapeling.runtime.functions.closures import SharedFunctionInfo
from shapeling.syntax.source import ParseError
from shapeling.unicode.utf16 import to_utf16

__stops__ = "in calls"


def describe_syntax_error(error: ParseError) -> str:
    return f"{error.excerpt()}\n\nSyntaxError: {error.message}"


def describe_uncaught(value: Value, label: str = "Uncaught") -> str:
    if (early := getattr(value, "parse_error", None)) is not None:  # A module did not parse.
        return describe_syntax_error(early)
    return f"{_origin(value)}{label} {show_thrown(value)}"


def describe_unhandled(error: JSError) -> str:
    """A rejection that nothing handled, or a throw out of a timer or a microtask."""
    if error.promise is not None:
        return describe_uncaught(error.promise._target.result, "Uncaught (in promise)")
    if isinstance(error.value, Handle):
        return describe_uncaught(error.value._target)
    if isinstance(error.value, str):
        return describe_uncaught(to_utf16(error.value))
    return f"Uncaught {error.message}"


def describe_bug(error: BaseException) -> str:
    fault = error.message if isinstance(error, JSError) else describe_fault(error)
    return (
        f"internal error: {fault}\n"
        "This is a bug in Shapeling. Set PYTHONDEVMODE=1 to see where it comes from."
    )


def _origin(value: Value) -> str:
    """The line of source that made an error."""
    for site in value.call_sites if isinstance(value, JSErrorObject) else ():
        if site.shared is not None and not site.shared.is_library:
            return f"{_excerpt(site.shared, site.position())}\n\n"
    return ""


def _excerpt(shared: SharedFunctionInfo, offset: int) -> str:
    script, maps = shared.script, shared.realm.source_maps
    if maps and (place := maps.original(script, offset)):
        source = maps.original_source(script, offset)
        start = None if source is None else source.offset_of(place.line, place.column)
        return (
            "{}:{}:{}".format(*place) if source is None or start is None else source.excerpt(start)
        )
    return script.source.excerpt(offset)
