"""Temporal's values in Python, and Python's in Temporal."""

from datetime import UTC, date, datetime, time, timedelta, timezone
from zoneinfo import ZoneInfo

import pytest

from shapeling import Context, IsolatedContext

BERLIN = ZoneInfo("Europe/Berlin")
OUTGOING = [
    ("PlainDate", "2024-02-29", date(2024, 2, 29)),
    ("PlainDate", "0001-01-01[u-ca=gregory]", date.min),
    ("PlainTime", "23:59:59.999999", time.max),
    ("PlainDateTime", "9999-12-31T23:59:59.999999", datetime.max),
    ("Instant", "1969-12-31T23:59:59.999999Z", datetime(1969, 12, 31, 23, 59, 59, 999999, UTC)),
    ("Duration", "-P1W2DT3H0.000004S", -timedelta(9, 3 * 3600, 4)),
    ("Duration", "PT0S", timedelta()),
    ("PlainTime", "00:00", time()),
    (
        "ZonedDateTime",
        "2024-10-27T02:30+02:00[Europe/Berlin]",
        datetime(2024, 10, 27, 2, 30, tzinfo=BERLIN),
    ),
    (
        "ZonedDateTime",
        "2024-10-27T02:30+01:00[Europe/Berlin]",
        datetime(2024, 10, 27, 2, 30, tzinfo=BERLIN, fold=1),
    ),
    (
        "ZonedDateTime",
        "2024-01-01T00:00[-03:30]",
        datetime(2024, 1, 1, tzinfo=timezone(timedelta(hours=-3.5))),
    ),
]
TOO_MUCH = [
    ("PlainDate", "+010000-01-01"),
    ("PlainDate", "2024-02-29[u-ca=hebrew]"),
    ("Instant", "1970-01-01T00:00:00.000000001Z"),
    ("Duration", "P1M"),
    ("Duration", "P1000000000D"),
    ("PlainYearMonth", "2024-02"),
    ("PlainMonthDay", "02-29"),
]
INCOMING = [
    (date(2024, 2, 29), "Temporal.PlainDate 2024-02-29"),
    (time(1, 2, 3, 4), "Temporal.PlainTime 01:02:03.000004"),
    (timedelta(hours=-25, microseconds=1), "Temporal.Duration -P1DT59M59.999999S"),
    (timedelta.max, "Temporal.Duration P999999999DT23H59M59.999999S"),
]


@pytest.fixture(scope="module", params=[Context, IsolatedContext])
def call(request):
    with request.param() as context:
        context.eval("""
            const make = (kind, text) => [Temporal[kind].from(text)];
            const show = (value) => [`${value[Symbol.toStringTag]} ${value}`, value];
            const now = () => [Temporal.Now.instant()];""")

        def call(*arguments):
            result = context.call(*arguments)
            return result if request.param is IsolatedContext else result.to_python()

        yield call


@pytest.mark.parametrize(("kind", "text", "expected"), OUTGOING)
def test_a_value_that_fits_comes_out_as_pythons(call, kind, text, expected):
    assert repr(call("make", kind, text)) == repr([expected])


@pytest.mark.parametrize(("kind", "text"), TOO_MUCH)
def test_a_value_that_does_not_fit_comes_out_whole_as_text(call, kind, text):
    assert call("make", kind, text) == [text]


@pytest.mark.parametrize(("value", "shown"), INCOMING)
def test_pythons_values_go_in_and_come_back(call, value, shown):
    assert call("show", value) == [shown, value]


def test_now_fits(call):
    before = datetime.now(UTC)
    assert before <= call("now")[0] <= datetime.now(UTC)


def test_a_time_with_a_zone_is_refused(call):
    with pytest.raises(TypeError, match=r"datetime\.time .* argument 1"):
        call("show", time(1, tzinfo=UTC))


def test_the_console_shows_the_value():
    lines = []
    Context(console=lambda _, text: lines.append(text)).eval(
        "console.log([new Temporal.PlainDate(2024, 3, 4)])"
    )
    assert lines == ["[ Temporal.PlainDate 2024-03-04 ]"]


def test_nodes_modules_do_not_take_a_value_for_an_empty_object():
    source = """
        const { isDeepStrictEqual } = process.getBuiltinModule("util");
        const [a, b, c] = [1, 1, 2].map((day) => new Temporal.PlainDate(2024, 3, day));
        let failure;
        try { process.getBuiltinModule("v8").serialize(a); } catch (error) { failure = `${error}`; }
        [isDeepStrictEqual(a, b), isDeepStrictEqual(a, c), failure]"""
    refusal = "Error: #<Temporal.PlainDate> could not be cloned."
    assert Context(node=True).eval(source) == [True, False, refusal]
