"""The generated tables, and the locales that they name."""

import subprocess
import sys

import pytest

from shapeling import Context
from shapeling.cldr import tables
from shapeling.cldr.canonical import canonical_tag
from shapeling.cldr.likely import maximize, minimize
from shapeling.cldr.tags import MAX_TAG_LENGTH


@pytest.mark.parametrize(
    ("text", "canonical", "longest", "shortest"),
    [
        ("ZH-tw", "zh-TW", "zh-Hant-TW", "zh-TW"),
        ("iw", "he", "he-Hebr-IL", "he"),
        ("hy-SU", "hy-AM", "hy-Armn-AM", "hy"),
        ("sh-x-A", "sr-Latn-x-a", "sr-Latn-RS-x-a", "sr-Latn-x-a"),
        ("de-1996-1901", "de-1901-1996", "de-Latn-DE-1901-1996", "de-1901-1996"),
        ("und-u-kn-yes-ca-islamicc", "und-u-ca-islamic-civil-kn", None, None),
    ],
)
def test_the_forms_of_a_tag(text, canonical, longest, shortest):
    tag = canonical_tag(text)
    assert str(tag) == canonical
    assert longest is None or (str(maximize(tag)), str(minimize(tag))) == (longest, shortest)


@pytest.mark.parametrize(
    "text",
    ["", "en_US", "en-", "root", "x-a", "en-u", "de-1996-1996", "en-a-bb-a-cc", "\u212aa", "../en"],
)
def test_what_is_not_a_tag(text):
    assert canonical_tag(text) is None


def test_a_tag_has_a_greatest_length():
    assert canonical_tag("en-x" + "-a" * (MAX_TAG_LENGTH // 2 - 2))
    assert canonical_tag("en-x" + "-a" * (MAX_TAG_LENGTH // 2)) is None


def test_a_locale_inherits_from_its_parents_and_through_the_roots_aliases():
    assert list(tables.lineage("en-AT")) == ["en-AT", "en-150", "en-001", "en", "root"]
    months = "months", "stand-alone", "wide"
    assert tables.text("de-AT", "buddhist", *months, "1") == "Jänner"
    assert tables.text("de-AT", "buddhist", *months, "3") == "März"


def test_every_language_has_what_each_formatter_needs():
    use = Context(time_zone="Europe/Berlin").eval("""locale => [
        (-1e4).toLocaleString(locale, { style: "currency", currency: "EUR", notation: "compact" }),
        new Date(0).toLocaleString(locale, { dateStyle: "full", timeStyle: "full" }),
        new Intl.RelativeTimeFormat(locale).format(2, "day"),
        new Intl.DurationFormat(locale).format({ hours: 1, minutes: 2 }),
    ].join()""")
    languages = [
        name for name in tables.supplemental("locales") if name.isalpha() and name != "root"
    ]
    assert len(languages) > 250
    assert [name for name in languages if "{" in use(name)] == []


def test_only_the_data_that_a_script_uses_is_read():
    program = """if True:
        import sys, shapeling
        opened = set()
        sys.addaudithook(lambda event, details: event == "open" and opened.add(str(details[0])))
        context = shapeling.Context()
        context.eval("[typeof Intl, typeof Temporal, new Date(0).getHours()]")
        print(*[name for name in sys.modules if name.startswith("shapeling.cldr")])
        context.eval("(1.5).toLocaleString('de-CH')")
        print(*sorted(path.rpartition("/")[2] for path in opened if "/locales/" in path))
        print("shapeling.intl.dates" in sys.modules)"""
    output = subprocess.check_output([sys.executable, "-c", program], text=True)
    assert output.splitlines() == ["", "de-CH.gz de.gz root.gz", "False"]
