"""The characters of ECMAScript identifiers."""

from .properties import binary_property
from .ranges import contains

__stops__ = "anywhere"

_ASCII_START = frozenset(b"$_ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz")
_ASCII_CONTINUE = _ASCII_START | frozenset(b"0123456789")


def is_id_start(code_point: int) -> bool:
    """https://tc39.es/ecma262/#prod-IdentifierStartChar"""
    if code_point < 0x80:
        return code_point in _ASCII_START
    return contains(binary_property("ID_Start"), code_point)


def is_id_continue(code_point: int) -> bool:
    """https://tc39.es/ecma262/#prod-IdentifierPartChar (ID_Continue has ZWNJ and ZWJ)"""
    if code_point < 0x80:
        return code_point in _ASCII_CONTINUE
    return contains(binary_property("ID_Continue"), code_point)
