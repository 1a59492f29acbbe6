"""Sets of code points as inversion lists.

A set is an ascending tuple of boundaries: each range's first code point, then the one after its
last. `[a-z]` is `(97, 123)`.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable

__stops__ = "anywhere"

Ranges = tuple[int, ...]

CODE_POINT_LIMIT = 0x110000


def spans(ranges: Ranges) -> Iterable[tuple[int, int]]:
    """Each range as a start and an exclusive end."""
    return zip(ranges[::2], ranges[1::2], strict=True)


def from_spans(unordered: Iterable[tuple[int, int]]) -> Ranges:
    bounds: list[int] = []
    for start, end in sorted(unordered):
        if not bounds or start > bounds[-1]:
            bounds += start, end
        elif end > bounds[-1]:
            bounds[-1] = end
    return tuple(bounds)


def from_code_points(code_points: Iterable[int]) -> Ranges:
    return from_spans([(code_point, code_point + 1) for code_point in code_points])


def contains(ranges: Ranges, code_point: int) -> bool:
    return bisect_right(ranges, code_point) & 1 == 1


def digit_value(digits: Ranges, code_point: int) -> int | None:
    """Unicode keeps each script's decimal digits together and in order, from its zero."""
    index = bisect_right(digits, code_point)
    return (code_point - digits[index - 1]) % 10 if index & 1 else None


def size(ranges: Ranges) -> int:
    return sum(ranges[1::2]) - sum(ranges[::2])


def clip(ranges: Ranges, start: int, end: int) -> Ranges:
    """The members from `start` up to, but not including, `end`."""
    low, high = bisect_right(ranges, start), bisect_left(ranges, end)
    return (start,) * (low & 1) + ranges[low:high] + (end,) * (high & 1)


def union(*sets: Ranges) -> Ranges:
    return from_spans([span for ranges in sets for span in spans(ranges)])


def complement(ranges: Ranges) -> Ranges:
    ranges = ranges[1:] if ranges[:1] == (0,) else (0, *ranges)
    return ranges[:-1] if ranges[-1:] == (CODE_POINT_LIMIT,) else (*ranges, CODE_POINT_LIMIT)


def difference(left: Ranges, right: Ranges) -> Ranges:
    return complement(union(complement(left), right))


def intersection(left: Ranges, right: Ranges) -> Ranges:
    return difference(left, complement(right))
