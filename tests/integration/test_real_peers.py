"""The calls that the stand-ins are tested with, put to the packages that they stand in for."""

import sys
from importlib import import_module

import pytest

pytest.register_assert_rewrite("tests.compat.calls")
from tests.compat import calls  # noqa: E402


def real(name):
    def load():
        module = import_module(name)
        assert module.__name__ == name
        return module

    return pytest.fixture(name=name)(load)


js2py, execjs, dukpy, quickjs, py_mini_racer = map(
    real, ("js2py", "execjs", "dukpy", "quickjs", "py_mini_racer")
)


@pytest.mark.skipif(sys.version_info >= (3, 12), reason="Js2Py does not import on Python 3.12")
class TestJs2Py(calls.Js2PyCalls):
    pass


class TestExecJS(calls.ExecJSCalls):
    pass


class TestDukpy(calls.DukpyCalls):
    pass


class TestQuickJS(calls.QuickJSCalls):
    pass


class TestMiniRacer(calls.MiniRacerCalls):
    pass
