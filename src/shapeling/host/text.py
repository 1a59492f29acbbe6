"""Strings as the web's interfaces take them."""

from shapeling.objects.values import Value
from shapeling.runtime.operations.conversions import to_string

__stops__ = "anywhere"


def to_scalar_values(value: Value) -> str:
    """Python text, with U+FFFD for a lone surrogate. https://webidl.spec.whatwg.org/#js-USVString"""
    units = to_string(value)
    if units.isascii():
        return units
    return units.encode("utf-16-le", "surrogatepass").decode("utf-16-le", "replace")
