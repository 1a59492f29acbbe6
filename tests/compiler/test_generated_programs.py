"""A short differential run between the ways to compile, and checks on the tool that does it."""

from unittest.mock import patch

import pytest

from shapeling.compiler.lowering import expressions
from shapeling.compiler.lowering.arithmetic import divide
from tools.differential.comparison import baseline, differences
from tools.differential.engines import UNCAUGHT
from tools.differential.generator import generate
from tools.differential.modes import MODES


@pytest.mark.parametrize("mode", [mode for mode in MODES if mode != "baseline"])
def test_mode_agrees_with_the_slow_paths(mode):
    start = 1000 * list(MODES).index(mode)
    assert not "\n".join(map(str, differences(range(start, start + 50), baseline, [mode])))


def test_programs_repeat_for_a_seed_and_run_to_their_end():
    programs = [generate(seed) for seed in range(40)]
    assert programs == [generate(seed) for seed in range(40)]
    assert len(set(programs)) == 40
    assert sum(UNCAUGHT in lines or not lines for lines in baseline(programs)) <= 2


def test_a_wrong_template_is_found_and_its_program_shrunk():
    def wrong(g, a, b, offset):
        return divide(g, *((b, a) if g.eager and g.may_speculate else (a, b)), offset)

    with patch.dict(expressions._ARITHMETIC, {"/": wrong}):
        found = next(differences(range(200), baseline, ["optimized"]))
        shrunk = found.shrunk(baseline)
    assert shrunk.expected != shrunk.found
    assert len(shrunk.program) < len(found.program) / 2
