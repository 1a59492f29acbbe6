import subprocess
import sys
from pathlib import Path

import pytest

# A removal cannot be undone, so each gets a process of its own.
PROBE = """
import sys
import shapeling
from benchmarks.ablations import REMOVALS
from shapeling.runtime.sites.properties import LoadSite

slow_loads, load = [], LoadSite.load
LoadSite.load = lambda *arguments: slow_loads.append(1) or load(*arguments)
REMOVALS.get(sys.argv[1], lambda: None)()
point = shapeling.Context(cache=False).eval('''
    function Point(x) { this.x = x; this.y = 0 }
    for (var point, sum = 0, i = 0; i < 20000; i++) sum += (point = new Point(i)).x
    point.y = sum
    point
''')
assert point.y == sum(range(20000))
held = {
    "inline": len(slow_loads) < 2000,
    "cached": hasattr(point._target, "p_x"),
    "fast": not point._target.map.is_dictionary,
}
print(*(name for name, holds in held.items() if holds))
"""


@pytest.mark.parametrize(
    ("removal", "left"),
    [
        ("nothing", "inline cached fast"),
        ("no-optimizing", "cached fast"),
        ("no-caches", "fast"),
        ("no-maps", "inline"),
    ],
)
def test_a_removal_takes_its_mechanism_away(removal, left):
    command = [sys.executable, "-c", PROBE, removal]
    output = subprocess.check_output(command, cwd=Path(__file__).parents[2], text=True)
    assert output.strip() == left
