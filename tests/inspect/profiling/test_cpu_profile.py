import json
import os
import subprocess
import sys
import threading
import time
from collections import Counter

import pytest

import shapeling
from shapeling.inspect import cpu_profile
from tests.processes import in_new_process

SPLIT = """function work(n) { let s = 0; for (let i = 0; i < n; i++) s = (s + i * i) % 1000003 }
function heavy() { work(45000) }
function light() { work(5000) }
function spin(milliseconds) {
  for (const end = Date.now() + milliseconds; Date.now() < end; ) { heavy(); light() }
}"""


def stacks(path):
    """How many samples each stack has, as a tuple of names."""
    profile = json.loads(path.read_text())
    nodes = {node["id"]: node for node in profile["nodes"]}
    names = {1: ()}
    for number, node in nodes.items():
        for child in node["children"]:
            names[child] = (*names[number], nodes[child]["callFrame"]["functionName"])
    assert nodes[1]["callFrame"]["functionName"] == "(root)"
    assert len(profile["timeDeltas"]) == len(profile["samples"])
    assert 0 <= sum(profile["timeDeltas"]) <= profile["endTime"] - profile["startTime"]
    assert Counter(profile["samples"]) == +Counter({n: x["hitCount"] for n, x in nodes.items()})
    return Counter(names[number] for number in profile["samples"])


def total(found, name):
    return sum(count for stack, count in found.items() if name in stack)


def test_a_split_of_nine_to_one_shows_as_that(tmp_path):
    script, path = tmp_path / "split.js", tmp_path / "out.cpuprofile"
    script.write_text(f"{SPLIT}\nspin(4000)")
    command = [sys.executable, "-m", "shapeling", "run", "--cpu-profile", path, script]
    subprocess.run(command, check=True, timeout=120)
    found = stacks(path)
    heavy, light = total(found, "heavy"), total(found, "light")
    assert 0.78 < heavy / (heavy + light) < 0.99
    assert found.most_common(1)[0][0][-4:] == ("", "spin", "heavy", "work")
    frames = {
        n["callFrame"]["functionName"]: n["callFrame"]
        for n in json.loads(path.read_text())["nodes"]
    }
    assert (frames["light"]["url"], frames["light"]["lineNumber"]) == (script.as_uri(), 2)


def test_any_thread_is_sampled_and_only_this_context(tmp_path):
    context, other = shapeling.Context(), shapeling.Context()
    context.eval(SPLIT)
    other.eval(SPLIT.replace("spin", "elsewhere"))
    interval = sys.getswitchinterval()
    with cpu_profile(context, tmp_path / "a"):
        thread = threading.Thread(target=context.call, args=("spin", 500))
        thread.start()
        other.call("elsewhere", 500)
        thread.join()
        time.sleep(0.1)
        assert sys.getswitchinterval() == interval
    found = stacks(tmp_path / "a")
    assert total(found, "spin") and total(found, "(idle)") and not total(found, "elsewhere")


def test_a_run_that_is_stopped_still_has_its_profile(tmp_path):
    context = shapeling.Context()
    source = "function* each() { for (;;) yield [3, 2, 1].sort(function by(a, b) { for (;;); }) }"
    with pytest.raises(shapeling.TimeLimitError), cpu_profile(context, tmp_path / "a"):
        context.eval(f"{source}; for (const x of each());", time_limit=1)
    assert stacks(tmp_path / "a").most_common(1)[0][0] == ("", "each", "sort", "by")


def test_a_bad_path_is_refused_before_anything_runs(tmp_path):
    with pytest.raises(FileNotFoundError), cpu_profile(shapeling.Context(), tmp_path / "no/a"):
        pytest.fail("it ran")


@in_new_process
def test_a_forked_child_neither_hangs_nor_writes():
    import tempfile
    import warnings
    from pathlib import Path

    warnings.simplefilter("ignore", DeprecationWarning)
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "a")
        with cpu_profile(shapeling.Context(), path):
            if child := os.fork():
                assert os.waitpid(child, 0)[1] == 0
                assert path.read_text() == ""
        if not child:
            os._exit(0)
        assert set(stacks(path)) <= {("(idle)",)}
