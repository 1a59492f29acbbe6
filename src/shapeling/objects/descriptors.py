"""How a map describes one property."""

from __future__ import annotations

from .kinds import Representation
from .layouts import Field
from .properties import READ_ONLY, Accessor, AccessorPair
from .values import Name, PrivateName

__stops__ = "anywhere"


class Descriptor:
    """A key, its details, and its value: in a `field`, or an `accessor` kept right here."""

    __slots__ = ("accessor", "attributes", "field", "is_const", "key", "number", "representation")

    def __init__(
        self,
        key: Name,
        attributes: int,
        number: int,
        field: Field | None,
        accessor: Accessor | None,
        representation: Representation,
    ) -> None:
        self.key = key
        self.attributes = attributes
        self.number = number
        self.field = field
        self.accessor = accessor
        # Both are tracked only under inspection. A constant has never been overwritten.
        self.representation = representation
        self.is_const = True

    def with_attributes(self, attributes: int) -> Descriptor:
        copy = Descriptor(
            self.key, attributes, self.number, self.field, self.accessor, self.representation
        )
        copy.is_const = self.is_const
        return copy


def restricted_attributes(key: Name | int, value: object, attributes: int, level: int) -> int:
    """A property's attributes once its object is sealed or frozen."""
    if isinstance(key, PrivateName):
        return attributes
    return attributes | (level & ~READ_ONLY if isinstance(value, AccessorPair) else level)
