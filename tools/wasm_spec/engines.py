"""Runs the driver on a script, in Shapeling or in Node."""

from __future__ import annotations

import json
import subprocess
from pathlib import Path
from typing import Final

import shapeling

from .script import Script

_DRIVER: Final = Path(__file__).with_name("driver.js")
_NODE_RUNNER: Final = Path(__file__).with_name("node_runner.js")

# What a step gave: a value, an array of values, or the class that was `thrown` and its `message`.
Outcome = str | list[str] | dict[str, str]


def run_in_shapeling(script: Script) -> list[Outcome]:
    with shapeling.Context() as context:
        drive = context.eval(_DRIVER.read_text(encoding="utf-8"), filename=_DRIVER.name)
        return list(json.loads(drive(json.dumps(script.steps()), bytes(script.binaries))))


def run_in_node(node: str, script: Script) -> list[Outcome]:
    request = json.dumps(script.steps()).encode() + b"\n" + script.binaries
    command = [node, str(_NODE_RUNNER), str(_DRIVER)]
    done = subprocess.run(command, input=request, stdout=subprocess.PIPE, check=True)
    return list(json.loads(done.stdout))
