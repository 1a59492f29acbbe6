"""The middle layer of the pattern parser: character classes and class escapes."""

from shapeling.unicode import ranges as sets
from shapeling.unicode.ranges import Ranges

from .charsets import DIGITS, WHITE_SPACE, WORD, canonical_forms, united, with_case_variants
from .nodes import Characters, Disjunction, Node, Sequence
from .scanner import Scanner

__stops__ = "anywhere"

MAX_NESTING = 256
"""How deep groups, and classes, may nest."""

_PROPERTY = r"(?a)\{(?:(\w+)=)?(\w+)\}"
_CLASS_ESCAPES = frozenset("dDsSwW")
_SET_SYNTAX_CHARACTERS = frozenset("()[]{}/-|")
_SET_PUNCTUATORS = frozenset("&-!#%,:;<=>@`~")
_SET_DOUBLED_PUNCTUATORS = frozenset("&!#$%*+,.:;<=>?@^`~")

Strings = frozenset[tuple[int, ...]]


class CharSet:
    """https://tc39.es/ecma262/#pattern-charset

    When case is ignored, `ranges` has every variant of its members and `strings` is folded.
    """

    __slots__ = ("may_contain_strings", "ranges", "strings")

    def __init__(
        self, ranges: Ranges, strings: Strings = frozenset(), may_contain_strings: bool = False
    ) -> None:
        self.ranges = ranges
        self.strings = strings
        self.may_contain_strings = may_contain_strings


