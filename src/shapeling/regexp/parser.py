"""The pattern parser: https://tc39.es/ecma262/#sec-patterns, with the syntax of Annex B."""

import re
from functools import lru_cache

from shapeling.limits.lazy import lazy_attribute
from shapeling.limits.quota import cache_if_short

from .charsets import EVERYTHING, NOT_LINE_TERMINATORS, WORD
from .classes import MAX_NESTING, ClassParser
from .flags import MAX_CACHED_SOURCE, RegExpSyntaxError, are_valid_flags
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

__stops__ = "anywhere"

__all__ = ["RegExpSyntaxError", "are_valid_flags", "parse", "validate"]

MAX_GROUPS = 32767

_MAX_KNOWN_TERMS = 512
_GROUP_KINDS: dict[str, GroupKind] = {":": "plain", "=": "=", "!": "!", "<=": "<=", "<!": "<!"}
_QUANTIFIERS = {"*": (0, UNBOUNDED), "+": (1, UNBOUNDED), "?": (0, 1)}
_SPECIAL = frozenset("^$\\.*+?()[]{}|")
_BRACED_QUANTIFIER = r"\{([0-9]+)(,([0-9]+)?)?\}"
_DECIMAL_ESCAPE = "[1-9][0-9]*"
_MODIFIERS = "([ims]*)(?:-([ims]*))?"
_ESCAPES_AND_BRACKETS = r"(?s)\\.|\[|\]|\((?:\?(?:<[=!]?)?)?"
# Text that means the same wherever it is: a run of literals, or one short term with no group in it.
_SIMPLE_TERMS = re.compile(
    r"(?:([ -#%-',\-/->@-Z_-z~]{1,999})"
    r"|(?:[ -',-Z^-z~]|\\[pP]\{\w{1,40}\}|\\[^0-9ckux]|\[(?:[^\\\]]|\\[^k]){0,200}\])"
    r"(?:(?:[*+?]|\{[0-9,]{1,9}\})\??)?)(?![*+?{])",
    re.ASCII,
)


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


@lru_cache(maxsize=12)
def _known_terms(modifiers: frozenset[str]) -> dict[str, Node]:
    """The simple terms that have been read under these flags, by their text."""
    return {}


class _OpenGroup:
    """A group whose closing parenthesis is still to come."""

    # Group names in the current alternative, which may not repeat, and in those before it.
    names: frozenset[str] | set[str] = frozenset()
    earlier_names: frozenset[str] | set[str] = frozenset()

    def __init__(self, kind: GroupKind, groups_before: int, outer_modifiers: str) -> None:
        self.kind = kind
        self.groups_before = groups_before
        self.outer_modifiers = outer_modifiers
        self.alternatives: list[Node] = []
        self.terms: list[Node] = []

    def add_names(self, names: frozenset[str] | set[str]) -> None:
        self.names = self.names or set()
        self.names |= names

    def end_alternative(self) -> None:
        terms, self.terms = self.terms, []
        self.alternatives.append(terms[0] if len(terms) == 1 else Sequence(terms))
        if self.names:
            self.earlier_names = self.earlier_names or set()
            self.earlier_names |= self.names
            self.names = frozenset()

    def close(self) -> Node:
        self.end_alternative()
        options = self.alternatives
        body = options[0] if len(options) == 1 else Disjunction(options)
        if self.kind == "capture":
            return Capture(self.groups_before + 1, body)
        if self.kind == "plain":
            return body
        return Lookaround(body, behind="<" in self.kind, negated="!" in self.kind)


