"""Turns a nest of blocks into a row of segments, each of which starts at a label."""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple

from shapeling.codegen.code import negated
from shapeling.codegen.lines import Line

from .nodes import Block, Guard, If, Jump, Label, Loop, Node, Nodes, falls_through

__stops__ = "anywhere"


class Segment(NamedTuple):
    """It falls into the next."""

    label: Label
    handler: Label | None  # The segment that catches what it throws.
    nodes: Nodes


def flatten(root: Node, stays_whole: Callable[[Node], bool]) -> list[Segment]:
    segments = [Segment(Label(), None, [])]
    pending = _parts(root, None)[::-1]
    while pending:
        item, current = pending.pop(), segments[-1]
        if isinstance(item, Segment):
            segments.append(item)
        elif isinstance(item, tuple) or not item.height or stays_whole(item):
            current.nodes.append(item)
        else:
            pending += reversed(_parts(item, current.handler))
    return segments


def _parts(node: Node, handler: Label | None) -> list[Line | Node | Segment]:
    """One level of it. An empty segment marks the place of a label."""

    def mark(label: Label, handler: Label | None = handler) -> Segment:
        return Segment(label, handler, [])

    def to_end(nodes: Nodes) -> Nodes:
        return [*nodes, Jump(end, node.position)] if falls_through(nodes) else nodes

    second, end = Label(), Label()
    match node:
        case Block():
            return [*node.body, mark(node.label)]
        case Loop():
            return [mark(node.label), *node.body]
        case If():
            skip = If(negated(node.test), [Jump(second, node.position)], [], node.position)
            if not node.otherwise:
                return [_whole(skip), *node.then, mark(second)]
            return [_whole(skip), *to_end(node.then), mark(second), *node.otherwise, mark(end)]
    assert isinstance(node, Guard)
    return [mark(Label(), second), *to_end(node.body), mark(second), *node.handler, mark(end)]


def _whole(branch: If) -> If:
    """A conditional jump is as flat as can be."""
    branch.height = 0
    return branch
