"""Measures text for the line editor."""

from __future__ import annotations

from ...bindings import Binding
from ...formatting.layout import display_width

__stops__ = "anywhere"

binding = Binding()


@binding.function
def width_of(text: str) -> int:
    """In a terminal's columns."""
    return display_width(text)
