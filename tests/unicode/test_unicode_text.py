import random

import pytest

from shapeling.unicode import ranges
from shapeling.unicode.case import to_lower, to_upper
from shapeling.unicode.identifiers import is_id_continue, is_id_start
from shapeling.unicode.properties import binary_property, property_of_strings, property_value
from shapeling.unicode.utf16 import code_point_at, from_utf16, splits_pair, to_utf16


def test_utf16_round_trip_keeps_lone_surrogates():
    text, units = "\ude00a😀\ud83d", "\ude00a\ud83d\ude00\ud83d"
    assert to_utf16(text) == units
    assert from_utf16(units) == text
    assert [code_point_at(units, index) for index in (2, 3, 4)] == [0x1F600, 0xDE00, 0xD83D]
    assert [index for index in range(6) if splits_pair(units, index)] == [3]


@pytest.mark.parametrize("start", ["", "a"])
def test_a_long_text_is_not_converted_in_mid_pair(start):
    text = start + "😀" * 600_001
    assert from_utf16(to_utf16(text)) == text


@pytest.mark.parametrize(
    ("char", "start", "part"),
    [
        ("$", True, True),
        ("1", False, True),
        ("-", False, False),
        ("℘", True, True),
        ("\u200c", False, True),
        ("\u200d", False, True),
        ("\U00010940", True, True),  # New in Unicode 17.
        ("😀", False, False),
    ],
)
def test_identifiers(char, start, part):
    assert (is_id_start(ord(char)), is_id_continue(ord(char))) == (start, part)


@pytest.mark.parametrize(
    ("text", "upper", "lower"),
    [
        ("aB", "AB", "ab"),
        ("ßİ", "SSİ", "ßi\u0307"),
        ("ΑΣ Σ Α.Σ.Α", "ΑΣ Σ Α.Σ.Α", "ας σ α.σ.α"),
        ("𐐀𐐨\ud800", "𐐀𐐀\ud800", "𐐨𐐨\ud800"),
        ("\ua7ce\ua7cf", "\ua7ce\ua7ce", "\ua7cf\ua7cf"),  # New in Unicode 17.
    ],
    ids=ascii,
)
def test_case(text, upper, lower):
    assert to_upper(to_utf16(text)) == to_utf16(upper)
    assert to_lower(to_utf16(text)) == to_utf16(lower)


def test_properties():
    assert binary_property("AHex") == (0x30, 0x3A, 0x41, 0x47, 0x61, 0x67)
    assert property_value("gc", "Zl") == (0x2028, 0x2029)
    assert property_value("sc", "Ogam") == property_value("Script", "Ogham") == (0x1680, 0x169D)
    assert (0x23, 0xFE0F, 0x20E3) in property_of_strings("RGI_Emoji")
    with pytest.raises(KeyError):
        binary_property("Other_Alphabetic")


def test_ranges_behave_like_sets():
    rng = random.Random(0)
    for _ in range(200):
        left, right = (set(rng.sample(range(12), rng.randint(0, 12))) for _ in range(2))
        a, b = ranges.from_code_points(left), ranges.from_code_points(right)
        assert ranges.union(a, b) == ranges.from_code_points(left | right)
        assert ranges.intersection(a, b) == ranges.from_code_points(left & right)
        assert ranges.difference(a, b) == ranges.from_code_points(left - right)
        assert ranges.clip(a, 3, 8) == ranges.from_code_points(left & set(range(3, 8)))
        assert ranges.size(a) == len(left)
