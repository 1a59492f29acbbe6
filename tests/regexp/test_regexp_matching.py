"""What patterns match, on the engine that a program picks and on the backtracker alone."""

import gc
import weakref

import pytest

from shapeling.regexp import backtracker
from shapeling.regexp.program import Program, compile_pattern
from shapeling.unicode.utf16 import to_utf16

CASES = [
    # Loops clear their captures and reject empty iterations.
    (r"(z)((a+)?(b+)?(c))*", "", "zaacbbbcac", ["zaacbbbcac", "z", "ac", "a", None, "c"]),
    (r"(a*)*", "", "b", ["", None]),
    (r"(a*)?", "", "b", ["", None]),
    (r"(?:|a)*", "", "aa", ["aa"]),
    (r"(a*)b\1+", "", "baaaac", ["b", ""]),
    (r"(?:(a)|b)*\1c", "", "abc", ["abc", None]),
    (r"(.*?)a(?!(a+)b\2c)\2(.*)", "", "baaabaac", ["baaabaac", "ba", None, "abaac"]),
    (r"\1(a)", "", "aa", ["a", "a"]),
    (r"(?:(?<n>a)|(?<n>b))\k<n>", "", "abb", ["bb", None, "b"]),
    # Lookbehind matches from right to left.
    (r"(?<=(\d+)(\d+))$", "", "1053", ["", "1", "053"]),
    (r"(?<=\1(a))b", "", "abaab", ["b", "a"]),
    (r"(?<=^|ab?)c.", "", "xc1abc2", ["c2"]),
    (r"(?<!(a)|bb)c(.)", "", "ac1bbc2bc3", ["c3", None, "3"]),
    # Anchors and built-in classes.
    (r"a$", "", "a\n", None),
    (r"^b$", "m", "a\u2028b\rc", ["b"]),
    (r"\B", "", "", [""]),
    (r".", "", "\r\u2029", None),
    (r"\s+", "", "\x1c\x85\ufeff\xa0", ["\ufeff\xa0"]),
    (r"[\w\d]", "", "é٣", None),
    # Case.
    (r"k", "i", "\u212a", None),
    (r"k", "iu", "\u212a", ["\u212a"]),
    (r"a\b", "iu", "aſ", None),
    (r"σ+", "i", "Σςσ", ["Σςσ"]),
    (r"ß", "i", "ẞ", None),
    (r"(é)\1", "i", "éÉ", ["éÉ", "é"]),
    (r"(𐐀)\1", "iu", "𐐀𐐨", ["𐐀𐐨", "𐐀"]),
    (r"\P{Lu}", "iu", "A", ["A"]),
    (r"\P{Lu}", "iv", "Aa", None),
    (r"a(?i:b(?-i:c))", "", "ABc aBC aBc", ["aBc"]),
    (r"(?s:.)(?m:^).", "", "\na", ["\na"]),
    # Code points.
    (r"^.$", "", "😀", None),
    (r"^.$", "u", "😀", ["😀"]),
    (r"\ude00", "u", "😀", None),
    (r"^(.+)(.)$", "u", "😀😀", ["😀😀", "😀", "😀"]),
    (r"^[a😀]+$", "u", "a😀" * 300 + "😀" * 300, ["a😀" * 300 + "😀" * 300]),
    (r"[a😀]*b|[a😀]+a", "u", "😀a😀", ["😀a"]),
    (r"(.)x\1", "u", "\ud83dx😀", None),
    (r"\p{Script=Sidetic}", "u", "a\U00010940", ["\U00010940"]),
    (r"[\p{L}--[a-z]]", "v", "abé", ["é"]),
    (r"[\q{a|abc|ab}&&\q{ab|a}]", "v", "abc", ["ab"]),
    (r"\p{RGI_Emoji_Flag_Sequence}", "v", "🇧🇪", ["🇧🇪"]),
    # Annex B.
    (r"\c1[\c1]", "", "\\c1\x11", ["\\c1\x11"]),
    (r"\8\101\400\k", "", "8A 0k", ["8A 0k"]),
    (r"a{,2}]", "", "a{,2}]", ["a{,2}]"]),
    (r"[\d-a]+", "", "b1-a", ["1-a"]),
    (r"(?=(a))?", "", "a", ["", None]),
    (r"b{9007199254740991}|a{1,9007199254740991}", "", "baa", ["aa"]),
]


