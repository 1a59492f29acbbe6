"""A bar chart of ratios, as SVG."""

from __future__ import annotations

from collections.abc import Mapping
from html import escape
from math import ceil
from typing import Final

_ROW: Final = 20
_LEFT: Final = 130
_WIDTH: Final = 520


def bar_chart(groups: Mapping[str, Mapping[str, float]]) -> str:
    """One titled group of bars after another, on one scale, with a line at 1."""
    top = ceil(max(ratio for group in groups.values() for ratio in group.values()))
    unit = _WIDTH / top
    shapes = []
    y = 10
    for title, group in groups.items():
        shapes.append(f'<text x="10" y="{y + 16}" font-weight="bold">{escape(title)}</text>')
        y = first = y + _ROW + 8
        for name, ratio in group.items():
            end = _LEFT + ratio * unit
            shapes += (
                f'<text x="{_LEFT - 8}" y="{y + 13}" text-anchor="end">{escape(name)}</text>',
                f'<rect x="{_LEFT}" y="{y + 2}" width="{end - _LEFT:.0f}" height="14" '
                'fill="#3b78b5"/>',
                f'<text x="{max(end, _LEFT + unit) + 6:.0f}" y="{y + 13}">{ratio:.1f}x</text>',
            )
            y += _ROW
        shapes.append(f'<path d="M{_LEFT + unit:.0f} {first}V{y}" stroke="#222"/>')
        y += 10
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{_LEFT + _WIDTH + 60}" height="{y}" '
        'font-family="sans-serif" font-size="13" fill="#222">\n'
        '<rect width="100%" height="100%" fill="#fff"/>\n' + "\n".join(shapes) + "\n</svg>\n"
    )
