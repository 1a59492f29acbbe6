"""The pattern parser: https://tc39.es/ecma262/#sec-patterns, with the syntax of Annex B."""

import re
from collections import Counter

from shapeling.limits.quota import cache_if_short

from .charsets import EVERYTHING, NOT_LINE_TERMINATORS, WORD
from .classes import MAX_NESTING, ClassParser
from .nodes import (
    UNBOUNDED,
    Anchor,
    Backreference,
    Capture,
    Characters,
    Disjunction,
    GroupKind,
    Lookaround,
    Node,
    Pattern,
    Repeat,
    Sequence,
    WordBoundary,
)
from .scanner import RegExpSyntaxError

__stops__ = "anywhere"

__all__ = ["RegExpSyntaxError", "are_valid_flags", "parse", "validate"]

MAX_GROUPS = 32767
MAX_CACHED_SOURCE = 2000

_FLAGS = frozenset("dgimsuvy")
_LOOKAROUNDS: tuple[GroupKind, ...] = ("=", "!", "<=", "<!")
_QUANTIFIERS = {"*": (0, UNBOUNDED), "+": (1, UNBOUNDED), "?": (0, 1)}
_SPECIAL = frozenset("^$\\.*+?()[]{}|")
_BRACED_QUANTIFIER = re.compile(r"\{([0-9]+)(,([0-9]+)?)?\}")
_DECIMAL_ESCAPE = re.compile("[1-9][0-9]*")
_MODIFIERS = re.compile("([ims]*)(?:-([ims]*))?")
_ESCAPES_AND_BRACKETS = re.compile(r"(?s)\\.|\[|\]|\((?:\?(?:<[=!]?)?)?")


def are_valid_flags(flags: str) -> bool:
    letters = set(flags)
    return len(letters) == len(flags) and letters <= _FLAGS and not letters >= {"u", "v"}


def validate(pattern: str, flags: str) -> None:
    """Raise RegExpSyntaxError for the early errors of a regular expression literal."""
    if not are_valid_flags(flags):
        raise RegExpSyntaxError("Invalid regular expression flags")
    parse(pattern, flags)


@cache_if_short(256, MAX_CACHED_SOURCE)
def parse(source: str, flags: str) -> Pattern:
    """Parse a pattern whose flags are valid."""
    return _Parser(source, flags).parse()


def _count(digits: str) -> int:
    digits = digits.lstrip("0") or "0"
    return UNBOUNDED if len(digits) > 10 else min(int(digits), UNBOUNDED)


def _count_openings(source: str) -> Counter[str]:
    """How often each way to open a group is used. A limit can end this between any two."""
    counts: Counter[str] = Counter()
    in_class = False
    for match in _ESCAPES_AND_BRACKETS.finditer(source):
        token = match[0]
        if token in ("[", "]"):
            in_class = token == "["
        elif token[0] == "(" and not in_class:
            counts[token] += 1
    return counts


class _OpenGroup:
    """A group whose closing parenthesis is still to come."""

    def __init__(self, kind: GroupKind, groups_before: int, outer_modifiers: str) -> None:
        self.kind = kind
        self.groups_before = groups_before
        self.outer_modifiers = outer_modifiers
        self.alternatives: list[list[Node]] = [[]]
        self.names: set[str] = set()
        """Group names in the current alternative, which may not repeat."""
        self.earlier_names: set[str] = set()

    def start_alternative(self) -> None:
        self.alternatives.append([])
        self.earlier_names |= self.names
        self.names = set()

    def close(self) -> Node:
        options = [terms[0] if len(terms) == 1 else Sequence(terms) for terms in self.alternatives]
        body = options[0] if len(options) == 1 else Disjunction(options)
        if self.kind == "capture":
            return Capture(self.groups_before + 1, body)
        if self.kind == "plain":
            return body
        return Lookaround(body, behind="<" in self.kind, negated="!" in self.kind)


