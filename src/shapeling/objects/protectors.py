"""Protectors: flags that say a realm's built-ins are untouched, so that shortcuts are safe.

Each intrinsic declares which of its keys a protector depends on. Once false, always false.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from . import symbols
from .values import Name

if TYPE_CHECKING:
    from .object import JSObject

__stops__ = "anywhere"

# The keys that end a protector when they are added even to an instance.
GUARDED_KEYS: Final = frozenset(
    ("constructor", "valueOf", symbols.iterator, symbols.to_primitive, symbols.is_concat_spreadable)
)


class Protectors:
    __slots__ = (
        "array_iterator",
        "array_species",
        "concat_spreadable",
        "map_iterator",
        "no_elements",
        "promise_species",
        "promise_then",
        "regexp",
        "set_iterator",
        "string_iterator",
        "string_wrapper_to_primitive",
        "typed_array_species",
    )

    def __init__(self) -> None:
        # Array.prototype, Object.prototype and String.prototype have no elements.
        self.no_elements = True
        # `Symbol.iterator` is the original, and so is the iterator's `next`; it has no `return`.
        self.array_iterator = True
        self.map_iterator = True
        self.set_iterator = True
        self.string_iterator = True
        # The prototype's `constructor` and the constructor's `Symbol.species` are the originals.
        self.array_species = True
        self.promise_species = True
        self.typed_array_species = True
        self.promise_then = True
        # No object has `Symbol.isConcatSpreadable`.
        self.concat_spreadable = True
        # RegExp.prototype's `exec`, flags and symbol methods, and its species, are the originals.
        self.regexp = True
        # Every String wrapper inherits the original `valueOf`, and no `Symbol.toPrimitive`.
        self.string_wrapper_to_primitive = True

    def note_own_key(self, instance_type: type[JSObject], key: Name) -> None:
        """An object of this type is getting one of the `GUARDED_KEYS`."""
        if key is symbols.is_concat_spreadable:
            self.concat_spreadable = False
        elif key in instance_type.protected_keys:
            self.invalidate(instance_type.protected_keys[key])

    def invalidate(self, name: str) -> None:
        setattr(self, name, False)
