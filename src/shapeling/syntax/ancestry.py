"""Finds a node by its place in the source, with the nodes around it."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator

from .nodes import Function, Node

__stops__ = "anywhere"


def _nodes_in(values: Iterable[object]) -> Iterator[Node]:
    for value in values:
        if isinstance(value, Node):
            yield value
        elif isinstance(value, list | tuple):
            yield from _nodes_in(value)


def ancestry(root: Node, offset: int, is_sought: Callable[[Node], bool]) -> list[Node]:
    """The sought node, which covers `offset`, then its parent, and so on up to `root`.

    Functions inside `root` are not searched.
    """
    parents: dict[Node, Node] = {}
    node, pending = root, []
    while not is_sought(node):
        for child in _nodes_in(getattr(node, name) for name in node.FIELDS):
            if child.start <= offset < child.end and not isinstance(child, Function):
                parents[child] = node
                pending.append(child)
        node = pending.pop()
    path = [node]
    while path[-1] is not root:
        path.append(parents[path[-1]])
    return path
