import json

import pytest

from benchmarks.measure import Measurement, measure
from benchmarks.octane import format_cell, format_mean
from benchmarks.workload import WORKLOADS, prepare, read_manifest


def create_workload(suite, driver, needs=()):
    files = {
        "manifest.json": json.dumps({"job": {"scripts": ["library.js"], "needs": needs}}),
        "library.js": "var word = 'right'",
        "drivers/job.js": driver,
        "expected/job.txt": "right",
    }
    for name, text in files.items():
        (suite / name).parent.mkdir(exist_ok=True)
        (suite / name).write_text(text)
    return prepare(suite, ["job"])[0]


@pytest.mark.parametrize(
    ("driver", "needs", "rounds", "error"),
    [
        ("async function run() { return self.word }", ["self"], 2, None),
        ("function run() { console.log(1); return word }", ["console"], 2, None),
        ("function run() { console.log(1) }", [], 0, "ReferenceError: console is not defined"),
        ("var n = 0; function run() { return n++ ? 'wrong' : word }", [], 1, "got 'wrong'"),
    ],
)
def test_every_round_is_checked(tmp_path, driver, needs, rounds, error):
    result = measure(create_workload(tmp_path, driver, needs), "shapeling", 2, 600)
    assert len(result.rounds) == rounds
    assert result.error is None if error is None else error in result.error


def test_an_engine_is_stopped_at_the_cap(tmp_path):
    result = measure(create_workload(tmp_path, "for (;;);"), "shapeling", 1, 0.5)
    assert format_cell(result, 1.0) == "did not finish"


def test_figures_are_ratios_of_best_times():
    assert format_cell(Measurement(1, [0.5, 0.25], None), 0.125) == "250.0 ms (2.00x)"
    assert format_cell(Measurement(1, [0.5], "wrong result"), 0.125) == "failed"
    assert format_mean([2, 8], 2) == "4.00x"
    assert format_mean([2, 8], 3) == "4.00x on 2 of 3"


@pytest.mark.parametrize(("suite", "count"), [("octane", 8), ("libraries", 16)])
def test_each_workload_has_a_driver_and_an_expected_text(suite, count):
    workloads = read_manifest(WORKLOADS / suite).values()
    assert len(workloads) == count
    assert all(workload.files()[-1].exists() and workload.expected() for workload in workloads)
