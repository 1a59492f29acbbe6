"""Values as Node's `util.inspect` and `util.format` show them."""

from shapeling.objects.object import JSObject
from shapeling.objects.values import Value
from shapeling.unicode.utf16 import from_utf16

from .primitives import format_primitive

__stops__ = "anywhere"


__all__ = ["format_primitive", "inspect_value"]


def inspect_value(
    value: Value, depth: float = 2, show_hidden: bool = False, custom: bool = False
) -> str:
    """Python text that shows a value. No getter or proxy trap runs.

    With `custom`, an object's `Symbol.for("nodejs.util.inspect.custom")` method does.
    """
    if not isinstance(value, JSObject):
        return from_utf16(format_primitive(value))
    from .inspector import Inspector  # It imports most of the built-ins.

    return from_utf16(Inspector(depth, show_hidden, custom).format(value))
