"""A little of `tools.stops`, and that it would notice damage."""

import re

import pytest

from shapeling import Context
from tests.processes import ROOT, run_python
from tools.stops.subject import Subject
from tools.stops.verifier import Damage

ON_THREADS = ["--threads", "--way=time-limit", "--way=overflow"]


@pytest.mark.parametrize("options", [["--count", "200"], ["--count", "100", *ON_THREADS]])
def test_stops_do_no_damage(options):
    # Before the result, CPython may report a finalizer that it could not call on a full stack.
    result = run_python("-m", "tools.stops", *options).splitlines()[-1]
    assert re.fullmatch(r"\d{2,} stops, 0 with damage", result)


def test_the_families_use_every_global():
    text = (ROOT / "tools/stops/families.js").read_text(encoding="utf-8")
    names = Context().eval("Object.getOwnPropertyNames(globalThis)")
    assert [name for name in names if not re.search(rf"\b{name}\b", text)] == []


def test_a_damaged_array_is_found():
    subject = Subject()
    expected = subject.outcome("queues")
    subject.eval("keep([1, 2, 3])")._target.elements.pop()
    with pytest.raises(Damage, match="an array of length 3 has 2 elements"):
        subject.examine("queues", expected)


def test_a_change_that_takes_two_steps_is_caught_between_them():
    program = """
from shapeling.builtins.array import mutators
from tools.stops.rounds import Round
from tools.stops.subject import Subject

def unshift(callee, this, *items):
    if type(this.elements) is not list:
        return careful(callee, this, *items)
    this.elements[:0] = items
    this.length = len(this.elements)
    return this.length

careful = mutators.careful = type(unshift)(mutators.unshift.__code__, vars(mutators))
mutators.unshift.__code__ = unshift.__code__
expected = {"queues": Subject().outcome("queues")}
rounds = (Round(seed, expected, ["interrupt"]).run(False) for seed in range(30))
print(next(each.damage for each in rounds if each.damage))
"""
    assert "an array of length" in run_python("-c", program)
