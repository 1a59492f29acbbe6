"""Date.parse: the ISO format, and the informal ones that V8 accepts."""

import re
from collections.abc import Iterator

from shapeling.chronology.gregorian import MONTH_NAMES, MS_PER_MINUTE, make_date, time_clip
from shapeling.chronology.zones import TimeZone
from shapeling.numeric.parsing import WHITESPACE

__stops__ = "anywhere"

# As much of an ISO date as the text starts with. A dash before a bad field is swallowed.
_ISO_DATE = re.compile(
    r"""(?: ([0-9]{4} | (?!-000000)[+-][0-9]{6}) (?![0-9]) )
        (?: - (?: (0[1-9]|1[0-2]) (?![0-9])
            (?: - (?: (0[1-9]|[12][0-9]|3[01]) (?![0-9]) )? )? )? )?""",
    re.VERBOSE,
)
_ISO_TIME = re.compile(
    r"""[Tt] ([01][0-9]|2[0-3]|24(?!:00:00\.0*[1-9])) : ([0-5][0-9])
        (?: : ([0-5][0-9]) (?: \. ([0-9]+) )? )?
        ( [Zz] | ([+-]) ([01][0-9]|2[0-3]) :? ([0-5][0-9]) )?""",
    re.VERBOSE,
)
_TOKEN = re.compile(f"[0-9]+|[^\0-@{WHITESPACE}]+|.", re.DOTALL)

_MONTHS = {name[:3].lower(): number for number, name in enumerate(MONTH_NAMES, 1)}
_HALF_DAYS = {"am": 0, "pm": 12}
_ZONE_HOURS = {
    "z": 0, "ut": 0, "utc": 0, "gmt": 0,
    "edt": -4, "est": -5, "cdt": -5, "cst": -6, "mdt": -6, "mst": -7, "pdt": -7, "pst": -8,
}  # fmt: skip
_SIGNS = {"+": 1, "-": -1}
_END = ""


class _NotADateError(Exception):
    pass


def parse_date(text: str, zone: TimeZone) -> int | None:
    """The time value that `text` denotes. It is in the zone unless it says otherwise."""
    text = text.partition("\0")[0]
    try:
        local_time, offset = _parse(text)
    except _NotADateError:
        return None
    return time_clip(zone.to_utc(local_time) if offset is None else local_time - offset)


def _parse(text: str) -> tuple[int, int | None]:
    """The wall-clock time value, and the offset from UTC if the text gives one."""
    match = _ISO_DATE.match(text)
    if not match:
        # Year minus zero is not ISO, and V8 goes on without it.
        return _InformalParser(re.sub("^-000000(?![0-9])", "-", text), []).parse()
    date = [int(field) for field in match.groups() if field]
    rest = text[match.end() :]
    if not match[0].endswith("-"):
        if not rest:
            return _compose(date, []), 0
        if time := _ISO_TIME.fullmatch(rest):
            hour, minute, second, fraction, zone, sign, hours, minutes = time.groups("0")
            clock = [int(hour), int(minute), int(second), _milliseconds(fraction)]
            offset = _SIGNS.get(sign, 0) * (int(hours) * 60 + int(minutes)) * MS_PER_MINUTE
            return _compose(date, clock), None if zone == "0" else offset
    return _InformalParser(rest, date).parse()


