"""Applying a collation's rules: https://unicode.org/reports/tr35/tr35-collation.html#Rules

A tailored weight is the root weight that it follows, and then a suffix above every root weight.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from typing import Any, Final

from shapeling.intl.collation.tables import FIRST_SUFFIX
from shapeling.unicode.normalization import normalize

from .root_collation import Element, RootCollation

_TEXT: Final = r"(?:'[^']*'|\\.|[^\s&<=\[#'\\])+"
_TOKEN: Final = re.compile(rf"#.*|\[(?:[^\[\]]|\[[^\]]*\])*\]|&|<+\*?|=\*?|{_TEXT}")
_ESCAPE: Final = re.compile(r"\\u([0-9A-Fa-f]{4})|\\U([0-9A-Fa-f]{8})")
_DIRECTION_MARKS: Final = dict.fromkeys((0x200E, 0x200F), " ")  # The rules count them as spaces.
_LEVELS: Final = 3
_MIXED_CASE: Final = 1


class Node:
    """A weight in the list of those that follow a root weight."""

    def __init__(self, root: int, previous: Node | None) -> None:
        self.root = root
        self.previous = previous
        self.next: Node | None = previous.next if previous else None
        self.suffix = 0
        if self.next:
            self.next.previous = self
        if previous:
            previous.next = self


class Tailoring:
    def __init__(self, root: RootCollation, rules_of: Callable[[str], str]) -> None:
        self._root = root
        self._rules_of = rules_of
        self._heads: dict[tuple[Any, ...], Node] = {}  # By a root weight and those above it.
        self._position: list[Element] = []
        self._longest = max(map(len, root.entries))
        self._prefixed: dict[str, tuple[str, list[Element]]] = {}  # Each is kept as a contraction.
        self.entries: dict[str, list[Element]] = {}
        self.settings: dict[str, str] = {}
        self.suppressed: set[str] = set()

    def apply(self, rules: str) -> None:
        tokens = [
            each
            for each in _TOKEN.findall(rules.translate(_DIRECTION_MARKS))
            if not each.startswith("#")
        ]
        operator, before, operand = "", 0, ""
        for token in [*tokens, "&"]:
            if token.startswith("[before"):
                before = int(token[-2])
            elif token[0] not in "&<=[" or token[1:-1] in self._root.positions:
                operand += token
            else:
                if operand:
                    self._apply_rule(operator, before, operand)
                operator, before, operand = token, 0, ""
                if token[0] == "[":
                    self._apply_setting(*token[1:-1].split(None, 1))
        for key, (prefix, elements) in self._prefixed.items():  # A later rule may move a prefix.
            self.entries[key] = self._lookup(prefix) + elements
        for head in self._heads.values():
            node, suffix = head.next, FIRST_SUFFIX
            while node:
                node.suffix, node, suffix = suffix, node.next, suffix + 1

    def _apply_setting(self, name: str, value: str) -> None:
        if name == "import":
            self.apply(self._rules_of(value))
        elif name == "suppressContractions":
            self.suppressed |= {*_expand(value.strip("[] ").replace(" ", ""))}
        else:
            self.settings[name] = value

    def _apply_rule(self, operator: str, before: int, operand: str) -> None:
        if operator == "&":
            special = self._root.positions.get(operand[1:-1])
            self._position = [special] if special else self._lookup(_unquote(operand))
            if before:
                self._insert(before, is_before=True)
            return
        level = operator.count("<")
        if operator.endswith("*"):
            for char in _expand(operand):
                self._relate(level, "", char, "")
            return
        parts = re.fullmatch(r"(?:((?:'[^']*'|[^|'])*)\|)?((?:'[^']*'|[^/'])*)/?(.*)", operand)
        assert parts, operand
        self._relate(level, *map(_unquote, parts.groups("")))

    def _relate(self, level: int, prefix: str, text: str, extension: str) -> None:
        if 0 < level <= _LEVELS:
            self._insert(level, is_before=False)
        elements = self._with_case(text, self._position)
        key = normalize("NFD", prefix + text)
        if not key.startswith("\ufdd0"):  # Those mark the headings of an index.
            elements += self._lookup(extension)
            self.entries[key] = self._lookup(prefix) + elements
            if prefix:
                self._prefixed[key] = prefix, elements
            self._longest = max(self._longest, len(key))

    def _insert(self, level: int, is_before: bool) -> None:
        """Moves the position to a new weight, next to that of its last element at this level."""
        elements = self._position[:]
        while len(elements) > 1 and not any(elements[-1][:level]):
            elements.pop()
        *above, weight = elements.pop()[:level] if elements else (0,) * level
        if not any(above) and not weight and level > 1:
            # An ignorable's new weight must be above those of all the stronger elements.
            name = "first primary ignorable" if level == 2 else "first secondary ignorable"
            weight, is_before = self._root.positions[name][level - 1], True
        if isinstance(weight, Node):
            previous = weight.previous if is_before else weight
            assert previous
        else:
            root = weight - is_before
            previous = self._heads.setdefault((*above, root), Node(root, None))
            while is_before and previous.next:
                previous = previous.next
        weights: list[Any] = [
            *above,
            Node(previous.root, previous),
            *self._root.common[level:_LEVELS],
        ]
        self._position = [*elements, Element(*weights)]

    def _with_case(self, text: str, elements: list[Element]) -> list[Element]:
        """The case is that which the root collation gives the text, primary by primary."""
        cases = [each.case for each in self._lookup(text, is_tailored=False) if each.primary]
        count = sum(1 for each in elements if each.primary)
        if count and len({*cases[count - 1 :]}) > 1:
            cases[count - 1] = _MIXED_CASE
        remaining = iter(cases)
        return [each._replace(case=next(remaining, 0) if each.primary else 0) for each in elements]

    def _lookup(self, text: str, is_tailored: bool = True) -> list[Element]:
        text, elements = normalize("NFD", text), []
        while text:
            for length in range(min(len(text), self._longest), 0, -1):
                found = self.entries.get(text[:length]) if is_tailored else None
                if found is None and (length == 1 or text[0] not in self.suppressed):
                    found = self._root.entries.get(text[:length]) or self._root.marks.get(
                        text[:length]
                    )
                if found is not None:
                    break
            elements += self._root.implicit(text[0]) if found is None else found
            text = text[length:]
        return elements


def _unescape(text: str) -> str:
    return _ESCAPE.sub(lambda each: chr(int(each[1] or each[2], 16)), text)


def _unquote(text: str) -> str:
    def bare(match: re.Match[str]) -> str:
        return match[2] or re.sub(r"\\(.)", r"\1", match[1]) or "'"

    return re.sub(r"(?s)'([^']*)'|\\(.)", bare, _unescape(text))


def _expand(text: str) -> Iterator[str]:
    """The characters of a list, in which a bare hyphen makes a range."""
    last = ""
    for index, piece in enumerate(map(_unquote, re.findall(r"(?:'[^']*'|\\.|[^-'])+", text))):
        if index:
            yield from map(chr, range(ord(last) + 1, ord(piece[0])))
        yield from piece
        last = piece[-1]
