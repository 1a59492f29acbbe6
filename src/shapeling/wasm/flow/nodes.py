"""A function as a tree: lines of Python, inside WebAssembly's blocks and branches."""

from __future__ import annotations

import sys
from bisect import bisect_left
from typing import Final, TypeAlias

from shapeling.codegen.code import Code, local
from shapeling.codegen.lines import Line

__stops__ = "anywhere"

Nodes: TypeAlias = list["Line | Node"]

CAUGHT: Final = local("caught")  # The exception, as a guard's handler starts.
_MAX_PLAIN_HEIGHT: Final = 24
_MAX_PLAIN_BRANCHES: Final = 12


class Label:
    __slots__ = ("is_case", "sources")

    def __init__(self) -> None:
        self.sources: list[int] = []  # The positions of the jumps to it, in order.
        self.is_case = False  # Whether a switch goes to it.

    def is_used_in(self, node: Node) -> bool:
        index = bisect_left(self.sources, node.first)
        return index < len(self.sources) and self.sources[index] <= node.last


class Node:
    """What is known of a subtree is worked out as it is built, so nothing recurses over it."""

    position: int
    falls_through = False
    first, last = sys.maxsize, -1  # The positions of its first and last jumps.
    height = 0
    blocks = 0  # How deeply it nests Python's loops and `try`s.


class Compound(Node):
    def __init__(self, position: int, falls_through: bool, *parts: Nodes, blocks: int = 0) -> None:
        first, last, height, inner_blocks = sys.maxsize, -1, 0, 0
        for part in parts:
            for node in part:
                if not isinstance(node, tuple):
                    first = node.first if node.first < first else first
                    last = node.last if node.last > last else last
                    height = node.height if node.height > height else height
                    inner_blocks = node.blocks if node.blocks > inner_blocks else inner_blocks
        self.position, self.falls_through = position, falls_through
        self.first, self.last = first, last
        self.height, self.blocks = height + 1, inner_blocks + blocks


def falls_through(nodes: Nodes) -> bool:
    return not nodes or isinstance(last := nodes[-1], tuple) or last.falls_through


class Exit(Node):
    """A `return` or a `raise`."""

    def __init__(self, code: Code, position: int) -> None:
        self.code = code
        self.position = position


class Jump(Node):
    def __init__(self, label: Label, position: int) -> None:
        self.label = label
        self.position = self.first = self.last = position
        label.sources.append(position)


class Switch(Node):
    """The last label is for any index past the others."""

    def __init__(self, index: Code, labels: list[Label], position: int) -> None:
        self.index = index
        self.labels = labels
        self.position = self.first = self.last = position
        for label in labels:
            label.sources.append(position)
            label.is_case = True


class If(Compound):
    def __init__(self, test: Code, then: Nodes, otherwise: Nodes, position: int) -> None:
        super().__init__(position, falls_through(then) or falls_through(otherwise), then, otherwise)
        self.test = test
        self.then = then
        self.otherwise = otherwise


class Block(Compound):
    """Its label is its end. In a plain one, each jump there is the last thing that it does."""

    def __init__(self, label: Label, body: Nodes, position: int, is_plain: bool) -> None:
        super().__init__(position, True, body, blocks=not is_plain)
        self.label = label
        self.body = body
        self.is_plain = is_plain


class Loop(Compound):
    """Its label is its start."""

    def __init__(self, label: Label, body: Nodes, position: int) -> None:
        super().__init__(position, falls_through(body), body, blocks=1)
        self.label = label
        self.body = body


class Guard(Compound):
    """The handler runs if the body throws."""

    def __init__(self, body: Nodes, handler: Nodes, position: int) -> None:
        ends = falls_through(body) or falls_through(handler)
        super().__init__(position, ends, body, handler, blocks=2)
        self.body = body
        self.handler = handler


def block(label: Label, body: Nodes, position: int) -> Block:
    """A plain block if it can be one, since that needs no loop to `break` out of."""
    general = Block(label, body, position, is_plain=False)
    if general.height <= _MAX_PLAIN_HEIGHT:
        if (plain := _with_jumps_last(body, label, _MAX_PLAIN_BRANCHES)) is not None:
            return Block(label, plain, position, is_plain=True)
    return general


def _with_jumps_last(nodes: Nodes, label: Label, room: int) -> Nodes | None:
    """The same, with what follows a conditional jump to the label moved into its `else`."""
    for index, node in enumerate(nodes):
        if not isinstance(node, tuple) and label.is_used_in(node):
            last = _as_last(node, nodes[index + 1 :], label, room) if room else None
            return None if last is None else [*nodes[:index], last]
    return nodes


def _as_last(node: Node, rest: Nodes, label: Label, room: int) -> Node | None:
    def rewrite(nodes: Nodes) -> Nodes | None:
        return _with_jumps_last(nodes, label, room - 1)

    match node:
        case If(then=then, otherwise=otherwise):
            if not falls_through(then):
                otherwise = otherwise + rest
            elif rest and falls_through(otherwise):
                return None
            else:
                then = then + rest
            if (first := rewrite(then)) is None or (second := rewrite(otherwise)) is None:
                return None
            return If(node.test, first, second, node.position)
        case _ if rest or isinstance(node, Switch):
            return None
        case Block(is_plain=True):
            body = rewrite(node.body)
            return None if body is None else Block(node.label, body, node.position, is_plain=True)
        case Guard():
            if (first := rewrite(node.body)) is None or (second := rewrite(node.handler)) is None:
                return None
            return Guard(first, second, node.position)
    return node  # A jump, or a loop whose own `break` will do.
