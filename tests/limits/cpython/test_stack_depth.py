import gc
import json
import platform
import subprocess
import sys
from pathlib import Path

import pytest

import shapeling

ROUTES = Path(__file__).with_name("recursion.js")
# In a process of its own, so that a crash is a failure and not the end of the tests.
PROGRAM = """
import json, sys, threading
import shapeling
{prepare}

def work():
    context = shapeling.Context()
    context.run_file(sys.argv[1])
    context.globals["thread"] = threading.get_ident
    assert context.call("thread") == threading.get_ident()
    print(context.eval('''JSON.stringify({{
        outcomes: [...new Set(Object.keys(routes).map(attempt))],
        depth: (() => {{ try {{ return finite.call(5000) }} catch {{}} }})(),
    }})'''))

{start}
"""
IN_SMALL_THREAD = "threading.stack_size(512 * 1024); threading.Thread(target=work).start()"
WITHOUT_SPARE_STACK = (
    "from shapeling.limits.cpython.machine_stack import SpareStack\n"
    "SpareStack.create = lambda: None"
)


def recurse(prepare="", start="work()"):
    program = PROGRAM.format(prepare=prepare, start=start)
    done = subprocess.run([sys.executable, "-c", program, ROUTES], capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")
    return json.loads(done.stdout)


def test_endless_recursion_under_a_host_with_a_huge_limit():
    assert recurse("sys.setrecursionlimit(10**7)") == {"outcomes": ["RangeError"], "depth": 5000}


@pytest.mark.skipif(platform.libc_ver()[0] != "glibc", reason="needs the spare stack")
def test_endless_recursion_in_a_small_thread():
    assert recurse(start=IN_SMALL_THREAD) == {"outcomes": ["RangeError"], "depth": 5000}


@pytest.mark.skipif(
    sys.version_info[:2] == (3, 13), reason="CPython 3.13 overruns it when freeing a long chain"
)
def test_a_small_thread_is_safe_without_the_spare_stack():
    assert recurse(WITHOUT_SPARE_STACK, IN_SMALL_THREAD)["outcomes"] == ["RangeError"]


@pytest.mark.parametrize(
    ("route", "depth"),
    [
        *((name, 10_000) for name in ("call", "method", "construct", "spread", "functionCall")),
        ("map", 5000),
        *((name, 2500) for name in ("apply", "bound", "getter", "proxy")),
        # CPython 3.12 has a fixed limit on re-entry from C, which early releases set very low.
        ("generator", 400 if sys.version_info[:2] == (3, 12) else 2500),
    ],
)
def test_depth_that_works(route, depth):
    context = shapeling.Context()
    context.run_file(ROUTES)
    assert context.call(f"finite.{route}", depth) == depth


@pytest.fixture
def host_settings():
    limit, threshold = sys.getrecursionlimit(), gc.get_threshold()
    yield
    sys.setrecursionlimit(limit)
    gc.set_threshold(*threshold)


@pytest.mark.parametrize("limit", [500, 50_000])
def test_the_hosts_settings_are_put_back(host_settings, limit):
    sys.setrecursionlimit(limit)
    gc.set_threshold(123, 4, 5)
    before = gc.get_threshold()
    with pytest.raises(shapeling.JSError, match="Maximum call stack size exceeded"):
        shapeling.eval("(function f() { f() })()")
    assert (sys.getrecursionlimit(), gc.get_threshold()) == (limit, before)


def test_what_a_callback_sets_stays(host_settings):
    context = shapeling.Context()
    context.globals["change"] = lambda: (sys.setrecursionlimit(3456), gc.set_threshold(77))
    context.eval("change()")
    assert (sys.getrecursionlimit(), gc.get_threshold()[0]) == (3456, 77)


def test_a_host_that_is_deep_already(host_settings):
    sys.setrecursionlimit(30_000)

    def descend(depth):
        if depth:
            return descend(depth - 1)
        return shapeling.eval("(function f(n) { return n && f(n - 1) + 1 })(5000)")

    assert descend(20_000) == 5000


NESTINGS = {
    "arrays": ("[", "", "]"),
    "parentheses": ("(", "1", ")"),
    "blocks": ("{", "", "}"),
    "functions": ("(function () { return ", "1", "})()"),
    "objects": ("({a: ", "1", "})"),
    "conditions": ("if (1) ", ";", ""),
    "calls": ("String(", "", ")"),
    "templates": ("`${", "1", "}`"),
    "finally": ("try {", "", "} finally {}"),
    "loops": ("for (var i = 0; i < 1; i++) ", ";", ""),
}


@pytest.mark.parametrize("kind", NESTINGS)
def test_source_nesting(kind):
    opener, middle, closer = NESTINGS[kind]
    context = shapeling.Context()
    assert context.eval(f"{opener * 500}{middle}{closer * 500}; 7") == 7
    with pytest.raises(shapeling.JSError, match="RangeError: Maximum call stack size exceeded"):
        context.eval(f"{opener * 20_000}{middle}{closer * 20_000}")
