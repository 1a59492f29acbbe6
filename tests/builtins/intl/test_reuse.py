"""The locale-sensitive methods keep their formatters and keys, and no script can tell."""

import pytest

from shapeling import Context
from shapeling.builtins.intl.date_time_format import DateTimeFormat
from shapeling.builtins.intl.number_format import NumberFormat
from shapeling.intl.collation.collator import KeyMaker


def count_calls(monkeypatch, owner, name):
    calls, original = [], getattr(owner, name)
    monkeypatch.setattr(owner, name, lambda *given: calls.append(given) or original(*given))
    return calls


@pytest.mark.parametrize(
    ("kind", "call"),
    [
        (NumberFormat, "i.toLocaleString()"),
        (NumberFormat, "i.toLocaleString('de', { style: 'currency', currency: 'EUR' })"),
        (NumberFormat, "i.toLocaleString(['xx', 'de'])"),
        (DateTimeFormat, "new Date(i).toLocaleDateString('fr', { month: 'long' })"),
        (DateTimeFormat, "new Temporal.PlainDate(2000 + i, 1, 1).toLocaleString()"),
    ],
)
def test_a_loop_makes_one_formatter(monkeypatch, kind, call):
    made = count_calls(monkeypatch, kind, "__init__")
    Context().eval(f"for (let i = 0; i < 50; i++) {call}")
    assert len(made) == 1


@pytest.mark.parametrize(
    "comparator", ["compare", "(a, b) => compare(a, b)", "(a, b) => a.localeCompare(b, 'sv')"]
)
def test_sorting_makes_each_key_once(monkeypatch, comparator):
    made = count_calls(monkeypatch, KeyMaker, "levels")
    names = [
        f"{'äzaÅ'[number % 4]}{number * 7919 % 10_007}{len(comparator)}" for number in range(10_000)
    ]
    source = f"names => (({{ compare }}) => names.sort({comparator}))(new Intl.Collator('sv'))"
    result = Context().eval(source)(names)
    assert len(made) == len(names)
    assert "".join(dict.fromkeys(name[0] for name in result)) == "azÅä"


def test_a_change_to_the_options_or_their_prototype_is_seen():
    source = """
        const options = { useGrouping: true }, seen = [];
        const show = (given) => {
          try { seen.push((1234.5).toLocaleString("es", given)); } catch (e) { seen.push(e.name); }
        };
        show(options);
        options.useGrouping = 1;
        show(options);
        show({});
        Object.prototype.style = "percent";
        show({});
        let reads = 0;
        const counting = { __proto__: null, get maximumFractionDigits() { return reads++; } };
        show(counting);
        show(counting);
        seen"""
    assert Context().eval(source) == [
        "1.234,5",
        "RangeError",
        "1234,5",
        "123.450\xa0%",
        "1235",
        "1234,5",
    ]


def test_a_kept_formatter_follows_the_zone(monkeypatch):
    hour = Context().eval("() => new Date(0).toLocaleTimeString('de')")
    for zone, text in (("Asia/Tokyo", "09:00:00"), ("UTC", "00:00:00")):
        monkeypatch.setenv("TZ", zone)
        assert hour() == text
