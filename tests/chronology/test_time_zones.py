"""Local time, for which the C library is the oracle: it is what Python's own local time is."""

import os
import sys
import time
import zoneinfo
from datetime import UTC, datetime, timedelta, timezone
from pathlib import Path

import pytest
import tzdata
import tzlocal

import shapeling
from shapeling.builtins.date import formatting
from shapeling.builtins.date.datetimes import time_value_of
from shapeling.chronology import gregorian as calendar
from shapeling.chronology.zones import local_zone, system
from shapeling.chronology.zones.files import zone_in_file
from shapeling.chronology.zones.identifiers import find_zone
from shapeling.limits.cpython.environment import variable_watcher
from shapeling.runtime.agent import Agent

ZONES = Path(tzdata.__file__).with_name("zoneinfo")
TOKYO = ZONES / "Asia" / "Tokyo"
HOUR = calendar.MS_PER_HOUR
JULY_2024 = 1_720_000_000_000
# A leap year and a common one, in steps that come upon every hour of the day.
SECONDS = range(1_704_153_600, 1_767_100_000, 17 * 3600)

FILES = [
    "America/New_York",
    ":Europe/Dublin",
    "Australia/Lord_Howe",
    "Africa/Casablanca",
    "EST5EDT",
    f"{ZONES}/America/Sao_Paulo",
    f":{ZONES}/Pacific/Apia",
]
RULES = [
    "CET-1CEST,M3.5.0,M10.5.0/3",
    ":AAA-10BBB,M10.1.0,M4.1.0/3",
    "AAA3:30BBB1:15:30,J59/0,J60/23:59:59",
    "AAA0BBB,59,300",
    "<-02>2<-01>,M3.5.0/-1,M10.5.0/50",
    "IST-1GMT0,M10.5.0,M3.5.0/1",
    "<+03>-3",
    "<+0545>-5:45",
    "UTC+3",
    "GMT-0:19:32",
    "JST-9 ",
]
NONSENSE = [
    "",
    ":",
    "Nowhere/Special",
    "Europe",
    "+03:00",
    "A-3",
    "../x",
    "/no/such/file",
    "\udcff",
]


@pytest.fixture
def set_zone():
    """Sets `TZ`, and has the C library read it if asked. Both are put back afterwards."""
    with pytest.MonkeyPatch.context() as patch:

        def set_zone(setting, *, tzset=False):
            patch.setenv("TZ", str(setting))
            if tzset:
                time.tzset()

        patch.setenv("TZDIR", str(ZONES))
        set_zone("UTC", tzset=True)
        yield set_zone
    time.tzset()


@pytest.fixture
def set_system_zone(set_zone):
    def set_system_zone(setting):
        set_zone(setting, tzset=True)
        del os.environ["TZ"]

    return set_system_zone


def assert_agrees_with_python(zone, seconds):
    offsets = [time.localtime(each).tm_gmtoff * 1000 for each in seconds]
    assert [zone.offset_at(each * 1000) for each in seconds] == offsets
    for each, offset in zip(seconds, offsets, strict=True):
        assert zone.to_utc(each * 1000 + offset, datetime.fromtimestamp(each).fold) == each * 1000


@pytest.mark.parametrize("setting", FILES + RULES + NONSENSE, ids=lambda text: ascii(text[-30:]))
def test_tz_means_what_it_will_to_the_c_library(set_zone, setting):
    set_zone(setting)
    zone = local_zone()
    assert time.tzname == ("UTC", "UTC")
    time.tzset()
    assert_agrees_with_python(zone, SECONDS)


@pytest.mark.parametrize("setting", [*FILES, *RULES[:2], "CET-1CEST"], ids=lambda text: text[-30:])
def test_scripts_and_python_agree_over_the_centuries(set_zone, setting):
    set_zone(setting, tzset=True)
    assert_agrees_with_python(local_zone(), range(-4_000_000_000, 8_000_000_000, 19_999_999))


