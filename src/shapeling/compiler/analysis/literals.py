"""What an object literal's text says of its map."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Final, NamedTuple

from shapeling.objects.observer import Rule
from shapeling.objects.values import string_key
from shapeling.runtime.operations.conversions import to_string
from shapeling.syntax import nodes

__stops__ = "anywhere"

_MAX_DENSE_INDEX: Final = 32


def constant_name(key: nodes.Expression) -> str | None:
    """The name that a key spells out, so that `o["x"]` can be `o.x`."""
    if isinstance(key, nodes.Constant) and type(key.value) is str:
        return key.value if type(string_key(key.value)) is str else None
    return None


def _leading_fields(node: nodes.ObjectLiteral) -> dict[str, nodes.Property]:
    """The properties up to the first that the literal's map cannot be known to have."""
    fields: dict[str, nodes.Property] = {}
    for each in node.properties:
        if not isinstance(each, nodes.Property) or each.kind not in ("init", "method"):
            break
        name = constant_name(each.key)
        if name is None or name in fields:
            break
        fields[name] = each
    return fields


def _constant_part(node: nodes.ObjectLiteral) -> list[tuple[int | str, str]]:
    """The key and kind of each property up to the first spread or computed key."""
    part: list[tuple[int | str, str]] = []
    for each in node.properties:
        if not isinstance(each, nodes.Property) or each.computed:
            break
        if each.kind != "proto" and isinstance(each.key, nodes.Constant):
            value = each.key.value
            text = value if isinstance(value, str) else to_string(value)  # type: ignore[arg-type]
            part.append((string_key(text), each.kind))
    return part


def _slot_count(node: nodes.ObjectLiteral, part: list[tuple[int | str, str]]) -> int:
    """As in V8, there is a slot for each entry that may be a named property."""
    entries = sum(getattr(each, "kind", None) != "proto" for each in node.properties)
    return entries - sum(isinstance(key, int) for key, _ in part)


def _reasons_to_be_slow(part: list[tuple[int | str, str]]) -> Iterator[Rule]:
    if any(kind in ("get", "set") and isinstance(key, str) for key, kind in part):
        yield Rule.LITERAL_ACCESSOR
    indices = [key for key, _ in part if isinstance(key, int)]
    if max(indices, default=0) > max(_MAX_DENSE_INDEX, 2 * len(indices)):
        yield Rule.SPARSE_LITERAL


class LiteralShape(NamedTuple):
    fields: dict[str, nodes.Property]  # The properties that the object is born with.
    spare_slots: int
    reasons_to_be_slow: Sequence[Rule]


def shape_of(node: nodes.ObjectLiteral) -> LiteralShape:
    fields = _leading_fields(node)
    if len(fields) == len(node.properties):
        return LiteralShape(fields, 0, ())
    part = _constant_part(node)
    slots = _slot_count(node, part) if part or fields else 0  # Or else it starts as `{}`.
    return LiteralShape(fields, slots - len(fields), [*_reasons_to_be_slow(part)])
