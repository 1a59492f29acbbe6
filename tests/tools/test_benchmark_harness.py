import json
import sys
from xml.etree import ElementTree

import pytest

from benchmarks import calls, first_result, jobs
from benchmarks.chart import bar_chart
from benchmarks.measure import Measurement, measure
from benchmarks.octane import format_cell, format_mean
from benchmarks.report import Report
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


@pytest.mark.parametrize(("word", "names"), [("word", ["job"]), ("'wrong'", [])])
def test_a_first_result_counts_only_if_it_is_right(tmp_path, monkeypatch, word, names):
    monkeypatch.setattr(first_result, "TURNS", 1)
    workload = create_workload(tmp_path, f"function run() {{ return {word} }}")
    assert list(first_result.first_results([workload], "time-limit")) == names


def test_every_route_to_the_rule_is_checked():
    assert len(calls.time_rules(calls.shapeling_rules(), count=10)) == 3
    with pytest.raises(RuntimeError, match="echo gave a wrong result"):
        calls.time_rules({"echo": dict}, count=1)


@pytest.mark.parametrize(
    ("source", "error"), [("console.log(2)", "wrong text"), ("throw Error('broken')", "broken")]
)
def test_a_jobs_output_is_checked(tmp_path, source, error):
    (tmp_path / "job.out").write_text("1\n")
    (tmp_path / "job.cjs").write_text(source)
    with pytest.raises(jobs.JobFailure, match=error):
        jobs.time_job([sys.executable, "-m", "shapeling", "run"], tmp_path / "job.cjs", tmp_path)


def test_the_table_has_each_mean_and_its_goal():
    report = Report()
    report.add_mean("The {} programs", "peer", {"a": 2, "b": 8}, 3)
    report.add_mean("The {} others", "peer", {})
    assert report.table().splitlines()[2:] == [
        "| The 2 programs | peer | 4x | 3x |",
        "| The 0 others | peer | not measured | - |",
    ]


def test_the_chart_sets_panels_of_the_same_programs_side_by_side():
    chart = bar_chart({"cold": {"a": 8, "b": 4}, "none": {}, "warm": {"b": 2}, "other": {"c": 1}})
    places = {each.text: (each.get("x"), each.get("y")) for each in ElementTree.fromstring(chart)}
    assert places["cold"][1] == places["warm"][1] != places["other"][1]
    assert places["4.0x"][1] == places["2.0x"][1] == places["b"][1]
