"""A bar chart of ratios, as SVG."""

from __future__ import annotations

from collections.abc import Mapping
from html import escape
from typing import Final

Panels = Mapping[str, Mapping[str, float]]  # Each has a title, and a ratio for each name.

_ROW: Final = 20
_LEFT: Final = 110
_BAR: Final = 190  # The longest.
_PANEL: Final = _BAR + 60


def _band(panels: Panels, names: list[str], top: int) -> list[str]:
    """Panels side by side, on one scale, each with a line at 1."""
    unit = _BAR / max(1, *(ratio for panel in panels.values() for ratio in panel.values()))
    first = top + _ROW + 8
    rows = {name: first + number * _ROW for number, name in enumerate(names)}
    shapes = [
        f'<text x="{_LEFT - 8}" y="{y + 13}" text-anchor="end">{escape(name)}</text>'
        for name, y in rows.items()
    ]
    for number, (title, panel) in enumerate(panels.items()):
        x = _LEFT + number * _PANEL
        shapes.append(f'<text x="{x}" y="{top + 16}" font-weight="bold">{escape(title)}</text>')
        for name, ratio in panel.items():
            y, width = rows[name], ratio * unit
            shapes += (
                f'<rect x="{x}" y="{y + 2}" width="{width:.0f}" height="14" fill="#3b78b5"/>',
                f'<text x="{x + max(width, unit) + 6:.0f}" y="{y + 13}">{ratio:.1f}x</text>',
            )
        shapes.append(f'<path d="M{x + unit:.0f} {first}v{len(names) * _ROW}" stroke="#222"/>')
    return shapes


def bar_chart(panels: Panels) -> str:
    """A panel goes beside the one before if they have a name in common, and otherwise below."""
    bands: list[dict[str, Mapping[str, float]]] = []
    for title, panel in panels.items():
        if bands and any(name in other for other in bands[-1].values() for name in panel):
            bands[-1][title] = panel
        elif panel:
            bands.append({title: panel})
    shapes, y = [], 10
    for band in bands:
        names = list(dict.fromkeys(name for panel in band.values() for name in panel))
        shapes += _band(band, names, y)
        y += (len(names) + 2) * _ROW
    width = _LEFT + _PANEL * max(map(len, bands), default=0)
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{y}" '
        'font-family="sans-serif" font-size="13" fill="#222">\n'
        '<rect width="100%" height="100%" fill="#fff"/>\n' + "\n".join(shapes) + "\n</svg>\n"
    )
