"""Generated programs, and the compiler's matrices, print in Shapeling what they print in Node."""

from pathlib import Path

import pytest

from tools import object_model
from tools.differential.comparison import differences
from tools.differential.engines import Node, run_in_mode
from tools.differential.modes import MODES

MATRICES = Path(__file__).parents[1] / "compiler" / "lowering" / "matrices"


@pytest.fixture(scope="module")
def node():
    with Node() as process:
        yield process


def test_generated_programs(node):
    assert not "\n".join(map(str, differences(range(1500), node.run, list(MODES))))


@pytest.mark.parametrize("name", sorted({path.stem for path in MATRICES.glob("*.js")} - {"values"}))
def test_matrix(node, name):
    program = "".join((MATRICES / f"{each}.js").read_text() for each in ("values", name))
    assert run_in_mode("baseline", program) == node.run([program])[0]


def test_objects_that_are_changed_at_random():
    agreement = object_model.compare(range(200))
    assert agreement.contents == agreement.steps, agreement.first_differences
    # The rules are V8 14.6's, and Node may have an earlier one.
    assert agreement.modes > 0.9 * agreement.steps
    assert agreement.sharing > 0.9 * agreement.steps
