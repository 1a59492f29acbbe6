"""The labels in front of a statement."""

from __future__ import annotations

from shapeling.syntax import nodes

__stops__ = "anywhere"


def split_labels(node: nodes.Labelled) -> tuple[tuple[str, ...], nodes.Statement]:
    """All the labels in a row, and the statement that they name."""
    labels: tuple[str, ...] = ()
    body: nodes.Statement = node
    while isinstance(body, nodes.Labelled):
        labels, body = (*labels, body.label), body.body
    return labels, body