class _InformalParser:
    """Sorts numbers into date, clock and offset by the punctuation around them."""

    def __init__(self, text: str, date: list[int]) -> None:
        self._tokens = _tokenize(text)
        self._next = next(self._tokens, _END)
        self._seen_number = bool(date)
        self._date = date
        self._named_month: int | None = None
        self._clock: list[int] = []
        self._half_day: int | None = None
        self._offset_sign = 0
        self._offset_hours: int | None = None
        self._offset_minutes: int | None = None

    def parse(self) -> tuple[int, int | None]:
        while token := self._advance():
            if _is_number(token):
                self._read_number(_value(token))
            elif token >= "A":
                self._read_word(token.lower())
            elif token in _SIGNS and (self._clock or self._is_utc()):
                self._read_offset(_SIGNS[token])
            elif token in "+-)":
                _require(not self._seen_number)
        return _compose(self._ordered_date(), self._twenty_four_hour_clock()), self._offset()

    def _advance(self) -> str:
        token, self._next = self._next, next(self._tokens, _END)
        return token

    def _skip(self, symbol: str) -> bool:
        return self._next == symbol and bool(self._advance())

    def _read_number(self, n: int) -> None:
        self._seen_number = True
        clock = self._clock
        fits_clock = (0 < len(clock) < 3 and n < 60) or (len(clock) == 3 and n < 1000)
        if self._skip(":"):
            if self._skip(":"):
                _require(not clock)
                clock += n, 0
            else:
                _require(len(clock) < 4)
                clock.append(n)
                self._skip(".")
        elif self._skip(".") and fits_clock:
            _require(_is_number(self._next))
            self._finish_clock(n, _milliseconds(self._advance()))
        elif self._offset_hours is not None and self._offset_minutes is None and n < 60:
            self._offset_minutes = n
        elif fits_clock:
            self._finish_clock(n)
            _require(self._next in (_END, " ", "Z", "z", "+", "-"))
        else:
            _require(len(self._date) < 3)
            self._date.append(n)
            self._skip("-")

    def _finish_clock(self, *fields: int) -> None:
        self._clock = [*self._clock, *fields, 0, 0][:4]

    def _read_word(self, word: str) -> None:
        if word in _HALF_DAYS and self._clock:
            self._half_day = _HALF_DAYS[word]
        elif word[:3] in _MONTHS:
            self._named_month = _MONTHS[word[:3]]
            self._skip("-")
        elif word in _ZONE_HOURS and self._seen_number:
            self._offset_sign, self._offset_hours, self._offset_minutes = -1, -_ZONE_HOURS[word], 0
        else:
            # Other words, such as a weekday, may only lead the way.
            _require(not self._seen_number and not _is_number(self._next))

    def _read_offset(self, sign: int) -> None:
        self._seen_number = True
        self._offset_sign = sign
        digits = self._advance() if _is_number(self._next) else ""
        if self._next == ":":
            self._offset_hours, self._offset_minutes = _value(digits), None
            return
        _require(1 <= len(digits) <= 4)
        hours_and_minutes = int(digits) * (100 if len(digits) <= 2 else 1)
        self._offset_hours, self._offset_minutes = divmod(hours_and_minutes, 100)

    def _is_utc(self) -> bool:
        return self._offset_hours == self._offset_minutes == 0

    def _ordered_date(self) -> list[int]:
        _require(bool(self._date))
        first, second, third = [*self._date, 1, 1][:3]
        starts_with_year = not 1 <= first <= 31
        if self._named_month:
            month = self._named_month
            year, day = (first, second) if starts_with_year else (second, first)
        elif starts_with_year:
            year, month, day = first, second, third
        else:
            month, day, year = first, second, third
        _require(1 <= month <= 12 and 1 <= day <= 31)
        if 0 <= year < 100:
            year += 2000 if year < 50 else 1900
        return [year, month, day]

    def _twenty_four_hour_clock(self) -> list[int]:
        if self._half_day is not None:
            _require(self._clock[0] <= 12)
            self._clock[0] = self._clock[0] % 12 + self._half_day
        return self._clock

    def _offset(self) -> int | None:
        if not self._offset_sign:
            return None
        minutes = (self._offset_hours or 0) * 60 + (self._offset_minutes or 0)
        _require(minutes * 60 < 2**31)
        return self._offset_sign * minutes * MS_PER_MINUTE


def _tokenize(text: str) -> Iterator[str]:
    """Numbers, words and single characters. White space is " " and a (comment) is "("."""
    depth = 0
    for match in _TOKEN.finditer(text):
        token = match[0]
        if not depth:
            yield " " if token in WHITESPACE else token
        if token == "(":
            depth += 1
        elif token == ")" and depth:
            depth -= 1


def _compose(date: list[int], clock: list[int]) -> int:
    year, month, day = [*date, 1, 1][:3]
    hour, minute, second, millisecond = clock = [*clock, 0, 0, 0, 0][:4]
    in_range = hour < 24 and minute < 60 and second < 60 and millisecond < 1000
    time = make_date(year, month - 1, day, *clock)
    if time is None or not (in_range or clock == [24, 0, 0, 0]):
        raise _NotADateError
    return time


def _require(condition: bool) -> None:
    if not condition:
        raise _NotADateError


def _is_number(token: str) -> bool:
    return "0" <= token[:1] <= "9"


def _value(digits: str) -> int:
    """V8 keeps the first nine significant digits."""
    return int(digits.lstrip("0")[:9] or 0)


def _milliseconds(fraction: str) -> int:
    return int(fraction[:3].ljust(3, "0"))
