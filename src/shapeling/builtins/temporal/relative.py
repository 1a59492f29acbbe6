"""Rounding a duration from a starting point, which gives each month and day its length."""

from typing import NamedTuple

from shapeling.chronology.calendars import Calendar
from shapeling.numeric.rounding import divide, round_to_increment

from .arithmetic import date_add, date_until, wall_add, wall_until, zoned_add, zoned_until
from .options import DifferenceSettings
from .units import DATE_UNITS, NS_PER_DAY, Rounding, Unit, sign_of
from .values import Duration, InternalDuration, ZonedDateTime, check_time_duration, check_wall
from .wall_clocks import instant_for

__stops__ = "anywhere"


class Nudge(NamedTuple):
    """https://tc39.es/proposal-temporal/#sec-temporal-duration-nudge-result-records"""

    duration: InternalDuration
    reached: int
    did_expand: bool  # If so, a larger unit may now be full.


class Window(NamedTuple):
    """The multiples of an increment on either side of a destination, and where each leads."""

    count: int  # type: ignore[assignment]
    near: InternalDuration
    far: InternalDuration
    start: int
    end: int
    is_shifted: bool


class Origin:
    """A wall clock to measure from. A position is a wall clock too."""

    irregular_unit = Unit.WEEK  # The smallest whose length has to be looked up.

    def __init__(self, wall: int, calendar: Calendar) -> None:
        self.calendar = calendar
        self.date, self.time = divmod(wall, NS_PER_DAY)
        self.position = wall

    def add(self, duration: InternalDuration) -> int:
        return wall_add(self.calendar, self.position, duration)

    def until(self, destination: int, largest: Unit) -> InternalDuration:
        return wall_until(
            self.calendar, check_wall(self.position), check_wall(destination), largest
        )

    def position_on(self, date: int) -> int:
        """At the origin's time of day."""
        return date * NS_PER_DAY + self.time

    def difference(self, destination: int, settings: DifferenceSettings) -> InternalDuration:
        """DifferencePlainDateTimeWithRounding"""
        if self._is_nowhere(destination):
            return InternalDuration()
        duration = self.until(destination, settings.largest)
        if settings.rounding[:2] == (Unit.NANOSECOND, 1):
            return duration
        return self.round(duration, destination, settings)

    def total(self, destination: int, unit: Unit) -> float:
        """DifferencePlainDateTimeWithTotal"""
        if self._is_nowhere(destination):
            return 0.0
        duration = self.until(destination, unit)
        if unit < self.irregular_unit:
            return duration.fixed_part / unit.length
        dividend, divisor = _progress(self._window(duration, destination, unit, 1), destination, 1)
        return dividend / divisor

    def round(
        self, duration: InternalDuration, destination: int, settings: DifferenceSettings
    ) -> InternalDuration:
        """RoundRelativeDuration"""
        largest, rounding = settings
        if rounding.unit >= self.irregular_unit:
            nudge = self._nudge_to_calendar_unit(duration, destination, rounding)
        else:
            nudge = self._nudge_time(duration, destination, settings)
        if not nudge.did_expand or rounding.unit is Unit.WEEK:
            return nudge.duration
        return self._bubble(nudge, _sign(duration), max(rounding.unit, Unit.DAY), largest)

    def _is_nowhere(self, destination: int) -> bool:
        """Whether the answer is zero, even if the next day would be out of range."""
        return destination == self.position

    def _after(self, duration: InternalDuration) -> int:
        return self.position_on(date_add(self.calendar, self.date, duration))

    def _window(
        self, duration: InternalDuration, destination: int, unit: Unit, increment: int
    ) -> Window:
        """ComputeNudgeWindow"""
        sign, count = _sign(duration), duration[DATE_UNITS.index(unit)]
        if unit is Unit.WEEK:
            count += divide(duration.days, 7, "trunc")
        count = round_to_increment(count, increment, "trunc")
        for is_shifted in (False, True):
            count += is_shifted * increment * sign
            near = _ending_with(duration, unit, count)
            far = _ending_with(duration, unit, count + increment * sign)
            start, end = self._after(near) if any(near) else self.position, self._after(far)
            if min(start, end) <= destination <= max(start, end):
                break
        return Window(count, near, far, start, end, is_shifted)

    def _nudge_to_calendar_unit(
        self, duration: InternalDuration, destination: int, rounding: Rounding
    ) -> Nudge:
        window = self._window(duration, destination, rounding.unit, rounding.increment)
        dividend, divisor = _progress(window, destination, rounding.increment)
        if divide(dividend, divisor, rounding.mode) * rounding.increment == window.count:
            return Nudge(window.near, window.start, window.is_shifted)
        return Nudge(window.far, window.end, True)

    def _nudge_time(
        self, duration: InternalDuration, destination: int, settings: DifferenceSettings
    ) -> Nudge:
        """NudgeToDayOrTime"""
        exact = duration.fixed_part
        rounded = check_time_duration(settings.rounding.of_duration(exact))
        whole_days = divide(rounded, NS_PER_DAY, "trunc")
        did_expand = sign_of(whole_days - divide(exact, NS_PER_DAY, "trunc")) == sign_of(exact)
        days = whole_days if settings.largest >= Unit.DAY else 0
        nudged = duration._replace(days=days, time=rounded - days * NS_PER_DAY)
        return Nudge(nudged, destination + rounded - exact, did_expand)

    def _bubble(self, nudge: Nudge, sign: int, smallest: Unit, largest: Unit) -> InternalDuration:
        """BubbleRelativeDuration: 12 months become a year, and so on upwards."""
        duration = nudge.duration
        for unit in map(Unit, range(smallest + 1, largest + 1)):
            if unit is not Unit.WEEK or largest is Unit.WEEK:
                full = _ending_with(duration, unit, duration[DATE_UNITS.index(unit)] + sign)
                if sign_of(nudge.reached - self._after(full)) == -sign:
                    break
                duration = full
        return duration


