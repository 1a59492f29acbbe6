"""What is counted and shown follows from what a module declares, wherever the module lies."""

import sys
from types import ModuleType

import pytest

from shapeling.limits.cpython.heap_size import heap_size
from shapeling.limits.declarations import holding, is_explained

BOX = "class Box:\n    def __init__(self): self.text = 'x' * 10**6"


@pytest.fixture
def add_module(monkeypatch):
    def add(name, text):
        module = ModuleType(name)
        exec(text, vars(module))
        monkeypatch.setitem(sys.modules, name, module)
        return module

    return add


def test_the_nearest_declaration_holds(add_module):
    add_module("moved", "__stops__ = 'never'; __holds__ = 'values'; __explained__ = False")
    add_module("moved.plain", "__stops__ = 'never'")
    add_module("moved.own", "__stops__ = 'never'; __holds__ = 'nothing'; __explained__ = True")
    assert (holding("moved.plain"), is_explained("moved.plain")) == ("values", False)
    assert (holding("moved.own"), is_explained("moved.own")) == ("nothing", True)


@pytest.mark.parametrize("name", ["json", "no.such.module", "shapeling", "", None, 5])
def test_other_code_holds_nothing(name):
    assert holding(name) == "nothing"


@pytest.mark.parametrize(
    ("name", "declarations", "is_counted"),
    [
        ("elsewhere", "__stops__ = 'never'; __holds__ = 'support'", True),
        ("shapeling.runtime.new", "__stops__ = 'never'", True),
        ("shapeling.runtime.new", "__stops__ = 'never'; __holds__ = 'nothing'", False),
        ("the_hosts", "__holds__ = 'values'", False),
    ],
)
def test_what_the_memory_limit_counts(add_module, name, declarations, is_counted):
    import shapeling.runtime  # noqa: F401

    box = add_module(name, f"{declarations}\n{BOX}").Box()
    assert (heap_size([box], 10**9, lambda: False) > 10**6) == is_counted
