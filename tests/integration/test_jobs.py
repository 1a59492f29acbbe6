"""Packages as they are published, each doing a job with no flag. A .out is what Node prints."""

import doctest
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
FOLDER = Path(__file__).with_name("jobs")
TOO_SLOW = {"shiki-js-engine"}  # It gives up on a line after half a second.
JOBS = sorted(path for path in FOLDER.glob("[!_]*.[cm]js") if path.stem not in TOO_SLOW)


@pytest.fixture(scope="module")
def app(tmp_path_factory):
    folder = shutil.copytree(FOLDER, tmp_path_factory.mktemp("jobs") / "app")
    subprocess.run(
        ["npm", "ci", "--ignore-scripts", "--no-audit", "--no-fund"], cwd=folder, check=True
    )
    return folder


@pytest.mark.parametrize("job", JOBS, ids=lambda job: job.stem)
def test_a_job_prints_what_node_does(app, job):
    command = [sys.executable, "-m", "shapeling", "run", job.name]
    done = subprocess.run(command, cwd=app, capture_output=True, encoding="utf-8", timeout=600)
    assert (done.stdout, done.stderr) == (job.with_suffix(".out").read_text("utf-8"), "")


def test_the_manual_lists_every_job():
    listed = (ROOT / "docs/modules.md").read_text("utf-8")
    assert [job.stem for job in JOBS if f"`{job.stem}`" not in listed] == []


def test_the_readmes_example_renders_with_react(app, monkeypatch):
    monkeypatch.chdir(app.parent)
    (example,) = re.findall(
        r"```pycon npm\n(.*?)```", (ROOT / "README.md").read_text("utf-8"), re.DOTALL
    )
    test = doctest.DocTestParser().get_doctest(example, {}, "README.md", None, 0)
    outcome = doctest.DocTestRunner().run(test)
    assert outcome.attempted and not outcome.failed