@pytest.mark.parametrize(
    ("source", "flags", "subject", "expected"), CASES, ids=lambda value: ascii(value)[:30]
)
def test_match(source, flags, subject, expected):
    program, subject = Program(to_utf16(source), flags), to_utf16(subject)
    expected = expected and [group and to_utf16(group) for group in expected]
    for search in program.engine(subject).search, program.backtracker.search:
        match = search(subject, 0)
        assert (match and [match[0], *match.groups(None)]) == expected


@pytest.mark.parametrize(
    "source",
    [
        r'"(\\.|[^"\\])*"',
        r"<([a-z]+)>.*?</\1>",
        r"^(\s*)?\p{L}+$",
        r"(?<=^|\s+)#\w+",
        r"(?:(`+)[^`]+\1|x(?!(y)))z",
        r"(?:\n(?!(-+)).*)+",
    ],
)
def test_everyday_patterns_run_on_re_alone(source):
    assert Program(source, "gimu").engine("ascii").native


def test_nested_loops_that_must_repeat_nothing_are_kept_from_re():
    assert Program("(?:(?:a?){100}){100}b", "").engine("").native is None


def test_sticky_matches_only_at_the_position():
    engine = Program("(?<=a)b", "y").engine("ab")
    assert engine.execute("ab", 0) is None
    assert engine.execute("ab", 1).span() == (1, 2)


def test_position_inside_a_pair_steps_back():
    subject = to_utf16("😀")
    assert Program(".", "uy").engine(subject).execute(subject, 1).span() == (0, 2)


def test_long_subject_needs_no_recursion():
    assert Program("(?:(a)|b)*", "").backtracker.match("ab" * 10_000, 0).span() == (0, 20_000)


def test_backtrack_stack_is_bounded(monkeypatch):
    monkeypatch.setattr(backtracker, "MAX_STACK_ENTRIES", 1000)
    with pytest.raises(RecursionError):
        Program("(?:){2000000000}", "").engine("").search("", 0)


def test_programs_are_cached():
    assert compile_pattern("a", "g") is compile_pattern("a", "g")


@pytest.mark.parametrize(
    ("source", "flags", "tail"),
    [(r"\r?\n$", "", 2), (r"(a|.{3})$|b$", "u", 6), ("a$", "m", None), ("a+$", "", None)],
)
def test_a_search_for_a_bounded_ending_starts_near_the_end(source, flags, tail):
    assert compile_pattern(source, flags).tail == tail


@pytest.mark.parametrize(
    ("source", "flags", "text"),
    [
        (r"a\.b\/", "u", "a.b/"),
        (r"\{", "i", "{"),
        ("a", "i", None),
        (r"\d", "", None),
        ("", "", None),
    ],
)
def test_plain_text_is_compiled_without_a_tree(source, flags, text):
    program = Program(source, flags)
    found = program.engine("{ a.b/").search("{ a.b/", 0)
    assert (found and found[0] if "pattern" not in vars(program) else None) == text


def test_large_programs_do_not_pile_up_in_the_cache(monkeypatch):
    monkeypatch.setattr("shapeling.regexp.program.MAX_CACHED_CODE", 100_000)
    first = weakref.ref(compile_pattern(r"\p{L}" * 10, "u"))
    for count in range(10, 20):
        compile_pattern(r"\p{L}" * count, "u").engine("é")
    gc.collect()
    assert first() is None
