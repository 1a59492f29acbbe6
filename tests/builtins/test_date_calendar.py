"""The parts of Date that know nothing of JavaScript objects."""

from datetime import date

import pytest

from shapeling.builtins.date import formatting
from shapeling.builtins.date.parsing import parse_date
from shapeling.chronology import gregorian as calendar
from shapeling.chronology.zones import local_zone


@pytest.fixture(autouse=True)
def in_new_york(monkeypatch):
    monkeypatch.setenv("TZ", "America/New_York")


def test_the_calendar_agrees_with_python():
    epoch = date(1970, 1, 1).toordinal()
    for ordinal in [*range(1, 3_652_059, 997), *range(epoch, epoch + 1500)]:
        day = date.fromordinal(ordinal)
        fields = calendar.split_time((ordinal - epoch) * calendar.MS_PER_DAY)
        assert fields == (day.year, day.month - 1, day.day, 0, 0, 0, 0, day.isoweekday() % 7)
        assert calendar.days_from_civil(*fields[:3]) == ordinal - epoch


def test_the_ends_of_the_range():
    assert formatting.iso_string(calendar.MAX_TIME) == "+275760-09-13T00:00:00.000Z"
    assert formatting.iso_string(-calendar.MAX_TIME) == "-271821-04-20T00:00:00.000Z"
    assert calendar.time_clip(calendar.MAX_TIME + 1) is None
    assert calendar.make_date(1e308, 1e308) is None


@pytest.mark.parametrize(
    ("text", "iso"),
    [
        ("2019", "2019-01-01T00:00:00.000Z"),
        ("2019-03-04T05:06", "2019-03-04T10:06:00.000Z"),
        ("2019-03-04T05:06:07.0899+05:30", "2019-03-03T23:36:07.089Z"),
        ("2019-03-04T24:00Z", "2019-03-05T00:00:00.000Z"),
        ("2019-03-04 05:06:07", "2019-03-04T10:06:07.000Z"),
        ("3/4/19", "2019-03-04T05:00:00.000Z"),
        ("Mar 4 2019 5:06 PM EDT", "2019-03-04T21:06:00.000Z"),
        ("Mon, 04 Mar 2019 05:06:07 +0100 (a (nested) note)", "2019-03-04T04:06:07.000Z"),
        ("2019-03-10T02:30", "2019-03-10T07:30:00.000Z"),  # skipped by the clocks
        ("2019-11-03T01:30", "2019-11-03T05:30:00.000Z"),  # repeated by the clocks
        ("+200000-07-01T00:00", "+200000-07-01T04:00:00.000Z"),
        ("-200000-07-01T00:00", "-200000-07-01T04:56:02.000Z"),
    ],
)
def test_parsing(text, iso):
    assert formatting.iso_string(parse_date(text, local_zone())) == iso


@pytest.mark.parametrize(
    "text",
    ["", "soon", "2019-13-01", "2019-03-04T24:01", "-000000-01-01T00:00Z", "1/2/3/4", "9" * 5000],
    ids=lambda text: text[:20],
)
def test_what_is_not_a_date(text):
    assert parse_date(text, local_zone()) is None
