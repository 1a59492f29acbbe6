"""What the cases in tests/cases/host cannot show, since Node differs or has no limits."""

import subprocess
import sys
import time

import pytest

import shapeling
from shapeling.host.process import ProcessExit, install_process


def test_nothing_is_imported_for_a_global_that_is_not_read():
    program = (
        "import shapeling, sys; shapeling.Context().eval('1');"
        "print(*[name for name in sys.modules if name.startswith(('shapeling.host', 'pywhat'))])"
    )
    imported = subprocess.check_output([sys.executable, "-c", program], text=True).split()
    assert "shapeling.host" in imported
    for part in ("timers", "url", "structured_clone", "modules.loader"):
        assert not [name for name in imported if part in name]


def test_globals_can_be_replaced_and_nothing_reaches_outside():
    assert shapeling.eval("var URL = 1; let atob = 2; [URL, atob, self === this]") == [1, 2, True]
    assert shapeling.eval("['fetch', 'process', 'require'].filter(name => name in self)") == []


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


class Shell(shapeling.Context):
    def _prepare_realm(self, realm):
        self.written = []
        self.process = install_process(realm, ["js", "🙂"], lambda *each: self.written.append(each))


def test_process_writes_bytes():
    shell = Shell()
    shell.eval("process.stdout.write(process.argv[1] + '\\ud800')")
    shell.eval("process.stderr.write(Uint8Array.of(255))")
    assert shell.written == [("stdout", "🙂\ufffd".encode()), ("stderr", b"\xff")]


def test_process_shows_nothing_of_the_environment():
    assert Shell().eval("JSON.stringify(process.env)") == "{}"


def test_exit_runs_listeners_and_no_finally():
    shell = Shell()
    with pytest.raises(ProcessExit) as caught:
        shell.eval(
            "log = []; process.on('exit', code => { log.push(code); process.exitCode = 5 });"
            "try { process.exit('4') } finally { log.push('finally') }"
        )
    assert (caught.value.code, list(shell.globals["log"])) == (5, [4])


@pytest.mark.parametrize("code", ["1.5", "'x'", "''", "{}", "NaN", "Infinity", "true"])
def test_an_exit_code_is_an_integer(code):
    with pytest.raises(shapeling.JSError, match='"code" argument must be an integer'):
        Shell().eval(f"process.exitCode = {code}")


def test_ticks_go_before_promise_jobs_and_immediates_after():
    shell = Shell()
    shell.eval(
        "log = []; add = x => log.push(x); setImmediate(add, 'immediate');"
        "Promise.resolve('job').then(add); process.nextTick(add, 1); process.nextTick(add, 2)"
    )
    shell.run_until_idle()
    assert list(shell.globals["log"]) == [1, 2, "job", "immediate"]


def test_process_is_also_a_module():
    assert Shell().eval("import('node:process').then(m => m.argv === process.argv)").result()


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
