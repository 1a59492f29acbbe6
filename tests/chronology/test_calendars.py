from datetime import date

import pytest

from shapeling.chronology.calendars import CALENDAR_IDS, find_calendar
from shapeling.chronology.zones.identifiers import find_zone, known_key
from shapeling.chronology.zones.posix import zone_with_rule
from shapeling.chronology.zones.transitions import next_transition, previous_transition


def days(*parts):
    return (date(*parts) - date(1970, 1, 1)).days


@pytest.mark.parametrize(
    ("name", "day", "year", "code", "number"),
    [
        ("buddhist", (2024, 2, 29), 2567, "M02", 29),
        ("chinese", (2023, 4, 1), 2023, "M02L", 11),
        ("chinese", (2033, 12, 22), 2033, "M11L", 1),
        ("dangi", (2017, 6, 24), 2017, "M05L", 1),
        ("coptic", (2023, 9, 11), 1739, "M13", 6),
        ("ethioaa", (2023, 9, 12), 7516, "M01", 1),
        ("hebrew", (2024, 2, 29), 5784, "M05L", 20),
        ("indian", (2024, 3, 21), 1946, "M01", 1),
        ("islamic-civil", (2024, 2, 29), 1445, "M08", 19),
        ("islamic-umalqura", (2024, 3, 11), 1445, "M09", 1),
        ("persian", (2025, 3, 20), 1403, "M12", 30),
    ],
)
def test_a_known_date(name, day, year, code, number):
    calendar = find_calendar(name)
    parts = calendar.split(days(*day))
    assert (parts.year, str(calendar.month_code(*parts[:2])), parts.day) == (year, code, number)


@pytest.mark.parametrize("name", CALENDAR_IDS)
def test_months_follow_one_another_to_the_ends_of_time(name):
    """The middle ones are where a table or a series gives way to a mean."""
    calendar = find_calendar(name)
    joins = [days(year, 1, 1) for year in (1600, 1883, 2175, 2400)]
    for start in (-(10**8), *joins, 10**8):
        middle = calendar.split(start).month_index
        for index in range(middle - 30, middle + 30):
            length = calendar.days_in_month(index)
            assert 29 <= length <= 30 if calendar.mean_month // 1 == 29 else 5 <= length <= 31
            parts = calendar.split(calendar.month_start(index) + length - 1)
            assert (parts.month_index, parts.day) == (index, length)
            code = calendar.month_code(*parts[:2])
            assert calendar.has_month_code(code)
            assert calendar.month_with_code(parts.year, code) == parts.month


def test_transitions_a_week_apart_and_the_last_of_all():
    zone, start = find_zone("america/boa_vista"), 970_977_600_000
    assert next_transition(zone, start - 1) == start == previous_transition(zone, start)
    assert next_transition(zone, start) == 971_578_800_000 == previous_transition(zone, 10**15)
    assert next_transition(zone, 971_578_800_000) is None


@pytest.mark.parametrize(
    "name", ["../../etc/passwd", "/etc/localtime", "localtime", "posix/UTC", "tzdata.zi"]
)
def test_only_a_zones_name_finds_a_file(name):
    assert find_zone(name) is None


@pytest.mark.parametrize(
    ("rule", "key"),
    [("UTC0", "UTC"), ("CET-1CEST,M3.5.0,M10.5.0/3", "Europe/Paris"), ("ABC-7:13", "")],
)
def test_a_rule_goes_by_the_name_of_a_zone_that_keeps_its_time(rule, key):
    zone = zone_with_rule(rule)
    assert known_key(zone) == key
