"""Generated programs, and the compiler's matrices, print in Shapeling what they print in Node."""

import operator
import re
import subprocess
from pathlib import Path

import pytest

from tools import object_model
from tools.differential.comparison import differences
from tools.differential.engines import Node, run_in_mode
from tools.differential.modes import MODES

ROOT = Path(__file__).parents[2]
MATRICES = ROOT / "tests" / "compiler" / "lowering" / "matrices"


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


def reported_agreement(v8):
    """The column of the docs' table for that release of V8, or None if they have none."""
    table = (
        (ROOT / "docs" / "object-model.md").read_text("utf-8").partition("| Steps that agree")[2]
    )
    header, _, *rows = (line.split("|") for line in table.split("\n\n")[0].splitlines())
    for column, title in enumerate(header, 1):
        if f"V8 {v8} " in title:
            return [int(re.search(r"[\d,]+", row[column])[0].replace(",", "")) for row in rows]
    return None


def test_objects_that_are_changed_at_random_agree_as_the_docs_report():
    version = subprocess.check_output(["node", "--print", "process.versions.v8"], text=True)
    v8 = ".".join(version.split(".")[:2])
    agreement = object_model.compare(range(object_model.SEQUENCES))
    assert agreement.contents == agreement.steps, agreement.first_differences
    found = [agreement.contents, agreement.modes, agreement.sharing]
    found += agreement.ordinary_modes, agreement.ordinary_sharing
    if (reported := reported_agreement(v8)) is not None:
        assert found == reported
    else:  # It must do no worse than the release that is furthest from our rules.
        assert all(map(operator.ge, found, reported_agreement("11.3")))
