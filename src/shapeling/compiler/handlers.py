"""Tables of what translates each kind of node."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, TypeVar

__stops__ = "anywhere"

H = TypeVar("H", bound=Callable[..., Any])


def registrar(table: dict[type, Any]) -> Callable[[type], Callable[[H], H]]:
    """A decorator that takes a kind of node, and puts its handler in the table."""

    def for_node(kind: type) -> Callable[[H], H]:
        def register(handler: H) -> H:
            table[kind] = handler
            return handler

        return register

    return for_node
