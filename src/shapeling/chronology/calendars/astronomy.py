"""When the moon is new, and when the sun reaches each sign. A moment is in days from 1970, in UT.

The series are those of Jean Meeus, Astronomical Algorithms, chapters 25 and 49. They hold for some
centuries either side of 2000. Beyond those the motions are taken as even, which keeps the months
and years in step for ever.
"""

from math import radians, sin
from typing import Final

__stops__ = "anywhere"

MEAN_MONTH: Final = 29.530588861
MEAN_YEAR: Final = 365.2425

_J2000: Final = 10957.5
_FIRST_NEW_MOON: Final = 10962.59766  # Of 2000.
_DAYS_PER_CENTURY: Final = 36525
_REACH: Final = 4 * _DAYS_PER_CENTURY

# In days, and then the multiples of the sun's anomaly, the moon's, and the moon's latitude.
_LUNAR_TERMS: Final = (
    (-0.40720, 0, 1, 0), (0.17241, 1, 0, 0), (0.01608, 0, 2, 0), (0.01039, 0, 0, 2),
    (0.00739, -1, 1, 0), (-0.00514, 1, 1, 0), (0.00208, 2, 0, 0), (-0.00111, 0, 1, -2),
    (-0.00057, 0, 1, 2), (0.00056, 1, 2, 0), (-0.00042, 0, 3, 0), (0.00042, 1, 0, 2),
    (0.00038, 1, 0, -2), (-0.00024, -1, 2, 0), (-0.00007, 2, 1, 0), (0.00004, 0, 2, -2),
    (0.00004, 3, 0, 0), (0.00003, 1, 1, -2), (0.00003, 0, 2, 2), (-0.00003, 1, 1, 2),
    (0.00003, -1, 1, 2), (-0.00002, -1, 1, -2), (-0.00002, 1, 3, 0), (0.00002, 0, 4, 0),
)  # fmt: skip
# In days, and then an angle and how far it moves in a month.
_PLANETARY_TERMS: Final = (
    (-0.00017, 124.7746, -1.56375588), (0.000325, 299.77, 0.107408), (0.000165, 251.88, 0.016321),
    (0.000164, 251.83, 26.651886), (0.000126, 349.42, 36.412478), (0.000110, 84.66, 18.206239),
    (0.000062, 141.74, 53.303771), (0.000060, 207.14, 2.453732), (0.000056, 154.84, 7.306860),
    (0.000047, 34.52, 27.261239), (0.000042, 207.19, 0.121824), (0.000040, 291.34, 1.844379),
    (0.000037, 161.72, 24.198154), (0.000035, 239.56, 25.513099), (0.000023, 331.55, 3.592518),
)  # fmt: skip


def new_moon(lunation: int) -> float:
    """The first of 2000 is number 0."""
    moment = _FIRST_NEW_MOON + MEAN_MONTH * lunation
    if abs(moment - _J2000) > _REACH:
        return moment
    t = lunation / 1236.85
    eccentricity = 1 - 0.002516 * t
    sun = 2.5534 + 29.10535670 * lunation
    moon = 201.5643 + 385.81693528 * lunation + 0.0107582 * t * t
    latitude = 160.7108 + 390.67050284 * lunation - 0.0016118 * t * t
    moment += 0.00015437 * t * t
    for size, a, b, c in _LUNAR_TERMS:
        moment += size * eccentricity ** abs(a) * _sine(a * sun + b * moon + c * latitude)
    for size, angle, speed in _PLANETARY_TERMS:
        moment += size * _sine(angle + speed * lunation)
    return _universal(moment)


def solar_term(year: int, count: int) -> float:
    """When the sun is this many times 30 degrees past the December solstice of a year."""
    moment = _J2000 + 355.3 + MEAN_YEAR * (year - 2000 + count / 12)
    if abs(moment - _J2000) > _REACH:
        return moment
    for _ in range(4):
        behind = (270 + 30 * count - _solar_longitude(moment) + 180) % 360 - 180
        moment += behind * MEAN_YEAR / 360
    return _universal(moment)


def _solar_longitude(moment: float) -> float:
    t = (moment - _J2000) / _DAYS_PER_CENTURY
    anomaly = 357.52911 + 35999.05029 * t - 0.0001537 * t * t
    centre = (
        (1.914602 - 0.004817 * t) * _sine(anomaly)
        + (0.019993 - 0.000101 * t) * _sine(2 * anomaly)
        + 0.000289 * _sine(3 * anomaly)
    )
    aberration_and_nutation = -0.00569 - 0.00478 * _sine(125.04 - 1934.136 * t)
    return 280.46646 + 36000.76983 * t + 0.0003032 * t * t + centre + aberration_and_nutation


def _universal(moment: float) -> float:
    """From the even time of the series. The Earth fell about a minute behind it in the 1900s."""
    t = (moment - _J2000) / _DAYS_PER_CENTURY
    seconds = 64 + 64 * t if -1 <= t <= 1 else 32 * (t + 1.8) ** 2 - 20
    return moment - seconds / 86400


def _sine(degrees: float) -> float:
    return sin(radians(degrees))
