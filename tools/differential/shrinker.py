"""Cuts a program down, node by node, for as long as it goes on failing."""

from __future__ import annotations

from collections.abc import Callable, Iterator

from shapeling.syntax import nodes
from shapeling.syntax.parse import parse_script
from shapeling.syntax.source import ParseError, Source


def _children(value: object) -> Iterator[nodes.Node]:
    if isinstance(value, nodes.Node):
        yield value
    elif isinstance(value, list | tuple):
        for item in value:
            yield from _children(item)


def _edits(text: str, node: nodes.Node) -> Iterator[tuple[nodes.Node, str]]:
    """Nodes with shorter text for them, the outer ones first."""
    children = list(_children([getattr(node, name) for name in node.FIELDS]))
    if isinstance(node, nodes.For | nodes.While | nodes.DoWhile):
        children = [node.body]  # Without its head, a loop might never end.
    if isinstance(node, nodes.Statement | nodes.Expression):
        is_statement = isinstance(node, nodes.Statement)
        yield node, "" if is_statement else "0"
        for child in children:
            if isinstance(child, nodes.Statement) == is_statement:
                yield node, text[child.start : child.end]
    for child in children:
        yield from _edits(text, child)


def shrink(program: str, fails: Callable[[str], bool]) -> str:
    """`program` has to parse."""
    edits = list(_edits(program, parse_script(Source(program, ""))))
    position = tried = 0
    while tried < len(edits):
        node, text = edits[position % len(edits)]
        position, tried = position + 1, tried + 1
        shorter = program[: node.start] + text + program[node.end :]
        if len(shorter) >= len(program):
            continue
        try:
            tree = parse_script(Source(shorter, ""))
        except ParseError:
            continue
        if fails(shorter):
            program, edits = shorter, list(_edits(shorter, tree))
            position, tried = position - 1, 0
    return "".join(f"{line.rstrip()}\n" for line in program.splitlines() if line.strip())
