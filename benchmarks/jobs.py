"""Times the npm jobs of the integration tests as whole processes, on Node and on Shapeling."""

from __future__ import annotations

import os
import shutil
import subprocess
import sys
from collections.abc import Sequence
from filecmp import cmp
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Final

from .first_result import FirstResult
from .report import format_time, print_row
from .startup import children_cpu_time
from .workload import install_packages

_ROOT: Final = Path(__file__).parents[1]
JOBS: Final = _ROOT / "tests" / "integration" / "jobs"
_INSTALLED: Final = _ROOT / "build" / "jobs"
_LOCK_FILE: Final = "package-lock.json"
_NODE_TURNS: Final = 3
_CAP: Final = 300  # Seconds.


class JobFailure(Exception):
    pass


def job_names() -> list[str]:
    return sorted(path.stem for path in JOBS.glob("[!_]*.[cm]js"))


def prepare_jobs(names: Sequence[str]) -> list[Path]:
    """The named jobs, in a copy of their folder that has its packages."""
    has_packages = (_INSTALLED / "node_modules").exists()
    is_current = has_packages and cmp(JOBS / _LOCK_FILE, _INSTALLED / _LOCK_FILE, shallow=False)
    shutil.copytree(JOBS, _INSTALLED, dirs_exist_ok=True)
    if not is_current:
        install_packages(_INSTALLED)
    return [next(_INSTALLED.glob(f"{name}.[cm]js")) for name in names]


def time_job(command: Sequence[str], job: Path, cache: str) -> float:
    """The CPU seconds of a process that prints what the job's .out has."""
    start = children_cpu_time()
    try:
        done = subprocess.run(
            [*command, job.name],
            cwd=job.parent,
            env={**os.environ, "SHAPELING_CACHE_DIR": cache},
            capture_output=True,
            encoding="utf-8",
            timeout=_CAP,
        )
    except subprocess.TimeoutExpired:
        raise JobFailure(f"it did not finish in {_CAP} s") from None
    if done.returncode:
        raise JobFailure(done.stderr.strip() or f"it ended with status {done.returncode}")
    if done.stdout != job.with_suffix(".out").read_text(encoding="utf-8"):
        raise JobFailure("it printed the wrong text")
    return children_cpu_time() - start


def compare_jobs(jobs: Sequence[Path]) -> dict[str, FirstResult]:
    """Print the table as it fills. A job that fails is left out of the result."""
    print(f"Whole processes: the best of {_NODE_TURNS} for Node, and one of each for Shapeling\n")
    print_row("", ["node", "empty cache", "next process"])
    results = {}
    for job in jobs:
        try:
            with TemporaryDirectory() as cache:
                ours = [sys.executable, "-m", "shapeling", "run"]
                cold, cached = time_job(ours, job, cache), time_job(ours, job, cache)
                node = min(time_job(["node"], job, cache) for _ in range(_NODE_TURNS))
        except JobFailure as failure:
            print_row(job.stem, [f"failed: {failure}"])
            continue
        result = results[job.stem] = FirstResult(node, cold, cached)
        print_row(job.stem, [format_time(each, node) for each in result])
    return results
