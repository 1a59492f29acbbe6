"""What every module of the engine has to keep to."""

import ast
from pathlib import Path
from typing import get_args

import pytest

import shapeling
from shapeling.limits.stops import Rule

PACKAGE = Path(shapeling.__file__).parent
MODULES = {
    path.relative_to(PACKAGE).as_posix(): ast.parse(path.read_text(encoding="utf-8"))
    for path in PACKAGE.rglob("*.py")
}


def declared_rule(module):
    for statement in module.body:
        match statement:
            case ast.Assign([ast.Name("__stops__")], ast.Constant(rule)):
                return rule
    return None


def test_every_module_says_where_it_may_be_stopped():
    assert len(MODULES) > 100
    assert [name for name in MODULES if declared_rule(MODULES[name]) not in get_args(Rule)] == []


@pytest.mark.parametrize("text", ["x = 1", "def f():\n    __stops__ = 'anywhere'"])
def test_a_module_that_says_nothing_is_noticed(text):
    assert declared_rule(ast.parse(text)) is None


@pytest.mark.parametrize(
    ("function", "homes"),
    [
        ("_current_frames", ["frames.py"]),
        ("set_threshold", ["garbage.py", "hurry.py"]),
        ("setswitchinterval", ["hurry.py"]),
        ("setrecursionlimit", ["recursion_limit.py"]),
    ],
)
def test_what_reaches_other_threads_is_kept_in_its_place(function, homes):
    users = [
        Path(name).name
        for name, module in MODULES.items()
        if any(getattr(node, "attr", None) == function for node in ast.walk(module))
    ]
    assert sorted(users) == homes


def test_no_module_uses_what_a_fork_or_another_thread_would_suffer_from():
    barred = {"cached_property", "stack_size"}
    found = [
        (name, node.lineno)
        for name, module in MODULES.items()
        for node in ast.walk(module)
        if (isinstance(node, ast.alias) and node.name == "cached_property")
        or (
            isinstance(node, ast.Attribute)
            and getattr(node.value, "id", None) in ("functools", "threading")
            and node.attr in barred
        )
    ]
    assert found == []
