import random
from itertools import pairwise

import pytest

from shapeling.intl.collation import collator
from shapeling.intl.collation.collator import Collation, KeyMaker
from shapeling.unicode.utf16 import to_utf16

ROOT = Collation("root-standard")


@pytest.mark.parametrize(
    ("collation", "ordered"),
    [
        (ROOT, "_ - ! $ 1 10 2 a A á Á ä b α я א あ 一 \u0378"),
        (ROOT._replace(numeric=True), "1 ٢ 010 11 " + "9" * 70_000),
        (Collation("sv-standard"), "a z å ä ö"),
        (Collation("cs-standard"), "c cz č h ch i"),
        (Collation("da-standard", case_first="upper"), "A a z å aa"),
        (Collation("de-phonebk"), "ad ae ä af"),
        (Collation("fr-CA-standard"), "cote côte coté côté"),
        (Collation("vi-standard"), "a az ặ â"),  # The breve is taken from beyond the dot.
        (Collation("ru-standard"), "1 я a"),
        (Collation("ja-standard"), "カー かあ かい 亜 一"),
        (Collation("zh-pinyin"), "阿 人 一 中 a"),
        (Collation("root-emoji"), "😀 😈 🐵 $ a"),
    ],
)
def test_order(collation, ordered):
    words = to_utf16(ordered).split()
    assert all(collation.compare(*pair) < 0 for pair in pairwise(words))


def test_canonical_equivalents_are_equal_in_unicode_17():
    assert ROOT.compare("a\u1add\u0301", "á\u1add") == 0


@pytest.mark.parametrize(
    "collation",
    [Collation("hu-standard"), ROOT._replace(numeric=True), ROOT._replace(ignore_punctuation=True)],
)
def test_comparing_heads_agrees_with_comparing_whole_keys(monkeypatch, collation):
    monkeypatch.setattr(collator, "_FIRST_REACH", 1)
    rng, alphabet = random.Random(0), [*"aAcsz019- \0éи\u0306\u0301ßæ½😀", "\ud83d", "\u0f73"]
    maker = KeyMaker(collation)
    for _ in range(2000):
        start, *ends = ["".join(rng.choices(alphabet, k=rng.randint(0, 8))) for _ in range(3)]
        left, right = [to_utf16(start + end) for end in ends]
        a, b = collation.sort_key(left), collation.sort_key(right)
        assert maker.compare_long(left, right) == (a > b) - (a < b), (left, right)


def test_comparing_reads_little_past_the_first_difference(monkeypatch):
    read, levels = [], KeyMaker.levels
    monkeypatch.setattr(KeyMaker, "levels", lambda *a: read.append(len(a[1])) or levels(*a))
    assert ROOT.compare("word " * 10_000, "a" + "word " * 10_000) == 1
    assert sum(read) < 100
