"""What translating a function gives: its Python, and what that needs in order to run."""

from __future__ import annotations

from collections.abc import Callable
from types import CodeType
from typing import Any, Final, Literal, NamedTuple, TypeAlias

from shapeling.syntax import nodes
from shapeling.syntax.scopes import Scope

from .analysis.closures import Closure
from .analysis.inference import Type

__stops__ = "anywhere"


# The last two are for inspection: baseline code with a slot for all that V8 watches, and that again
# with a call before each statement.
Tier: TypeAlias = Literal["auto", "baseline", "optimized", "recording", "stepping"]
SLOW_TIERS: Final = ("baseline", "recording", "stepping")
Loop: TypeAlias = nodes.While | nodes.DoWhile | nodes.For | nodes.ForEach


class Link(NamedTuple):
    """A global of generated code: `make(shared, *arguments)`, once per function and realm.

    It is pickled into the code cache, so it holds plain data and no part of the syntax tree.
    """

    make: Callable[..., Any]
    arguments: tuple[Any, ...]


class LoopPlace(NamedTuple):
    """A loop, with what it takes to translate it apart from its function."""

    node: Loop
    scope: Scope
    labels: tuple[str, ...]
    is_guarded: bool = False  # Its function may go on after it has thrown.


class LinkedNodes(NamedTuple):
    """The parts of the syntax tree that a function's links stand for."""

    functions: dict[int, tuple[nodes.Function, Closure]]  # By key.
    loops: dict[int, LoopPlace]  # By offset.
    eval_scopes: dict[int, Scope]  # By the offset of the call's end.


class Listing(NamedTuple):
    """One generated function as text."""

    text: str
    offsets: list[int]  # In the source, for each line.
    links: dict[str, Link]
    default_count: int
    nodes: LinkedNodes
    entry_types: dict[str, Type]  # What a loop's code takes for granted of the locals.


class Compiled(NamedTuple):
    """One generated function as a code object. It refers to no realm, so all can link it."""

    code: CodeType
    offsets: list[int]
    links: dict[str, Link]
    default_count: int
    helpers: tuple[str, ...]
    hints: dict[str, int]  # The feedback that it was made for.
    entry_types: dict[str, Type]
