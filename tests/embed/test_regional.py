"""A context's own locale and time zone."""

import os
import pickle
from concurrent.futures import ThreadPoolExecutor
from datetime import datetime
from zoneinfo import ZoneInfo

import pytest

from shapeling import Context, Function, IsolatedContext

SHOW = """() => [
    (1234.5).toLocaleString(), new Date(0).toLocaleString(), new Date(0).toTimeString(),
    new Date(1970, 0, 1).getTime(), Date.parse("1970-01-01T00:00"), "i".toLocaleUpperCase(),
    "ö".localeCompare("z"), Temporal.Now.timeZoneId(), navigator.language,
]"""
ISTANBUL = [
    *("1.234,5", "01.01.1970 02:00:00", "02:00:00 GMT+0200 (Türkiye Standart Saati)"),
    *(-7_200_000, -7_200_000, "İ", -1, "Europe/Istanbul", "tr-TR"),
]
STOCKHOLM = [
    *("1\xa0234,5", "1970-01-01 05:30:00", "05:30:00 GMT+0530 (GMT+05:30)"),
    *(-19_800_000, -19_800_000, "I", 1, "+05:30", "sv"),
]


def test_contexts_on_several_threads_keep_their_own():
    def run(options):
        show = Context(**options).eval(SHOW)
        return [show().to_python() for _ in range(20)]

    before = dict(os.environ)
    options = (
        {"locale": "TR-tr", "time_zone": ZoneInfo("Europe/Istanbul")},
        {"locale": "sv", "time_zone": "+0530"},
    )
    with ThreadPoolExecutor() as pool:
        assert list(pool.map(run, options * 2)) == [[ISTANBUL] * 20, [STOCKHOLM] * 20] * 2
    assert os.environ == before


def test_they_reach_other_processes():
    options = {"locale": "tr-TR", "time_zone": "europe/istanbul"}
    assert pickle.loads(pickle.dumps(Function(SHOW, **options)))() == ISTANBUL
    with IsolatedContext(**options) as context:
        assert context.eval(f"({SHOW})()") == ISTANBUL


def test_they_reach_a_context_of_vm():
    context = Context(node=True, locale="de", time_zone="Asia/Tokyo")
    assert context.require("vm").runInNewContext("new Date(0).toLocaleTimeString()") == "09:00:00"


def test_a_naive_datetime_is_in_the_contexts_zone():
    assert Context(time_zone="Asia/Tokyo").call("Number", datetime(1970, 1, 1, 9)) == 0


@pytest.mark.parametrize(
    ("locale", "asked", "resolved"),
    [
        (None, "undefined", "en-US"),
        ("tlh", "undefined", "en-US"),
        ("de-AT", "'tlh'", "de-AT"),
        ("de", "['tlh', 'fr-JP-u-nu-arab-co-emoji']", "fr-u-nu-arab"),
        ("ca-ES-valencia", "[]", "ca-ES-valencia"),
    ],
)
def test_an_unsupported_locale_falls_back_and_says_so(monkeypatch, locale, asked, resolved):
    monkeypatch.setenv("LC_ALL", "ja_JP.UTF-8")
    assert (
        Context(locale=locale).eval(f"new Intl.NumberFormat({asked}).resolvedOptions().locale")
        == resolved
    )


@pytest.mark.parametrize("make", [Context, lambda **options: Function("() => 1", **options)])
@pytest.mark.parametrize(
    ("options", "error", "message"),
    [
        ({"locale": "de_DE"}, ValueError, "language tag such as 'de-DE', not 'de_DE'"),
        ({"locale": ["de"]}, TypeError, "locale must be a str"),
        ({"time_zone": "Mars/Olympus"}, ValueError, "must name a zone.*Mars/Olympus"),
        ({"time_zone": 1}, TypeError, "time_zone must be a str"),
    ],
)
def test_a_bad_option_is_refused(make, options, error, message):
    with pytest.raises(error, match=message):
        make(**options)