class ClassParser(Scanner):
    def __init__(self, source: str, flags: str) -> None:
        super().__init__(source, flags)
        self.unicode_sets = "v" in flags
        self.modifiers = flags
        """The flags in force at the cursor."""

    def fold(self, ranges: Ranges) -> Ranges:
        return with_case_variants(ranges, self.unicode) if "i" in self.modifiers else ranges

    def literal(self, character: int) -> Characters:
        return Characters(self.fold((character, character + 1)))

    def set_node(self, members: CharSet) -> Node:
        """Longer strings are tried first, so the empty string comes after single characters."""
        characters = Characters(members.ranges)
        if not members.strings:
            return characters
        alternatives: list[Node] = [
            Sequence([self.literal(character) for character in string])
            for string in sorted(members.strings, key=lambda string: (-len(string), string))
        ]
        alternatives.insert(len(alternatives) - (() in members.strings), characters)
        return Disjunction(alternatives)

    def read_class_escape(self, in_class: bool) -> CharSet | None:
        """https://tc39.es/ecma262/#prod-CharacterClassEscape, if one follows the backslash."""
        letter = self.peek()
        if letter in _CLASS_ESCAPES:
            self.position += 1
            ranges = (
                DIGITS if letter in "dD" else WHITE_SPACE if letter in "sS" else self.fold(WORD)
            )
            return CharSet(sets.complement(ranges) if letter.isupper() else ranges)
        if not self.unicode or letter not in ("p", "P"):
            return None
        self.position += 1
        members = self._read_property()
        if members is None or (letter == "P" and members.may_contain_strings):
            self.fail("Invalid property name" + " in character class" * in_class)
        if letter == "p":
            return CharSet(self.fold(members.ranges), members.strings, members.may_contain_strings)
        if self.unicode_sets:
            return CharSet(sets.complement(self.fold(members.ranges)))
        return CharSet(self.fold(sets.complement(members.ranges)))

    def _read_property(self) -> CharSet | None:
        from shapeling.unicode.properties import (
            binary_property,
            property_of_strings,
            property_value,
        )

        if not (expression := self.scan(_PROPERTY)):
            return None
        name, value = expression.groups()
        try:
            return CharSet(property_value(name or "General_Category", value))
        except KeyError:
            if name:
                return None
        try:
            return CharSet(binary_property(value))
        except KeyError:
            if not self.unicode_sets:
                return None
        try:
            return self._set_of_strings(property_of_strings(value))
        except KeyError:
            return None

    def _set_of_strings(self, strings: Strings) -> CharSet:
        singles = sets.from_code_points(string[0] for string in strings if len(string) == 1)
        forms = canonical_forms(unicode=True) if "i" in self.modifiers else {}
        others = frozenset(
            tuple(forms.get(character, character) for character in string)
            for string in strings
            if len(string) != 1
        )
        return CharSet(self.fold(singles), others, bool(others))

    def read_class(self, depth: int = 0) -> CharSet:
        """https://tc39.es/ecma262/#prod-CharacterClass, after the `[`."""
        if depth == MAX_NESTING:
            self.fail("Regular expression too large")
        negated = self.eat("^")
        members = self._read_set_expression(depth) if self.unicode_sets else self._read_ranges()
        if not negated:
            return members
        if members.may_contain_strings:
            self.fail("Negated character class may contain strings")
        return CharSet(sets.complement(members.ranges))

    def _read_ranges(self) -> CharSet:
        literals: list[tuple[int, int]] = []
        escapes: list[Ranges] = []
        while self._read_plain_ranges(literals) != "]":
            atoms = [self._read_class_atom()]
            if self.peek() == "-" and self.peek(1) != "]":
                self.position += 1
                first, last = atoms[0], self._read_class_atom()
                if isinstance(first, int) and isinstance(last, int):
                    literals.append(self._span(first, last))
                    continue
                if self.unicode:
                    self.fail("Invalid character class")
                atoms += ord("-"), last
            for atom in atoms:
                if isinstance(atom, int):
                    literals.append((atom, atom + 1))
                else:
                    escapes.append(atom.ranges)
        self.position += 1
        ranges = self.fold(sets.from_spans(literals))
        return CharSet(united(ranges, *escapes) if escapes else ranges)

    def _read_plain_ranges(self, spans: list[tuple[int, int]]) -> str:
        """A shortcut for members and ranges with no escape. Gives the character after them."""
        source, position = self.source, self.position
        end, limit = len(source) - 2, "\ud800" if self.unicode else "\uffff"
        while position < end and (first := source[position]) < limit and first not in "\\]":
            if source[position + 1] != "-":
                last, position = first, position + 1
            elif first <= (last := source[position + 2]) < limit and last not in "\\]":
                position += 3
            else:
                break
            spans.append((ord(first), ord(last) + 1))
        self.position = position
        return source[position : position + 1]

    def _span(self, first: int, last: int) -> tuple[int, int]:
        if first > last:
            self.fail("Range out of order in character class")
        return first, last + 1

    def _read_class_atom(self) -> int | CharSet:
        char = self.peek()
        if not char:
            self.fail("Unterminated character class")
        if char != "\\":
            return self.read_character(self.unicode)
        self.position += 1
        return self.read_class_escape(in_class=True) or self.read_character_escape(in_class=True)

    def _read_set_expression(self, depth: int) -> CharSet:
        """https://tc39.es/ecma262/#prod-ClassSetExpression, and the closing bracket."""
        operands: list[CharSet] = []
        while not self.eat("]"):
            operand = self._read_set_operand(depth)
            if self.peek() == "-" and self.peek(1) != "-":
                self.position += 1
                last = self._read_set_operand(depth)
                if not (isinstance(operand, int) and isinstance(last, int)):
                    self.fail("Invalid character class")
                operand = CharSet(self.fold(self._span(operand, last)))
            elif not operands and (operator := self._peek_set_operator()):
                return self._read_set_operations(self._as_set(operand), operator, depth)
            if self._peek_set_operator():
                self.fail("Invalid set operation in character class")
            operands.append(self._as_set(operand))
        return CharSet(
            united(*[operand.ranges for operand in operands]),
            frozenset().union(*[operand.strings for operand in operands]),
            any(operand.may_contain_strings for operand in operands),
        )

    def _peek_set_operator(self) -> str:
        pair = self.peek() + self.peek(1)
        return pair if pair in ("&&", "--") else ""

    def _read_set_operations(self, left: CharSet, operator: str, depth: int) -> CharSet:
        while not self.eat("]"):
            if self.peek() and not self.eat(operator):
                self.fail("Invalid set operation in character class")
            if operator == "&&" and self.peek() == "&":
                self.fail("Invalid character in character class")
            right = self._as_set(self._read_set_operand(depth))
            if operator == "&&":
                left = CharSet(
                    sets.intersection(left.ranges, right.ranges),
                    left.strings & right.strings,
                    left.may_contain_strings and right.may_contain_strings,
                )
            else:
                left = CharSet(
                    sets.difference(left.ranges, right.ranges),
                    left.strings - right.strings,
                    left.may_contain_strings,
                )
        return left

    def _as_set(self, operand: int | CharSet) -> CharSet:
        return CharSet(self.literal(operand).ranges) if isinstance(operand, int) else operand

    def _read_set_operand(self, depth: int) -> int | CharSet:
        if self.eat("["):
            return self.read_class(depth + 1)
        if self.eat("\\q{"):
            return self._read_string_disjunction()
        if self.eat("\\"):
            if escape := self.read_class_escape(in_class=True):
                return escape
            self.position -= 1
        return self._read_set_character()

    def _read_string_disjunction(self) -> CharSet:
        strings: list[list[int]] = [[]]
        while not self.eat("}"):
            if self.eat("|"):
                strings.append([])
            else:
                strings[-1].append(self._read_set_character())
        return self._set_of_strings(frozenset(map(tuple, strings)))

    def _read_set_character(self) -> int:
        char = self.peek()
        if not char:
            self.fail("Unterminated character class")
        if char in _SET_SYNTAX_CHARACTERS:
            self.fail("Invalid character in character class")
        if char in _SET_DOUBLED_PUNCTUATORS and self.peek(1) == char:
            self.fail("Invalid set operation in character class")
        if self.eat("\\") and self.peek() not in _SET_PUNCTUATORS:
            return self.read_character_escape(in_class=True)
        return self.read_character(unicode=True)