@pytest.mark.parametrize("way", ["file", "rule", "system"])
def test_gaps_and_folds(set_zone, set_system_zone, way):
    setting = "EST5EDT,M3.2.0,M11.1.0" if way == "rule" else "America/New_York"
    (set_system_zone if way == "system" else set_zone)(setting)
    rules = zoneinfo.ZoneInfo("America/New_York")
    for night in (datetime(2019, 3, 10), datetime(2019, 11, 3)):
        for minutes in range(-1500, 1800, 30):
            for fold in (0, 1):
                moment = (night + timedelta(minutes=minutes)).replace(fold=fold)
                assert time_value_of(moment) == moment.replace(tzinfo=rules).timestamp() * 1000


@pytest.mark.parametrize("way", ["file", "system"])
def test_the_ends_of_time(set_zone, set_system_zone, way):
    (set_system_zone if way == "system" else set_zone)("America/New_York")
    assert formatting.iso_string(time_value_of(datetime.min)) == "0001-01-01T04:56:02.000Z"
    assert formatting.iso_string(time_value_of(datetime.max)) == "+010000-01-01T04:59:59.999Z"
    texts = shapeling.eval("[new Date(-864e13), new Date(864e13), new Date(1e20, 0)].map(String)")
    assert texts == [
        "Mon Apr 19 -271821 19:03:58 GMT-0456 (Eastern Daylight Time)",
        "Fri Sep 12 275760 20:00:00 GMT-0400 (Eastern Daylight Time)",
        "Invalid Date",
    ]


@pytest.mark.parametrize(
    ("moment", "iso"),
    [
        (datetime.min.replace(tzinfo=timezone(timedelta(hours=1))), "0000-12-31T23:00:00.000Z"),
        (datetime.max.replace(tzinfo=timezone(timedelta(hours=-1))), "+010000-01-01T00:59:59.999Z"),
        (datetime(1969, 12, 31, 23, 59, 59, 999_999, UTC), "1969-12-31T23:59:59.999Z"),
        (datetime(1970, 1, 1, tzinfo=timezone(timedelta(0, 0, 1))), "1969-12-31T23:59:59.999Z"),
    ],
)
def test_an_aware_datetime_is_floored(moment, iso):
    assert formatting.iso_string(time_value_of(moment)) == iso


@pytest.mark.parametrize(
    ("setting", "key", "text"),
    [
        ("UTC", "UTC", "09:46:40 GMT+0000 (Coordinated Universal Time)"),
        (":Europe/Berlin", "Europe/Berlin", "11:46:40 GMT+0200 (Central European Summer Time)"),
        (ZONES / "Asia/Dubai", "Asia/Dubai", "13:46:40 GMT+0400 (Gulf Standard Time)"),
        ("CET-1CEST,M3.5.0,M10.5.0/3", "", "11:46:40 GMT+0200 (Central European Summer Time)"),
        ("UTC+3", "", "06:46:40 GMT-0300 (GMT-03:00)"),
        ("Nowhere/Special", "UTC", "09:46:40 GMT+0000 (Coordinated Universal Time)"),
    ],
)
def test_names(set_zone, setting, key, text):
    set_zone(setting)
    assert (local_zone().key, formatting.time_string(JULY_2024, Agent())) == (key, text)


@pytest.mark.parametrize(
    ("is_link", "claim", "key"),
    [
        (True, "Etc/UTC", "Asia/Tokyo"),
        (False, "Asia/Tokyo", "Asia/Tokyo"),
        (False, "Asia/Seoul", ""),
        (False, "Asia/Beijing", ""),
        (False, "\0é", ""),
    ],
)
def test_the_systems_name_is_checked(set_system_zone, monkeypatch, tmp_path, is_link, claim, key):
    zone_file, name_file = tmp_path / "localtime", tmp_path / "timezone"
    if is_link:
        zone_file.symlink_to(TOKYO)
    else:
        zone_file.write_bytes(TOKYO.read_bytes())
    name_file.write_text(f"{claim}\n", "utf-8")
    monkeypatch.setattr(system, "_ZONE_FILE", str(zone_file))
    monkeypatch.setattr(system, "_NAME_FILE", str(name_file))
    set_system_zone(zone_file)
    assert (local_zone().key, local_zone().offset_at(0)) == (key, 9 * HOUR)


