"""What goes into a script in place of a Python value that is not plain data.

That is its exact form if it has just one, and otherwise what the host's `default` hook gives.
"""

from __future__ import annotations

import operator
from collections import deque
from collections.abc import Iterator, Mapping, Sequence
from enum import Enum
from typing import Any, Final

from shapeling.objects.elements import MAX_FAST_LENGTH
from shapeling.objects.values import Symbol

from ..arguments import DefaultHook, Subject, type_name
from ..primitives import find_key
from .buffers import read_buffer

__stops__ = "in calls"

_MAX_STEPS: Final = 32  # From one value to a substitute for its substitute, and so on.
# A hook that goes on giving new values deeper than this will never end.
MAX_HOOK_DEPTH: Final = 10_000
_ENDLESS: Final = "the default= hook never comes to plain data"
_NONE: Final = object()


class Refusal(Exception):
    """A value cannot go in. `Substitutes.explain` makes the host's exception of this."""

    def __init__(self, value: object, error: Exception, is_the_hooks: bool = False) -> None:
        self.value = value
        self.error = error
        self.is_the_hooks = is_the_hooks


class Members(list[Any]):
    """A set's members, where they may have no hash."""


class Substitutes:
    """Those of one crossing. A value that is met twice gets the same one, which keeps cycles."""

    advice = "convert it in a default= hook, or use shapeling.expose"

    def __init__(self, default: DefaultHook | None) -> None:
        self._default = default
        # Holding the original keeps its id from being used again.
        self._made: dict[int, tuple[object, object]] = {}

    def candidates(self, value: object, depth: int = 0) -> Iterator[object]:
        """Its substitute, then that one's, until the caller has one that it can take."""
        candidate = value
        for _ in range(_MAX_STEPS):
            if id(candidate) not in self._made:
                self._made[id(candidate)] = candidate, self._substitute(candidate, depth)
            candidate = self._made[id(candidate)][1]
            yield candidate
        raise Refusal(value, ValueError(_ENDLESS))

    def _substitute(self, value: object, depth: int) -> object:
        exact = self._exact_form(value)
        if exact is not _NONE:
            return exact
        if self._default is None:
            raise Refusal(value, TypeError(self.advice))
        if depth >= MAX_HOOK_DEPTH:
            raise Refusal(value, ValueError(_ENDLESS))
        try:
            return self._default(value)
        except Exception as error:
            raise Refusal(value, error, is_the_hooks=True) from None

    def _exact_form(self, value: Any) -> object:
        if isinstance(value, Enum):
            return value.value
        if isinstance(value, Mapping):
            return self._with_names(value)
        if isinstance(value, range) and value[MAX_FAST_LENGTH:]:
            raise Refusal(value, ValueError(f"it has more than {MAX_FAST_LENGTH:,} items"))
        if isinstance(value, range | deque):
            return list(value)
        if (numbers := read_buffer(value)) is not None:
            return numbers
        try:
            return operator.index(value)
        except TypeError:
            return _NONE

    def entries(self, mapping: dict[Any, Any]) -> dict[Any, Any]:
        """The same entries, under keys of which each is the name of another property."""
        try:
            if "".join(mapping).isascii():
                return mapping
        except TypeError:
            pass
        return self._with_names(mapping)

    def _with_names(self, mapping: Mapping[Any, Any]) -> dict[Any, Any]:
        named: dict[Any, Any] = {}
        keys: dict[Any, object] = {}
        for key, item in mapping.items():
            name = self._property_name(mapping, key)
            if name in named:
                clash = f"its keys {keys[name]!r} and {key!r} would be one property"
                raise Refusal(mapping, ValueError(clash))
            named[name], keys[name] = item, key
        return named

    def _property_name(self, mapping: object, key: object) -> str | Symbol:
        name = find_key(key)
        try:
            if name is None:
                name = find_key(next(filter(_is_scalar, self.candidates(key))))
        except Refusal as refusal:
            if refusal.is_the_hooks:
                raise Refusal(mapping, refusal.error, is_the_hooks=True) from None
        if name is None:
            advice = "convert it in a default= hook"
            problem = f"a property name must be a str or an int, not {type_name(key)}: {advice}"
            raise Refusal(mapping, TypeError(problem))
        return name if isinstance(name, Symbol) else str(name)

    def explain(self, refusal: Refusal, values: Sequence[object], subject: Subject) -> Exception:
        """The error, with the place among `values` at which the refused one lay."""
        from .places import find_place

        made = {number: substitute for number, (_, substitute) in self._made.items()}
        what = f"a Python {type_name(refusal.value)}"
        place = find_place(refusal.value, values, subject, made)
        if refusal.is_the_hooks:
            refusal.error.add_note(f"The default= hook raised this for {what} at {place}.")
            return refusal.error
        return type(refusal.error)(f"cannot pass {what} to JavaScript at {place}: {refusal.error}")


def _is_scalar(value: object) -> bool:
    return value is None or isinstance(value, str | int | float)