class ZonedOrigin(Origin):
    """A position is an instant, and days differ in length."""

    irregular_unit = Unit.DAY

    def __init__(self, start: ZonedDateTime) -> None:
        super().__init__(start.wall, start.calendar)
        self.position = start.epoch_ns
        self._start = start

    def add(self, duration: InternalDuration) -> int:
        return zoned_add(self._start, duration)

    def until(self, destination: int, largest: Unit) -> InternalDuration:
        if largest < Unit.DAY:
            return InternalDuration(time=destination - self.position)
        return zoned_until(self._start, destination, largest)

    def position_on(self, date: int) -> int:
        return instant_for(self._start.zone, super().position_on(date))

    def _is_nowhere(self, destination: int) -> bool:
        return False

    def _nudge_time(
        self, duration: InternalDuration, destination: int, settings: DifferenceSettings
    ) -> Nudge:
        """NudgeToZonedTime"""
        if settings.largest < Unit.DAY:
            return super()._nudge_time(duration, destination, settings)
        sign, date = _sign(duration), date_add(self.calendar, self.date, duration)
        start, end = self.position_on(date), self.position_on(date + sign)
        time = settings.rounding.of_duration(duration.time)
        beyond = time - (end - start)
        if sign_of(beyond) == -sign:
            return Nudge(duration._replace(time=time), start + time, False)
        time = settings.rounding.of_duration(beyond)
        return Nudge(duration._replace(days=duration.days + sign, time=time), end + time, True)


def date_difference(
    calendar: Calendar, one: int, two: int, settings: DifferenceSettings, finest: Unit
) -> Duration:
    """Between two dates, which are a whole number of the finest unit apart."""
    duration = date_until(calendar, one, two, settings.largest)
    if one != two and settings.rounding[:2] != (finest, 1):
        duration = Origin(one * NS_PER_DAY, calendar).round(duration, two * NS_PER_DAY, settings)
    return duration.balanced(Unit.DAY)


def _sign(duration: InternalDuration) -> int:
    return -1 if min(duration) < 0 else 1


def _ending_with(duration: InternalDuration, unit: Unit, count: int) -> InternalDuration:
    """Its larger units, so many of this one, and nothing smaller."""
    return InternalDuration(*[*duration[: DATE_UNITS.index(unit)], count])


def _progress(window: Window, destination: int, increment: int) -> tuple[int, int]:
    """How many increments lead to the destination, as a fraction."""
    length = abs(window.end - window.start) or 1  # A zone can skip a whole day.
    return window.count // increment * length + destination - window.start, length