def test_a_date_that_was_read_follows_every_change(set_zone, set_system_zone, tmp_path):
    hours = shapeling.Context().eval("const date = new Date(0); () => date.getHours()")
    assert hours() == 0
    set_zone("Asia/Dubai")
    assert hours() == 4
    set_system_zone("Asia/Dhaka")
    assert hours() == 6
    set_system_zone("Asia/Bangkok")
    assert hours() == 7
    for name, hour in (("Asia/Tokyo", 9), ("Asia/Shanghai", 8)):
        (tmp_path / "zone").write_bytes((ZONES / name).read_bytes())
        set_zone(tmp_path / "zone", tzset=True)
        assert hours() == hour


def test_a_setter_keeps_to_one_zone(set_zone):
    change = shapeling.Context().eval(
        "move => new Date(0).setMinutes({valueOf: () => (move(), 0)})"
    )
    assert change(lambda: set_zone("Asia/Tokyo")) == 0


def test_tzdir_comes_first_and_tzdata_last(set_zone, tmp_path):
    (tmp_path / "Office").write_bytes(TOKYO.read_bytes())
    os.environ["TZDIR"] = str(tmp_path)
    set_zone("Office")
    assert local_zone().offset_at(0) == 9 * HOUR
    paths = zoneinfo.TZPATH
    zoneinfo.reset_tzpath([])
    try:
        set_zone("Asia/Yerevan")
        assert local_zone().offset_at(JULY_2024) == 4 * HOUR
    finally:
        zoneinfo.reset_tzpath(paths)


def test_what_is_no_zone_file_means_utc(set_zone, tmp_path):
    os.mkfifo(tmp_path / "pipe")
    (tmp_path / "loop").symlink_to("loop")
    with (tmp_path / "huge").open("wb") as file:
        file.write(TOKYO.read_bytes()[:-1])
        file.truncate(1 << 32)
    for path in (tmp_path, *tmp_path.iterdir(), os.devnull):
        set_zone(path)
        assert local_zone().key == "UTC"


def test_a_damaged_file_is_refused_or_works(tmp_path):
    content, path = TOKYO.read_bytes(), tmp_path / "zone"
    for index in range(len(content)):
        path.write_bytes(content[:index])
        assert zone_in_file(str(path), "") is None
        for byte in (b"\3", b"\x7f"):
            path.write_bytes(content[:index] + byte + content[index + 1 :])
            if zone := zone_in_file(str(path), ""):
                times = range(-calendar.MAX_TIME, calendar.MAX_TIME, calendar.MAX_TIME // 2)
                for each in (*times, *range(-7 * 10**11, 0, 10**10)):
                    assert abs(zone.offset_at(each)) <= 1000 << 31


@pytest.mark.parametrize("name", ["", "Europe", "zone.tab", "/etc/localtime", "a\0", "x" * 300])
def test_an_option_that_names_no_zone(name):
    assert find_zone(name) is None


def test_a_c_library_that_refuses_early_times(set_system_zone, monkeypatch):
    def localtime(seconds):
        if seconds < 0:
            raise OSError("Invalid argument")
        return time.localtime(seconds)

    monkeypatch.setattr(system, "localtime", localtime)
    set_system_zone("Europe/Paris")
    assert local_zone().offset_at(calendar.make_date(1960, 6)) == 2 * HOUR


@pytest.mark.parametrize(("names", "hours"), [(["Asia/Dubai"], 4), ([], 9)])
def test_windows_is_asked_for_a_name(set_system_zone, monkeypatch, names, hours):
    set_system_zone("Asia/Tokyo")
    with monkeypatch.context() as patch:
        patch.setattr(tzlocal, "get_localzone_name", names.pop)
        patch.setattr(sys, "platform", "win32")
        zone = local_zone()
    assert zone.offset_at(0) == hours * HOUR


def test_an_environment_that_the_host_has_replaced(monkeypatch):
    monkeypatch.setattr(os, "environ", {})
    watch = variable_watcher("TZ")
    os.environ["TZ"] = "UTC"
    assert watch() == "UTC"
