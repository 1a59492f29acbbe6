"""The text that heads an error."""

from __future__ import annotations

import re
from typing import Final

from shapeling.objects.object import JSObject
from shapeling.objects.values import ConsString, Key, undefined
from shapeling.runtime.errors.error_objects import JSErrorObject, error_header
from shapeling.runtime.errors.messages import describe
from shapeling.runtime.exotics.arrays import JSArray
from shapeling.runtime.functions.function_objects import Builtin

from .labels import Label, own_constructor, prototypes_of, string_property
from .options import Options

__stops__ = "anywhere"

_FRAME: Final = "\n    at"
_MIN_FRAMES_TO_FOLD: Final = 4


def is_error(holder: JSObject) -> bool:
    """Old-style subclasses of Error make ordinary objects."""
    return isinstance(holder, JSErrorObject) or any(
        isinstance(constructor, Builtin) and constructor.name == "Error"
        for constructor in map(own_constructor, prototypes_of(holder))
    )


def error_keys(error: JSObject, keys: list[Key], heading: str, options: Options) -> list[Key]:
    """Without what the heading has said, and with what caused the error."""

    def is_said(key: Key) -> bool:
        value = options.read(error, key)
        return isinstance(value, str | ConsString) and describe(value) in heading

    if not options.show_hidden:
        keys = [key for key in keys if key != "stack"]
        keys = [key for key in keys if not (key in ("name", "message") and is_said(key))]
    extras = [key for key in ("cause", "errors") if key not in keys and error.find_own(key)]
    if "errors" in extras and not isinstance(options.read(error, "errors"), JSArray):
        extras.remove("errors")
    return [*keys, *extras]


def error_heading(error: JSObject, label: Label, options: Options) -> str:
    stack = _with_class_name(
        string_property(error, "stack", options) or error_header(error), error, label, options
    )
    message = string_property(error, "message", options)
    start = stack.find(_FRAME, stack.index(message) + len(message) if message in stack else 0)
    if start < 0:
        return f"[{stack}]"
    frames = stack[start + 1 :].split("\n")
    cause = options.read(error, "cause")
    if isinstance(cause, JSObject) and is_error(cause):
        frames = _folded(frames, string_property(cause, "stack", options).split("\n"), options)
    if options.colors:
        frames = [_highlighted(frame, options) for frame in frames]
    return "\n".join([stack[:start], *frames])


def _with_class_name(stack: str, error: JSObject, label: Label, options: Options) -> str:
    given_name = getattr(error, "name", None) or options.read(error, "name")  # DOMException
    name = (label.constructor or "Error") if given_name is undefined else describe(given_name)
    if label.constructor is None:
        name = found[0] if (found := re.match(r"\w*Error\b", stack)) else name
    elif given_name is not undefined and not isinstance(given_name, str | ConsString):
        return stack.replace(name, f"{name} [{label.text('Error')}]", 1)
    leads = stack.startswith(name) and stack[len(name) : len(name) + 1] in ":\n"
    if not leads or not (name.endswith("Error") or label.constructor is None):
        return stack
    shown = label.text(name)
    return (shown if name in shown else f"{shown} [{name}]") + stack[len(name) :]


def _folded(frames: list[str], others: list[str], options: Options) -> list[str]:
    """A long run of frames that the cause has too is cut to its first and last."""
    for start, frame in enumerate(frames):
        if frame not in others:
            continue
        pairs = zip(frames[start:], others[others.index(frame) :], strict=False)
        length = [*(one == other for one, other in pairs), False].index(False)
        if length >= _MIN_FRAMES_TO_FOLD:
            note = f"    ... {length - 2} lines matching cause stack trace ..."
            rest = frames[start + length - 1 :]
            return [*frames[: start + 1], options.stylize(note, "undefined"), *rest]
    return frames


def _highlighted(frame: str, options: Options) -> str:
    """The host's own frames are dim, and the names of packages stand out."""
    if re.search(r"(?:at |\()node:\S+:\d+:\d+\)?$", frame):
        return options.stylize(frame, "undefined")
    package = r"(?<=[/\\]node_modules[/\\])(?:@[^/\\]+[/\\])?[^/\\]+"
    return re.sub(package, lambda found: options.stylize(found[0], "module"), frame)
