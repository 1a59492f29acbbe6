"""Random patterns give the same matches through `re` as on the backtracking matcher."""

import random

import pytest

from shapeling.builtins.regexp.sliced import execute_on_slice
from shapeling.limits.cpython import sre_code
from shapeling.objects.values import ConsString
from shapeling.regexp import guards
from shapeling.regexp.parser import RegExpSyntaxError
from shapeling.regexp.program import Program
from shapeling.unicode.utf16 import splits_pair, to_utf16

COMMON_ATOMS = ["a", "a", "b", "b", "c", ".", "[ab]", "[^a]", r"\1", r"\2", ""]
RARE_ATOMS = [
    *["A", "k", "s", "ſ", "é", "😀", "𐐀", r"\ud83d", r"\ude00", r"\n", "[]", "[^]", "[a😀]"],
    *[r"\w", r"\W", r"\s", r"\S", r"\d", r"[^\W]", r"\p{Lt}", r"\P{ASCII}", r"[\q{ab|a|}]"],
]
ASSERTIONS = ["^", "$", r"\b", r"\B"]
GROUPS = ["(", "(", "(", "(?:", "(?:", "(?=", "(?!", "(?<=", "(?<!"]
QUANTIFIERS = ["*", "+", "?", "*?", "+?", "??", "{2}", "{0,2}", "{1,2}?", "{2,}", "{0}"]
FLAGS = ["", "", "", "i", "m", "s", "u", "u", "iu", "v", "iv"]
ALPHABETS = ["ab", "abc", "aAb \n", [*"abAKſséÉ\u212a\u2028😀𐐨", "\ud83d", "\ude00"]]


def random_pattern(rng, groups=GROUPS, depth=3):
    def term():
        roll = rng.random()
        if roll < 0.08:
            return rng.choice(ASSERTIONS)
        if roll < 0.45 and depth:
            atom = rng.choice(groups) + random_pattern(rng, groups, depth - 1) + ")"
        else:
            atom = rng.choice(COMMON_ATOMS if rng.random() < 0.8 else RARE_ATOMS)
        return atom + (rng.choice(QUANTIFIERS) if atom and rng.random() < 0.4 else "")

    alternatives = rng.choice([1, 1, 1, 2, 2, 3])
    return to_utf16(
        "|".join("".join(term() for _ in range(rng.randint(1, 3))) for _ in range(alternatives))
    )


def random_subject(rng):
    return to_utf16("".join(rng.choices(rng.choice(ALPHABETS), k=rng.randint(0, 6))))


def spans(match):
    return match and match.regs


def random_cases(seed, flags=("y",)):
    """Programs, each with a subject and a position."""
    rng = random.Random(seed)
    for _ in range(500):
        source = random_pattern(rng, [*GROUPS, "(?i:", "(?-i:"], depth=rng.randint(1, 2))
        program = Program(source, rng.choice(FLAGS) + rng.choice(flags))
        try:
            program.check()
        except RegExpSyntaxError:
            continue
        for _ in range(8):
            subject = random_subject(rng)
            yield program, subject, rng.choice([0, rng.randint(0, len(subject))])


def checked_search(program, subject, position):
    start = position - (program.unicode and splits_pair(subject, position))
    engine, reference = program.engine(subject), program.backtracker
    case = (program.source, program.flags, subject, position)
    found = engine.search(subject, position)
    assert spans(found) == spans(reference.search(subject, start)), case
    assert spans(engine.execute(subject, position)) == spans(reference.match(subject, start)), case
    return found


@pytest.mark.parametrize("seed", range(4))
def test_engines_agree(seed):
    assert sum(hasattr(checked_search(*case), "re") for case in random_cases(seed)) > 500


@pytest.mark.parametrize("steps", [8, 30, 200])
def test_careful_engines_agree(monkeypatch, steps):
    monkeypatch.setattr("shapeling.regexp.program.is_limited", lambda: True)
    monkeypatch.setattr(guards, "MAX_STEPS", steps)
    monkeypatch.setattr(guards, "_HEAD_STEPS", steps / 2)
    careful = 0
    for program, subject, position in random_cases(steps):
        checked_search(program, subject, position)
        careful += program.engine(subject) not in (program.ascii_engine, program.general_engine)
    assert careful > 1000


@pytest.mark.parametrize("seed", range(2))
def test_a_slice_matches_in_place_as_its_copy_does(monkeypatch, seed):
    monkeypatch.setattr(ConsString, "MIN_SLICE_LENGTH", 0)
    monkeypatch.setattr("shapeling.builtins.regexp.sliced.MAX_COPIED", 0)
    rng, in_place = random.Random(seed), 0
    for program, subject, position in random_cases(seed, flags=("y", "g")):
        if not subject:
            continue
        before = random_subject(rng) or "a"
        sliced = ConsString(before + subject, "", len(subject), len(before))
        found = execute_on_slice(program, sliced, position)
        expected = program.engine(subject).execute(subject, position)
        assert spans(found) == spans(expected), (program.source, program.flags, before, subject)
        assert not found or found.groups(None) == expected.groups(None)
        in_place += sliced.start > 0
    assert in_place > 1500


def test_code_that_python_refuses_is_left_to_the_backtracker(monkeypatch):
    assert sre_code.load([*sre_code.program(sre_code.ANY)[:-1], 9999]) is None
    monkeypatch.setattr(sre_code, "load", lambda *_: None)
    subject = "..2026-01"
    assert Program(r"([0-6]+)-([01]*)", "").engine(subject).search(subject, 0)[1] == "2026"
