"""What every file of the library has to keep to, so that a stop can land while it loads."""

import re
from contextlib import suppress
from pathlib import Path

import pytest

import shapeling
from shapeling import host
from shapeling.host.library import Library
from shapeling.limits.limits import Interrupted

ROOT = Path(host.__file__).parent
FILES = {
    path.relative_to(ROOT).as_posix().replace("/lib/", "/", 1).removesuffix(".js"): path
    for path in sorted(ROOT.glob("*/lib/**/*.js"))
}


def load(context, name):
    bridge = context._open_bridge()
    bridge.run(Library.of(bridge.realm).require, name)


def test_every_file_that_is_required_is_there():
    wanted = {
        name
        for path in FILES.values()
        for name in re.findall(r'require\("([^"]+)"\)', path.read_text(encoding="utf-8"))
    }
    assert {
        name for name in wanted - {"web", *FILES} if not (ROOT / f"{name}.py").exists()
    } == set()


@pytest.mark.parametrize("area", ["support", "web", "node"])
def test_each_file_loads_in_no_cycle_and_can_run_again_after_a_stop(area, monkeypatch):
    """A file that had ended would keep the unfinished exports of one that was stopped."""
    running, stopped, cycles = [], set(), []
    run, require = Library._run, Library.require

    def stop_the_first_run(library, name, module):
        running.append(name)
        try:
            run(library, name, module)
        finally:
            running.pop()
        if name not in stopped:
            stopped.add(name)
            raise Interrupted

    def note_cycle(library, name):
        if name in running:
            cycles.append((*running[running.index(name) :], name))
        return require(library, name)

    monkeypatch.setattr(Library, "_run", stop_the_first_run)
    monkeypatch.setattr(Library, "require", note_cycle)
    context = shapeling.Context(node=True)
    for name in (each for each in FILES if each.startswith(area)):
        while not Library.of(context._open_bridge().realm).is_loaded(name):
            with suppress(shapeling.InterruptError):
                load(context, name)
    assert set(cycles) == set()
