"""A name is declared once. A second declaration would replace the first with no word."""

import sys
from importlib import import_module

import pytest

from shapeling.runtime import intrinsics

START = "from shapeling.runtime.intrinsics import Intrinsic\nthing = Intrinsic('Thing')\n"


@pytest.fixture
def declare(tmp_path, monkeypatch):
    """Imports some text as a module, into a registry that lasts for one test."""
    monkeypatch.setattr(intrinsics, "_declarations", {})
    monkeypatch.setattr(intrinsics, "_declarers", {})

    def import_text(name, text):
        (tmp_path / f"{name}.py").write_text(text)
        monkeypatch.syspath_prepend(tmp_path)
        return import_module(name)

    yield import_text
    for name in ("first_things", "other_things"):
        sys.modules.pop(name, None)


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("Intrinsic('Thing')", "Thing"),
        ("thing.value('x', 1); thing.method('x', 0)(print)", "Thing.x"),
        ("thing.reference('x', 'Map'); thing.getter('x')(print)", "Thing.x"),
        ("thing.getter('x')(print); thing.getter('x')(print)", "Thing.x.get"),
    ],
)
def test_twice_in_one_module(declare, text, name):
    with pytest.raises(ValueError, match=f"The intrinsic {name} is declared twice"):
        declare("first_things", START + text)


def test_the_error_names_the_module_that_was_first(declare):
    declare("first_things", START)
    with pytest.raises(ValueError, match="first in first_things"):
        declare("other_things", START)


def test_a_getter_and_a_setter_share_a_name(declare):
    module = declare("first_things", START + "thing.getter('x')(print); thing.setter('x')(print)")
    assert list(module.thing.members) == ["x"]


def test_an_import_that_was_cut_short_can_run_again(declare):
    text = START + "thing.value('x', 1)\n"
    with pytest.raises(KeyboardInterrupt):
        declare("first_things", text + "raise KeyboardInterrupt")
    assert list(declare("first_things", text).thing.members) == ["x"]
