"""Each public name of a real package is in its stand-in, or is listed as missing in the manual."""

import inspect
import json
import pkgutil
import re
import sys
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path

import pytest

MANUAL = Path(__file__).parents[2] / "docs/migrating.md"
TITLES = {"js2py": "Js2Py", "execjs": "PyExecJS"}
PACKAGES = [
    pytest.param(
        "js2py", marks=pytest.mark.skipif(sys.version_info >= (3, 12), reason="It does not import")
    ),
    "execjs",
    "dukpy",
    "quickjs",
    "py_mini_racer",
]


def listed(package, label):
    """The names in one paragraph of the package's section."""
    text = MANUAL.read_text(encoding="utf-8")
    section = text.split(f"\n## {TITLES.get(package, package)}\n")[1].split("\n## ")[0]
    paragraph = section.partition(f"\n{label}: ")[2].split("\n\n")[0]
    return set(re.findall(r"`([\w.]+)`", paragraph))


def is_its_own(package, value):
    """Not what it imports from elsewhere, such as `threading`."""
    home = value.__name__ if inspect.ismodule(value) else getattr(value, "__module__", package)
    return home.lstrip("_").partition(".")[0] == package and value is not sys.modules[package]


def public_names(package):
    """Its modules and attributes, and the members of its classes as `Class.member`."""
    real = import_module(package)
    values = {name: value for name, value in vars(real).items() if is_its_own(package, value)}
    values |= {name: getattr(real, name) for name in getattr(real, "__all__", ())}
    if package == "js2py":
        values["base.JsObjectWrapper"] = real.base.JsObjectWrapper
    names = {*values, *(each.name for each in pkgutil.iter_modules(real.__path__))}
    for name, value in values.items():
        if inspect.isclass(value):
            names |= {f"{name}.{member}" for member in dir(value)}
    return {name for name in names if not re.search(r"(^|\.)_", name)}


def has(package, name):
    home = f"shapeling.compat.{package}"
    value = import_module(home)
    if "." not in name and hasattr(value, "__path__") and find_spec(f"{home}.{name}"):
        return True
    try:
        for part in name.split("."):
            value = getattr(value, part)
    except AttributeError:
        return False
    return True


@pytest.mark.parametrize("package", PACKAGES)
def test_the_manual_lists_exactly_the_missing_names(package):
    names = public_names(package)
    assert len(names) > 10
    missing = {name for name in names if not has(package, name)}
    # A missing class stands for its members, and a class for its old name.
    missing = {name for name in missing if name.rpartition(".")[0] not in missing}
    assert {name.removeprefix("Strict") for name in missing} == listed(package, "Missing")


def in_mini_racer(module, source):
    with module.MiniRacer() as racer:
        return racer.eval(source)


# Js2Py's global object cannot list its names, and PyExecJS's is Node's.
EVALUATORS = {
    "dukpy": lambda module, source: module.evaljs(source),
    "quickjs": lambda module, source: module.Context().eval(source),
    "py_mini_racer": in_mini_racer,
}


@pytest.mark.parametrize("package", EVALUATORS)
def test_the_manual_lists_exactly_the_missing_globals(package):
    source = "JSON.stringify(Object.getOwnPropertyNames(globalThis))"
    real, ours = (
        set(json.loads(EVALUATORS[package](import_module(name), source)))
        for name in (package, f"shapeling.compat.{package}")
    )
    assert "Array" in real
    missing = {name for name in real - ours if name[0] != "_"}
    assert missing == listed(package, "Missing in scripts")