class _Parser(ClassParser):
    def __init__(self, source: str, flags: str) -> None:
        super().__init__(source, flags)
        # What `\1` and `\k` mean depends on groups that may come later.
        openings = _count_openings(source)
        self.total_groups = openings["("] + openings["(?<"]
        self.has_named_groups = "(?<" in openings
        self.group_count = 0
        self.group_names: dict[str, list[int]] = {}
        self.named_references: list[tuple[str, Backreference]] = []
        self.open_groups = [_OpenGroup("plain", 0, flags)]

    def parse(self) -> Pattern:
        source = self.source
        while self.position < len(source):
            char = source[self.position]
            if char not in _SPECIAL:
                self._add_atom(self.literal(self.read_character(self.unicode)), self.group_count)
            else:
                self._read_special(char)
        if len(self.open_groups) > 1:
            self.fail("Unterminated group")
        for name, reference in self.named_references:
            if name not in self.group_names:
                self.fail("Invalid named capture referenced")
            reference.numbers.extend(self.group_names[name])
        body = self.open_groups[0].close()
        return Pattern(body, self.unicode, self.group_count, self.group_names)

    def _read_special(self, char: str) -> None:
        if char in _QUANTIFIERS or (char == "{" and self.scan(_BRACED_QUANTIFIER)):
            self.fail("Nothing to repeat")
        self.position += 1
        if char == "(":
            self._open_group()
        elif char == ")":
            self._close_group()
        elif char == "|":
            self.open_groups[-1].start_alternative()
        elif char in "^$":
            self._add(Anchor(at_end=char == "$", multiline="m" in self.modifiers))
        elif char == "\\" and (self.eat("b") or self.eat("B")):
            self._add(WordBoundary(negated=self.peek(-1) == "B", word=self.fold(WORD)))
        else:
            self._add_atom(self._read_atom(char), self.group_count)

    def _read_atom(self, char: str) -> Node:
        if char == "\\":
            return self._read_atom_escape()
        if char == "[":
            return self.set_node(self.read_class())
        if char == ".":
            return Characters(EVERYTHING if "s" in self.modifiers else NOT_LINE_TERMINATORS)
        if self.unicode:
            self.fail("Lone quantifier brackets")
        return self.literal(ord(char))

    def _read_atom_escape(self) -> Node:
        if members := self.read_class_escape(in_class=False):
            return self.set_node(members)
        ignore_case = "i" in self.modifiers
        if digits := self.scan(_DECIMAL_ESCAPE):
            if (number := _count(digits[0])) <= self.total_groups:
                return Backreference([number], ignore_case)
            if self.unicode:
                self.fail("Invalid escape")
            self.position = digits.start()
        elif (self.unicode or self.has_named_groups) and self.eat("k"):
            if not self.eat("<"):
                self.fail("Invalid named reference")
            reference = Backreference([], ignore_case)
            self.named_references.append((self.read_group_name(), reference))
            return reference
        return self.literal(self.read_character_escape(in_class=False))

    def _add(self, term: Node) -> None:
        self.open_groups[-1].alternatives[-1].append(term)

    def _add_atom(self, atom: Node, groups_before: int) -> None:
        if counts := self._read_quantifier():
            captures = range(groups_before + 1, self.group_count + 1)
            atom = Repeat(atom, *counts, not self.eat("?"), captures)
        self._add(atom)

    def _read_quantifier(self) -> tuple[int, int] | None:
        if (char := self.peek()) != "{":
            self.position += char in _QUANTIFIERS
            return _QUANTIFIERS.get(char)
        if not (braces := self.scan(_BRACED_QUANTIFIER)):
            if self.unicode:
                self.fail("Incomplete quantifier")
            return None
        least = _count(braces[1])
        most = _count(braces[3]) if braces[3] else UNBOUNDED if braces[2] else least
        if least > most:
            self.fail("numbers out of order in {} quantifier")
        return least, most

    def _open_group(self) -> None:
        if len(self.open_groups) > MAX_NESTING:
            self.fail("Regular expression too large")
        outer_modifiers = self.modifiers
        kind = self._read_group_kind() if self.eat("?") else "capture"
        self.open_groups.append(_OpenGroup(kind, self.group_count, outer_modifiers))
        if kind == "capture":
            self.group_count += 1
            if self.group_count > MAX_GROUPS:
                self.fail("Too many captures")

    def _read_group_kind(self) -> GroupKind:
        if self.eat(":"):
            return "plain"
        for kind in _LOOKAROUNDS:
            if self.eat(kind):
                return kind
        if not self.eat("<"):
            self._read_modifiers()
            return "plain"
        name = self.read_group_name()
        if any(name in group.names for group in self.open_groups):
            self.fail("Duplicate capture group name")
        self.open_groups[-1].names.add(name)
        self.group_names.setdefault(name, []).append(self.group_count + 1)
        return "capture"

    def _read_modifiers(self) -> None:
        modifiers = self.scan(_MODIFIERS)
        assert modifiers
        added, removed = modifiers.groups("")
        if len(set(added + removed)) < len(added + removed):
            self.fail("Repeated flag in flag group")
        if self.peek() == "-":
            self.fail("Multiple dashes in flag group")
        if not self.eat(":"):
            self.fail("Invalid group")
        if not added + removed:
            self.fail("Invalid flag group")
        self.modifiers = "".join(flag for flag in self.modifiers + added if flag not in removed)

    def _close_group(self) -> None:
        if len(self.open_groups) == 1:
            self.fail("Unmatched ')'")
        group = self.open_groups.pop()
        self.modifiers = group.outer_modifiers
        self.open_groups[-1].names |= group.names | group.earlier_names
        if group.kind in ("<=", "<!") or (self.unicode and group.kind in ("=", "!")):
            if self._read_quantifier():
                self.fail("Invalid quantifier")
            self._add(group.close())
        else:
            self._add_atom(group.close(), group.groups_before)
