"""Protectors: flags that say a realm's built-ins are untouched, so that shortcuts are safe.

Each intrinsic declares which of its keys a protector depends on. Once false, always false.
"""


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
        # Neither Array.prototype nor Object.prototype has `Symbol.isConcatSpreadable`.
        self.concat_spreadable = True
        # RegExp.prototype's `exec`, flags and symbol methods, and its species, are the originals.
        self.regexp = True

    def invalidate(self, name: str) -> None:
        setattr(self, name, False)