class _Parser(ClassParser):
    def __init__(self, source: str, flags: str) -> None:
        super().__init__(source, flags)
        self.group_count = 0
        self.group_names: dict[str, list[int]] = {}
        self.named_references: list[tuple[str, Backreference]] = []
        self.group = _OpenGroup("plain", 0, flags)
        self.open_groups = [self.group]
        self._set_modifiers(flags)
        self.has_named_groups = "\\k" in source and "(?<" in self.openings

    @lazy_attribute
    def openings(self) -> list[str]:
        """How each capturing group opens. What `\\1` and `\\k` mean depends on later ones too."""
        openings = []
        in_class = False
        for match in re.finditer(_ESCAPES_AND_BRACKETS, self.source):
            token = match[0]
            if token in ("[", "]"):
                in_class = token == "["
            elif token in ("(", "(?<") and not in_class:
                openings.append(token)
        return openings

    def _set_modifiers(self, modifiers: str) -> None:
        self.modifiers = modifiers
        self.known_terms = _known_terms(frozenset(modifiers).difference("dgy"))

    def parse(self) -> Pattern:
        source, simple_terms = self.source, _SIMPLE_TERMS.match
        while (position := self.position) < len(source):
            char = source[position]
            if char in "(|)":
                self.position += 1
                if char == "(":
                    self._open_group()
                elif char == ")":
                    self._close_group()
                else:
                    self.group.end_alternative()
            elif (simple := simple_terms(source, position)) is None:
                self._read_term()
            else:
                text, known, terms = simple[0], self.known_terms, self.group.terms
                if simple.lastindex:
                    for char in text:
                        terms.append(known.get(char) or self._learn(char, self.literal(ord(char))))
                    self.position += len(text)
                elif term := known.get(text):
                    terms.append(term)
                    self.position += len(text)
                else:
                    self._read_term()
                    if self.position == simple.end():
                        self._learn(text, terms[-1])
        if len(self.open_groups) > 1:
            self.fail("Unterminated group")
        for name, reference in self.named_references:
            if name not in self.group_names:
                self.fail("Invalid named capture referenced")
            reference.numbers.extend(self.group_names[name])
        return Pattern(self.group.close(), self.unicode, self.group_count, self.group_names)

    def _learn(self, text: str, term: Node) -> Node:
        if len(self.known_terms) >= _MAX_KNOWN_TERMS:
            self.known_terms.clear()
        self.known_terms[text] = term
        return term

    def _read_term(self) -> None:
        char = self.source[self.position]
        if char not in _SPECIAL:
            self._add_atom(self.literal(self.read_character(self.unicode)), self.group_count)
            return
        if char in _QUANTIFIERS or (char == "{" and self.scan(_BRACED_QUANTIFIER)):
            self.fail("Nothing to repeat")
        self.position += 1
        if char in "^$":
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
        if "1" <= self.peek() <= "9" and (digits := self.scan(_DECIMAL_ESCAPE)):
            if (number := _count(digits[0])) <= self.group_count or number <= len(self.openings):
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
        self.group.terms.append(term)

    def _add_atom(self, atom: Node, groups_before: int) -> None:
        is_repeated = self.source.startswith(("*", "+", "?", "{"), self.position)
        if is_repeated and (counts := self._read_quantifier()):
            captures = range(groups_before + 1, self.group_count + 1)
            atom = Repeat(atom, *counts, not self.eat("?"), captures or range(0))
        self.group.terms.append(atom)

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
        self.group = _OpenGroup(kind, self.group_count, outer_modifiers)
        self.open_groups.append(self.group)
        if kind == "capture":
            self.group_count += 1
            if self.group_count > MAX_GROUPS:
                self.fail("Too many captures")

    def _read_group_kind(self) -> GroupKind:
        for opening, kind in _GROUP_KINDS.items():
            if self.eat(opening):
                return kind
        if not self.eat("<"):
            self._read_modifiers()
            return "plain"
        name = self.read_group_name()
        if any(name in group.names for group in self.open_groups):
            self.fail("Duplicate capture group name")
        self.group.add_names({name})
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
        self._set_modifiers("".join(flag for flag in self.modifiers + added if flag not in removed))

    def _close_group(self) -> None:
        if len(self.open_groups) == 1:
            self.fail("Unmatched ')'")
        group = self.open_groups.pop()
        self.group = self.open_groups[-1]
        if self.modifiers is not group.outer_modifiers:
            self._set_modifiers(group.outer_modifiers)
        node = group.close()
        if group.earlier_names:
            self.group.add_names(group.earlier_names)
        if type(node) is Lookaround and group.kind != "plain" and (node.behind or self.unicode):
            if self._read_quantifier():
                self.fail("Invalid quantifier")
            self._add(node)
        else:
            self._add_atom(node, group.groups_before)
