import random
import unicodedata

import pytest

from shapeling.unicode import normalization
from shapeling.unicode.locale_case import to_locale_lower, to_locale_upper
from shapeling.unicode.normalization import normalize
from shapeling.unicode.segmentation import Boundaries
from shapeling.unicode.utf16 import to_utf16


@pytest.mark.parametrize(
    ("form", "text", "normal"),
    [
        ("NFD", "\U000105c9", "\U000105d2\u0307"),  # Unicode 16.
        ("NFC", "\U000105d2\u0323\u0307", "\U000105c9\u0323"),
        ("NFC", "\U00016d63\U00016d67\U00016d67", "\U00016d6a"),
        ("NFC", "e\u1acf\u1add\u0323", "e\u1add\u0323\u1acf"),
        ("NFC", "e\u1add\u0301", "é\u1add"),  # Unicode 17.
        ("NFKC", "\ua7f1\u030c ﬁ", "Š fi"),
    ],
)
def test_normalization_knows_characters_that_python_may_not(form, text, normal):
    assert normalize(form, text) == normal


@pytest.mark.parametrize("form", ["NFC", "NFD", "NFKC", "NFKD"])
def test_normalizing_in_pieces_changes_nothing(monkeypatch, form):
    monkeypatch.setattr(normalization, "_CHUNK_LENGTH", 2)
    rng, alphabet = (
        random.Random(0),
        "aeêﬁ\u0301\u0323\u0344\u0f73\u0dd9\u0dcf\u0dca\u1100\u1161\u11a8",
    )
    for _ in range(500):
        text = "".join(rng.choices(alphabet, k=16))
        assert normalize(form, text) == unicodedata.normalize(form, text)


@pytest.mark.parametrize(
    ("granularity", "segments"),
    [
        ("grapheme", "e\u0301|\r\n|👩‍👩‍👧|🇩🇪|🇫🇷|🇩|क्षि|\u1100\u1161\u11a8|\ud800"),
        ("word", "can't|  |pay|:| |$|3,000.50| |a_1|.|👩‍👩‍👧|カタカナ"),
        ("sentence", "It is 3.5 m, i.e. long. |“Is it?” |U.S.A. has\n|two"),
    ],
)
def test_segments_are_found_from_any_index(granularity, segments):
    expected = to_utf16(f"{segments}|\n|".replace("two|", "two") * 5).split("|")[:-1]
    boundaries = Boundaries(granularity, units := "".join(expected))
    spans = [boundaries.around(index) for index in reversed(range(len(units)))]
    assert [units[start.unit : end.unit] for start, end in sorted(set(spans))] == expected


@pytest.mark.parametrize(
    ("language", "text", "lower", "upper"),
    [
        ("tr", "Iıiİ", "ııii", "IIİİ"),
        ("lt", "Ì", "i\u0307\u0300", "Ì"),
        ("el", "Μάιος ή όχι", "μάιος ή όχι", "ΜΑΪΟΣ Ή ΟΧΙ"),
        ("de", "Iß", "iß", "ISS"),
    ],
)
def test_a_languages_own_case(language, text, lower, upper):
    assert (to_locale_lower(language, text), to_locale_upper(language, text)) == (lower, upper)
