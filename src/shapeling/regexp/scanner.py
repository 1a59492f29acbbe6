"""The bottom layer of the pattern parser: a cursor, escapes and group names."""

import re
from typing import NoReturn

from shapeling.unicode.identifiers import is_id_continue, is_id_start
from shapeling.unicode.utf16 import code_point_at, from_code_point

from .flags import RegExpSyntaxError

__stops__ = "anywhere"

_CONTROL_ESCAPES = {"f": 0x0C, "n": 0x0A, "r": 0x0D, "t": 0x09, "v": 0x0B}
_SYNTAX_CHARACTERS = frozenset("^$\\.*+?()[]{}|/")
_HEX_DIGITS = frozenset("0123456789ABCDEFabcdef")
# Tokens that most patterns do without, so `re` compiles them when they are needed.
_OCTAL = "[0-3][0-7]{0,2}|[4-7][0-7]?"
_BRACED_HEX_DIGITS = r"\{([0-9A-Fa-f]+)\}"
_TRAIL_ESCAPE = r"\\u([Dd][C-Fc-f][0-9A-Fa-f]{2})"


class Scanner:
    def __init__(self, source: str, flags: str) -> None:
        self.source = source
        self.flags = flags
        self.position = 0
        self.unicode = "u" in flags or "v" in flags
        self.has_named_groups = False

    def fail(self, reason: str) -> NoReturn:
        raise RegExpSyntaxError(
            f"Invalid regular expression: /{self.source}/{self.flags}: {reason}"
        )

    def peek(self, ahead: int = 0) -> str:
        """The next code unit, or "" at the end."""
        position = self.position + ahead
        return self.source[position : position + 1]

    def eat(self, text: str) -> bool:
        if self.source.startswith(text, self.position):
            self.position += len(text)
            return True
        return False

    def scan(self, token: str) -> re.Match[str] | None:
        match = re.compile(token).match(self.source, self.position)
        if match:
            self.position = match.end()
        return match

    def read_character(self, unicode: bool) -> int:
        if unicode:
            character = code_point_at(self.source, self.position)
        else:
            character = ord(self.source[self.position])
        self.position += 2 if character > 0xFFFF else 1
        return character

    def read_character_escape(self, in_class: bool) -> int:
        """https://tc39.es/ecma262/#prod-annexB-CharacterEscape, after the backslash."""
        letter = self.peek()
        if not letter:
            self.fail("\\ at end of pattern")
        if "0" <= letter <= "7":
            return self._read_octal_escape(in_class)
        self.position += 1
        if letter in _CONTROL_ESCAPES:
            return _CONTROL_ESCAPES[letter]
        if letter == "c":
            return self._read_control_letter(in_class)
        if letter == "x" and (character := self._read_hex_digits(2)) is not None:
            return character
        if letter == "u":
            if (character := self._read_unicode_escape(self.unicode)) is not None:
                return character
            if self.unicode:
                self.fail("Invalid Unicode escape")
        if in_class and letter == "b":
            return 0x08
        if self.unicode:
            if letter not in _SYNTAX_CHARACTERS and not (in_class and letter == "-"):
                self.fail("Invalid escape")
        elif letter == "k" and self.has_named_groups:
            self.fail("Invalid escape")
        return ord(letter)

    def _read_octal_escape(self, in_class: bool) -> int:
        if self.unicode and (self.peek() != "0" or "0" <= self.peek(1) <= "9"):
            self.fail("Invalid class escape" if in_class else "Invalid decimal escape")
        digits = self.scan(_OCTAL)
        assert digits
        return int(digits[0], 8)

    def _read_control_letter(self, in_class: bool) -> int:
        letter = self.peek()
        lenient = in_class and not self.unicode
        if letter.isascii() and (letter.isalpha() or (lenient and letter.isdigit())):
            self.position += 1
            return ord(letter) % 32
        if lenient and self.eat("_"):
            return ord("_") % 32
        if self.unicode:
            self.fail("Invalid Unicode escape")
        # The backslash stands for itself, and the `c` is read again.
        self.position -= 1
        return ord("\\")

    def _read_unicode_escape(self, unicode: bool) -> int | None:
        if unicode and self.peek() == "{" and (braced := self.scan(_BRACED_HEX_DIGITS)):
            character = int(braced[1], 16)
            return character if character <= 0x10FFFF else None
        unit = self._read_hex_digits(4)
        if unicode and unit and 0xD800 <= unit <= 0xDBFF and (trail := self.scan(_TRAIL_ESCAPE)):
            return code_point_at(chr(unit) + chr(int(trail[1], 16)), 0)
        return unit

    def _read_hex_digits(self, count: int) -> int | None:
        digits = self.source[self.position : self.position + count]
        if len(digits) < count or not _HEX_DIGITS.issuperset(digits):
            return None
        self.position += count
        return int(digits, 16)

    def read_group_name(self) -> str:
        """https://tc39.es/ecma262/#prod-GroupName, after the `<`."""
        name = ""
        while not (name and self.eat(">")):
            if self.eat("\\u"):
                character = self._read_unicode_escape(unicode=True)
                if character is None:
                    self.fail("Invalid Unicode escape")
            else:
                character = self.read_character(unicode=True) if self.peek() else 0
            if not (is_id_continue(character) if name else is_id_start(character)):
                self.fail("Invalid capture group name")
            name += from_code_point(character)
        return name
