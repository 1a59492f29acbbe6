"""Generated Python as a tree of lines, and the finished code that it is turned into."""

from __future__ import annotations

from collections.abc import Callable
from types import CodeType
from typing import Any, NamedTuple, TypeAlias

from shapeling.syntax import nodes
from shapeling.syntax.scopes import Scope

__stops__ = "anywhere"

# A line with the source offset that it came from, or lines to splice in, or an indented suite.
Line: TypeAlias = tuple[str, int]
Lines: TypeAlias = list["Line | Lines | Suite"]


class Suite:
    __slots__ = ("lines",)

    def __init__(self, lines: Lines) -> None:
        self.lines = lines


class Link(NamedTuple):
    """A global of generated code: `make(shared, *arguments)`, once per function and realm.

    It is pickled into the code cache, so it holds plain data and no part of the syntax tree.
    """

    make: Callable[..., Any]
    arguments: tuple[Any, ...]


class LoopPlace(NamedTuple):
    node: nodes.While | nodes.DoWhile | nodes.For | nodes.ForEach
    scope: Scope
    labels: tuple[str, ...]


class Found(NamedTuple):
    """The parts of the syntax tree that a function's links stand for."""

    functions: dict[int, tuple[nodes.Function, str]]  # By key, with a name.
    loops: dict[int, LoopPlace]  # By offset.
    eval_scopes: dict[int, Scope]  # By the offset of the call's end.


class Listing(NamedTuple):
    """One generated function as text."""

    text: str
    offsets: list[int]
    links: dict[str, Link]
    default_count: int
    found: Found


class Compiled(NamedTuple):
    """It refers to no realm, so any number of them can link it."""

    code: CodeType
    offsets: list[int]
    links: dict[str, Link]
    default_count: int
    helpers: tuple[str, ...]


def render(lines: Lines) -> tuple[str, list[int]]:
    texts: list[str] = []
    offsets: list[int] = []

    def walk(items: Lines, indent: str) -> None:
        for item in items:
            if isinstance(item, tuple):
                texts.append(indent + item[0])
                offsets.append(item[1])
            elif isinstance(item, list):
                walk(item, indent)
            else:
                count = len(texts)
                walk(item.lines, indent + "    ")
                if len(texts) == count:
                    texts[-1] += " pass"

    walk(lines, "")
    return "\n".join(texts) + "\n", offsets
