"""Early errors, in V8's words."""

import pytest

from shapeling.regexp.classes import MAX_NESTING
from shapeling.regexp.parser import RegExpSyntaxError, parse, validate


@pytest.mark.parametrize(
    ("source", "flags", "reason"),
    [
        ("(", "", "Unterminated group"),
        (")", "g", "Unmatched ')'"),
        ("[a-", "", "Unterminated character class"),
        ("a**", "", "Nothing to repeat"),
        ("{1}", "", "Nothing to repeat"),
        ("a{2,1}", "", "numbers out of order in {} quantifier"),
        ("a{", "u", "Incomplete quantifier"),
        ("}", "u", "Lone quantifier brackets"),
        ("(?=a)*", "u", "Invalid quantifier"),
        ("(?<=a)*", "", "Invalid quantifier"),
        ("\\", "", "\\ at end of pattern"),
        (r"\a", "u", "Invalid escape"),
        (r"\2(a)", "u", "Invalid escape"),
        (r"\00", "u", "Invalid decimal escape"),
        (r"\u{110000}", "u", "Invalid Unicode escape"),
        ("[b-a]", "", "Range out of order in character class"),
        (r"[\d-a]", "u", "Invalid character class"),
        (r"\p{letter}", "u", "Invalid property name"),
        (r"\p{RGI_Emoji}", "u", "Invalid property name"),
        (r"[^\q{ab}]", "v", "Negated character class may contain strings"),
        ("[a&&b--c]", "v", "Invalid set operation in character class"),
        ("[(]", "v", "Invalid character in character class"),
        ("(?<1>a)", "", "Invalid capture group name"),
        ("(?<n>a)(?:b|(?<n>c))", "", "Duplicate capture group name"),
        (r"(?<n>a)\k", "", "Invalid named reference"),
        (r"\k<m>(?<n>a)", "", "Invalid named capture referenced"),
        ("(?x:a)", "", "Invalid group"),
        ("(?i-i:a)", "", "Repeated flag in flag group"),
        ("(?-:a)", "", "Invalid flag group"),
        pytest.param("(" * (MAX_NESTING + 1), "", "Regular expression too large", id="groups"),
        pytest.param("[" * (MAX_NESTING + 1), "v", "Regular expression too large", id="classes"),
    ],
)
def test_error(source, flags, reason):
    with pytest.raises(RegExpSyntaxError) as error:
        validate(source, flags)
    assert str(error.value) == f"Invalid regular expression: /{source}/{flags}: {reason}"


@pytest.mark.parametrize("flags", ["x", "gg", "uv"])
def test_invalid_flags(flags):
    with pytest.raises(RegExpSyntaxError, match="Invalid regular expression flags"):
        validate("a", flags)


def test_unquantified_lookarounds_are_valid_with_the_unicode_flag():
    assert parse("(?=(a))(?<!(b))", "u").group_count == 2


def test_group_names():
    assert parse(r"[(](?<\u{61}>.)|(?<a>.)(?<é>.)", "").group_names == {"a": [1, 2], "é": [3]}
