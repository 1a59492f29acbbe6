"""Values as Node's `util.inspect` and `util.format` show them."""

from shapeling.objects.object import JSObject
from shapeling.objects.values import Value
from shapeling.unicode.utf16 import from_utf16

from .options import Options
from .primitives import format_primitive

__stops__ = "anywhere"


__all__ = ["Options", "format_primitive", "inspect_value", "inspect_with"]


def inspect_value(
    value: Value, depth: float = 2, show_hidden: bool = False, custom: bool = False
) -> str:
    """Python text that shows a value. No getter or proxy trap runs.

    With `custom` those that Node runs do, as does `Symbol.for("nodejs.util.inspect.custom")`.
    """
    options = Options()
    options.depth, options.show_hidden = depth, show_hidden
    options.custom_inspect = options.runs_scripts = custom
    return from_utf16(inspect_with(value, options))


def inspect_with(value: Value, options: Options) -> str:
    """`util.inspect`, which gives UTF-16 code units."""
    if not isinstance(value, JSObject):
        return format_primitive(value, options)
    from .inspector import Inspector  # It imports most of the built-ins.

    return Inspector(options).format(value)
