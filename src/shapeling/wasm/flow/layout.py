"""Writes a function's tree as Python.

A block is a `while True:` that a jump breaks out of. To leave several, it notes its goal in `jump`,
which is tested after each. A nest that is too deep for CPython, as a C `switch` makes, becomes one
loop over numbered segments. The tests that find a segment form a binary tree, and let it fall into
the next for free:

    while True:
        if state0 < 2:
            if state0 < 1:
                ...  # Segment 0
            ...  # Segment 1
        ...  # Segment 2
        break
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Final, Literal, NamedTuple, TypeAlias

from shapeling.codegen import bounds
from shapeling.codegen.code import Code, assign, literal, local, negated, py, tuple_of
from shapeling.codegen.emitter import Emitter

from .flattening import Segment, flatten
from .nodes import (
    CAUGHT,
    Block,
    Exit,
    Guard,
    If,
    Jump,
    Label,
    Loop,
    Node,
    Nodes,
    Switch,
    falls_through,
)

__stops__ = "anywhere"

# The labels that are reached by running off the end of some nodes.
Follow: TypeAlias = tuple[Label, ...]

_JUMP: Final = local("jump")
_CASE: Final = local("case")
_CATCHABLE: Final = "Thrown as error"
# A tree over segments and one over a switch's labels may yet come on top of this.
_MAX_INDENT: Final = bounds.MAX_INDENT - 15
_REGION_BLOCKS: Final = 2  # A loop and a `try`.


class _Target(NamedTuple):
    """How to get to a label."""

    depth: int  # Of a loop that is open.
    keyword: Literal["break", "continue"]
    state: int | None = None  # The segment, if that loop is a region's.

    @property
    def number(self) -> int:
        return 2 * self.depth + 1 + (self.keyword == "continue")


def lay_out(emitter: Emitter, nodes: Nodes) -> None:
    start, layout = emitter.placeholder(), _Layout(emitter)
    layout.sequence(nodes, ())
    if layout.uses_jump:
        start.append((assign(_JUMP, "0"), 0))


def _state(depth: int) -> Code:
    return local(f"state{depth}")


def _does_nothing(nodes: Nodes, follow: Follow) -> bool:
    return not nodes or (isinstance(first := nodes[0], Jump) and first.label in follow)


class _Layout:
    def __init__(self, emitter: Emitter) -> None:
        self.emitter = emitter
        self.targets: dict[Label, _Target] = {}
        self.loops: list[dict[_Target, None]] = []  # For each, the jumps that pass out of it.
        self.uses_jump = False

    def sequence(self, nodes: Nodes, follow: Follow) -> None:
        for node in nodes:
            if isinstance(node, tuple):
                self.emitter.lines.append(node)
            else:
                self.node(node, follow if node is nodes[-1] else ())

    def node(self, node: Node, follow: Follow) -> None:
        emitter = self.emitter
        emitter.position = node.position
        match node:
            case Jump():
                self.jump(node.label, follow)
            case Exit():
                emitter.emit(node.code)
            case Switch():
                self.switch(node, follow)
            case _ if node.height and not self.fits(node):
                self.region(node, follow)
            case If():
                self.if_(node, follow)
            case Block(is_plain=True):
                self.sequence(node.body, (*follow, node.label))
            case Block() | Loop():
                with self.loop(follow) as depth:
                    keyword: Literal["break", "continue"]
                    keyword = "break" if isinstance(node, Block) else "continue"
                    self.targets[node.label] = _Target(depth, keyword)
                    self.sequence(node.body, ())
                    if falls_through(node.body):
                        emitter.emit("break")
            case Guard():
                with emitter.try_():
                    self.sequence(node.body, follow)
                with emitter.except_(_CATCHABLE):
                    emitter.assign(CAUGHT, "error")
                    self.sequence(node.handler, follow)

    def fits(self, node: Node, more_indent: int = 0, more_blocks: int = 0) -> bool:
        return (
            self.emitter.indent + more_indent + node.height <= _MAX_INDENT
            and self.emitter.blocks + more_blocks + node.blocks <= bounds.MAX_BLOCKS
        )

    def if_(self, node: If, follow: Follow) -> None:
        test, then, otherwise = node.test, node.then, node.otherwise
        if _does_nothing(then, follow):
            test, then, otherwise = negated(test), otherwise, []
        with self.emitter.if_(test):
            self.sequence(then, follow)
        if not _does_nothing(otherwise, follow):
            with self.emitter.else_():
                self.sequence(otherwise, follow)

    # Loops and jumps

    @contextmanager
    def loop(self, follow: Follow) -> Iterator[int]:
        """Gives its depth. Inside it, a `break` reaches the labels that follow."""
        targets, depth = self.targets, len(self.loops)
        outer = {label: targets[label] for label in follow if label in targets}
        targets.update(dict.fromkeys(follow, _Target(depth, "break")))
        self.loops.append({})
        with self.emitter.loop():
            yield depth
        targets.update(outer)
        if passing := self.loops.pop():
            with self.emitter.if_(_JUMP):
                self.pass_on(list(passing))

    def pass_on(self, passing: list[_Target]) -> None:
        """Go on with a jump that has just left a loop."""
        emitter, depth = self.emitter, len(self.loops) - 1
        arriving = [target for target in passing if target.depth == depth]
        farther = [target for target in passing if target.depth != depth]
        for target in arriving:
            is_the_last = not farther and target is arriving[-1]
            with (
                emitter.writing_to(emitter.lines)
                if is_the_last
                else emitter.if_("{} == {}", _JUMP, target.number)
            ):
                emitter.assign(_JUMP, "0")
                emitter.emit(target.keyword)
        if farther:
            self.loops[-1].update(dict.fromkeys(farther))
            emitter.emit("break")

    def jump(self, label: Label, follow: Follow) -> None:
        if label not in follow:
            target = self.targets[label]
            if target.state is not None:
                self.emitter.assign(_state(target.depth), literal(target.state))
            self.leave(_Target(target.depth, target.keyword))

    def leave(self, target: _Target) -> None:
        if target.depth == len(self.loops) - 1:
            return self.emitter.emit(target.keyword)
        self.uses_jump = True
        self.loops[-1][target] = None
        self.emitter.assign(_JUMP, literal(target.number))
        return self.emitter.emit("break")

    # Switches

    def switch(self, node: Switch, follow: Follow) -> None:
        """A table gives the segment of a label in the innermost region. A search finds others."""
        emitter, targets = self.emitter, self.targets
        labels = list(dict.fromkeys(node.labels))
        in_regions = {
            label: (target.depth, target.state)
            for label in labels
            if (target := targets.get(label)) and target.state is not None
        }
        depth = max((depth for depth, _ in in_regions.values()), default=None)
        numbers = {label: state for label, (at, state) in in_regions.items() if at == depth}
        others = [label for label in labels if label not in numbers]
        if others == node.labels:
            return self.search(node.index, others, 0, follow)
        first_other = max(numbers.values(), default=-1) + 1
        numbers.update({label: number for number, label in enumerate(others, first_other)})
        *table, default = [literal(numbers[label]) for label in node.labels]
        found = py(
            "{0}[{1}] if {1} < {2} else {3}", tuple_of(table), node.index, len(table), default
        )
        if depth is None:
            emitter.assign(_CASE, found)
            return self.search(_CASE, others, 0, follow)
        if others:
            emitter.assign(_CASE, found)
            with emitter.if_("{} >= {}", _CASE, first_other):
                self.search(_CASE, others, first_other, ())
        emitter.assign(_state(depth), _CASE if others else found)
        return self.leave(_Target(depth, "continue"))

    def search(self, number: Code, labels: Sequence[Label], first: int, follow: Follow) -> None:
        if len(labels) == 1:
            return self.jump(labels[0], follow)
        half = len(labels) // 2
        with self.emitter.if_("{} < {}", number, first + half):
            self.search(number, labels[:half], first, follow)
        with self.emitter.else_():
            return self.search(number, labels[half:], first + half, follow)

    # Regions

    def region(self, root: Node, follow: Follow) -> None:
        # It has fewer segments than bytes, and they make the tree no deeper than this.
        reserve = max(root.last - root.first, 1).bit_length() + _REGION_BLOCKS

        def stays_whole(node: Node) -> bool:
            is_case = isinstance(node, Block) and node.label.is_case
            return not is_case and self.fits(node, reserve, _REGION_BLOCKS)

        emitter, segments = self.emitter, flatten(root, stays_whole)
        emitter.assign(_state(len(self.loops)), "0")
        with self.loop(follow) as depth:
            for number, segment in enumerate(segments):
                self.targets[segment.label] = _Target(depth, "continue", number)
            if any(segment.handler for segment in segments):
                self.guarded_segments(segments, depth)
            else:
                self.segments(segments, 0, len(segments), _state(depth))
                emitter.emit("break")

    def guarded_segments(self, segments: list[Segment], depth: int) -> None:
        """One `try` serves them all, and each notes which segment is its handler."""
        emitter, handler = self.emitter, local(f"handler{depth}")
        for segment in segments:
            number = self.targets[segment.handler].state if segment.handler else 0
            segment.nodes.insert(0, (assign(handler, str(number)), emitter.position))
        with emitter.try_():
            self.segments(segments, 0, len(segments), _state(depth))
            emitter.emit("break")
        with emitter.except_(_CATCHABLE):
            with emitter.if_("not {}", handler):
                emitter.emit("raise")
            emitter.assign(CAUGHT, "error")
            emitter.assign(_state(depth), handler)

    def segments(self, segments: list[Segment], start: int, end: int, state: Code) -> None:
        while end - start > 1:
            middle = (start + end) // 2 if start else 1  # The way in is the shortest.
            with self.emitter.if_("{} < {}", state, middle):
                self.segments(segments, start, middle, state)
            start = middle
        self.sequence(segments[start].nodes, tuple(each.label for each in segments[end : end + 1]))
