"""What the cases in tests/cases/host cannot show, since Node differs or has no limits."""

import subprocess
import sys
import time

import pytest

import shapeling


def test_nothing_is_imported_for_a_global_that_is_not_read():
    program = (
        "import shapeling, sys; shapeling.Context().eval('1');"
        "print(*[name for name in sys.modules if name.startswith(('shapeling.host', 'pywhat'))])"
    )
    imported = subprocess.check_output([sys.executable, "-c", program], text=True).split()
    assert "shapeling.host" in imported
    for part in ("timers", "url", "structured_clone", "modules.loader"):
        assert not [name for name in imported if part in name]


def test_globals_can_be_replaced_and_none_is_nodes():
    assert shapeling.eval("var URL = 1; let atob = 2; [URL, atob, self === this]") == [1, 2, True]
    assert shapeling.eval("['Buffer', 'process', 'require'].filter(name => name in self)") == []


def test_timers_set_together_fire_in_the_order_of_their_delays():
    context = shapeling.Context()
    context.globals["work"] = lambda: time.sleep(0.03)
    context.eval(
        "log = []; setTimeout(() => log.push(9), 9); work(); setTimeout(() => log.push(1))"
    )
    context.run_until_idle()
    assert list(context.globals["log"]) == [1, 9]


def test_an_interval_outlives_a_throw():
    errors = []
    context = shapeling.Context(on_unhandled=errors.append)
    context.eval("n = 0; id = setInterval(() => { if (++n == 2) clearInterval(id); throw n })")
    context.run_until_idle()
    assert [error.value for error in errors] == [1, 2]


@pytest.mark.parametrize(
    "source",
    [
        "for (let s = 'abc'; ; ) s = btoa(s)",
        "const s = 'é'.repeat(2e6), all = []; for (;;) all.push(new TextEncoder().encode(s))",
        "const b = new ArrayBuffer(1e6); structuredClone(Array.from(Array(500), () => b.slice()))",
        "const b = new Uint8Array(4e6), all = []; for (;;) all.push(structuredClone(b))",
        "console.log(...Array(500).fill('x'.repeat(1e6)))",
        "const s = 'x'.repeat(1e6); `${new URLSearchParams(Array(500).fill([s, s]))}`",
        "new URLSearchParams('a&'.repeat(2e6))",
    ],
)
def test_the_memory_limit_holds(source):
    with pytest.raises(shapeling.MemoryLimitError):
        shapeling.Context(memory_limit=16 * 2**20, console=lambda *_: None).eval(source)


@pytest.mark.parametrize(
    "source",
    [
        "new URL('http://a/' + 'a/'.repeat(4e6))",
        "let a = []; for (let i = 0; i < 40; i++) a = [a, a]; console.dir(a, {depth: null})",
    ],
)
def test_the_time_limit_holds(source):
    with pytest.raises(shapeling.TimeLimitError):
        shapeling.Context(time_limit=0.3).eval(source)


@pytest.mark.parametrize(
    ("label", "encoding"),
    [
        ("ms932", "shift_jis"),
        ("koi8-ru", "koi8-u"),
        ("ucs-2", "utf-16le"),
        ("unicode11utf8", "utf-8"),
    ],
)
def test_labels_that_an_old_webencodings_lacks(label, encoding):
    assert shapeling.eval(f"new TextDecoder({label!r}).encoding") == encoding
