"""What every module of the engine has to keep to."""

import ast
import re
import tomllib
from importlib.util import resolve_name
from pathlib import Path
from typing import get_args

import pytest

import shapeling
from shapeling.limits.declarations import Holding
from shapeling.limits.stops import Rule
from shapeling.runtime.helpers import HELPER_MODULES, helper

ROOT = Path(__file__).parents[1]
PACKAGE = Path(shapeling.__file__).parent
MODULES = {
    path.relative_to(PACKAGE).as_posix(): ast.parse(path.read_text(encoding="utf-8"))
    for path in PACKAGE.rglob("*.py")
}


def declared(module, key):
    for statement in module.body:
        match statement:
            case ast.Assign([ast.Name(name)], ast.Constant(value)) if name == key:
                return value
    return None


def layers():
    """The top folders, lowest first, as the table in docs/architecture.md has them."""
    table = (ROOT / "docs" / "architecture.md").read_text("utf-8").partition("## Folders")[2]
    return re.findall(r"^\| `(\w+)/` \|", table, re.MULTILINE)


def imports(path, module):
    """The full name of all that a module imports, also inside a function or only for types."""
    package = ".".join(("shapeling", *Path(path).parts[:-1]))
    for node in ast.walk(module):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            source = resolve_name("." * node.level + (node.module or ""), package)
            yield from (f"{source}.{alias.name}" for alias in node.names)


def upward_imports(path, module):
    order = layers()
    allowed = order[: order.index(Path(path).parts[0]) + 1]
    for name in imports(path, module):
        package, _, rest = name.partition(".")
        folder = rest.partition(".")[0]
        # The package's own names, such as `shapeling.Context`, are the Python API's.
        if package == "shapeling" and (folder if folder in order else "embed") not in allowed:
            yield name


def test_the_docs_list_every_top_folder():
    tops = {Path(name).parts[0] for name in MODULES}
    assert sorted(layers()) == sorted(tops - {"__init__.py", "__main__.py"})


def test_a_top_folder_imports_only_from_those_below_it():
    inner = [name for name in MODULES if "/" in name]
    assert [(name, each) for name in inner for each in upward_imports(name, MODULES[name])] == []


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ("import shapeling.compiler.tiers", ["shapeling.compiler.tiers"]),
        ("from shapeling import host, objects", ["shapeling.host"]),
        ("from shapeling import Context", ["shapeling.Context"]),
        ("def f():\n    from ...builtins.math import sign", ["shapeling.builtins.math.sign"]),
        ("from ..realm import Realm; from shapeling.objects import maps; import inspect", []),
    ],
)
def test_an_import_from_above_is_noticed(text, found):
    assert list(upward_imports("runtime/sites/new.py", ast.parse(text))) == found


def test_codegen_knows_nothing_of_javascript():
    names = {
        each
        for name in MODULES
        if name.startswith("codegen/")
        for each in imports(name, MODULES[name])
    }
    folders = {name.split(".")[1] for name in names if name.startswith("shapeling.")}
    assert folders == {"codegen", "limits"}


def test_the_compiler_looks_at_generated_text_only_to_pass_it_on():
    users = {
        name
        for name, module in MODULES.items()
        if name.startswith("compiler/lowering/")
        for node in ast.walk(module)
        if isinstance(node, ast.Attribute)
        and node.attr == "text"
        and getattr(node.value, "attr", None) != "source"
    }
    assert users == {"compiler/lowering/operands.py"}


def test_every_helper_of_generated_code_is_where_it_is_said_to_be():
    assert [name for name in HELPER_MODULES if helper(name) is None] == []


def test_the_tests_folders_mirror_the_packages():
    tests = ROOT / "tests"
    folders = {path.parent.relative_to(tests) for path in tests.rglob("test_*.py")}
    others = {each.as_posix() for each in folders if not (PACKAGE / each).is_dir()}
    assert others == {"cases", "integration", "tools"}


def test_each_dependency_has_a_lower_bound_and_no_cap():
    wanted = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["dependencies"]
    assert [each for each in wanted if not re.fullmatch(r"[\w-]+>=[\d.]+", each)] == []


def test_every_top_folder_says_what_it_holds():
    for folder in layers():
        assert declared(MODULES[f"{folder}/__init__.py"], "__holds__") in get_args(Holding), folder
    assert {declared(each, "__holds__") for each in MODULES.values()} == {None, *get_args(Holding)}


def test_every_module_says_where_it_may_be_stopped():
    assert len(MODULES) > 100
    assert [
        name for name in MODULES if declared(MODULES[name], "__stops__") not in get_args(Rule)
    ] == []


@pytest.mark.parametrize("text", ["x = 1", "def f():\n    __stops__ = 'anywhere'"])
def test_a_module_that_says_nothing_is_noticed(text):
    assert declared(ast.parse(text), "__stops__") is None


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


def test_only_one_corner_leans_on_cpythons_internals():
    internals = {"pythonapi", "_current_frames", "getrefcount", "_at_fork_reinit"}
    users = {
        name
        for name, module in MODULES.items()
        for node in ast.walk(module)
        if (isinstance(node, ast.Attribute) and node.attr in internals)
        or (isinstance(node, ast.alias) and node.name == "_thread")
    }
    assert {Path(name).parent.as_posix() for name in users} == {"limits/cpython"}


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
