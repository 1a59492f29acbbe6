"""Random patterns give the same matches through `re` as on the backtracking matcher."""

import random

import pytest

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


@pytest.mark.parametrize("seed", range(4))
def test_engines_agree(seed):
    rng = random.Random(seed)
    native_matches = 0
    for _ in range(500):
        source = random_pattern(rng, [*GROUPS, "(?i:", "(?-i:"], depth=rng.randint(1, 2))
        try:
            program = Program(source, rng.choice(FLAGS) + "y")
        except RegExpSyntaxError:
            continue
        for _ in range(8):
            subject = random_subject(rng)
            position = rng.choice([0, rng.randint(0, len(subject))])
            start = position - (program.unicode and splits_pair(subject, position))
            engine, reference = program.engine(subject), program.backtracker
            case = (source, program.flags, subject, position)
            found = engine.search(subject, position)
            assert spans(found) == spans(reference.search(subject, start)), case
            assert spans(engine.execute(subject, position)) == spans(
                reference.match(subject, start)
            ), case
            native_matches += hasattr(found, "re")
    assert native_matches > 500
