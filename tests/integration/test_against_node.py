"""Generated programs, and the compiler's matrices, print in Shapeling what they print in Node."""

from pathlib import Path

import pytest

from tools.differential.comparison import differences
from tools.differential.engines import Node, run_in_mode
from tools.differential.modes import MODES

MATRICES = Path(__file__).parents[1] / "compiler" / "matrices"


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
