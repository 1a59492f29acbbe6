"""The REPL and the sign of progress, on a pseudo-terminal."""

import os
import select
import subprocess
import sys
import time

import pytest

from shapeling.compiler import Compiler

termios = pytest.importorskip("termios")

CTRL_C, CTRL_D, UP, ALT_ENTER = "\x03", "\x04", "\x1b[A", "\x1b\r"
PROMPT = "\x1b[?2004h"  # Each prompt turns bracketed paste on.
PATIENCE = 15


class Screen:
    def __init__(self):
        self.master, self.slave = os.openpty()
        termios.tcsetwinsize(self.slave, (40, 120))
        self._unread = b""

    def expect(self, text):
        """Wait for some output, and give what came before it."""
        deadline = time.monotonic() + PATIENCE
        while text.encode() not in self._unread:
            is_ready = select.select([self.master], [], [], max(deadline - time.monotonic(), 0))[0]
            assert is_ready, f"no {text!r} in {self._unread!r}"
            self._unread += os.read(self.master, 65536)
        before, _, self._unread = self._unread.partition(text.encode())
        return before.decode()

    def press(self, keys):
        os.write(self.master, keys.encode())

    def enter(self, keys):
        """Type at the prompt, and give all that shows until the next one."""
        self.press(keys)
        return self.expect(PROMPT)


@pytest.fixture
def screen():
    screen = Screen()
    yield screen
    os.close(screen.master)
    os.close(screen.slave)


@pytest.fixture
def start(screen, tmp_path):
    processes = []

    def start_repl(**variables):
        env = {
            **{name: value for name, value in os.environ.items() if name != "NO_COLOR"},
            "TERM": "xterm",
            "PROMPT_TOOLKIT_NO_CPR": "1",
            "SHAPELING_HISTORY": str(tmp_path / "history"),
            **variables,
        }
        # A job in the background inherits an ignored SIGINT.
        launcher = (
            "import os, signal, sys; signal.signal(signal.SIGINT, signal.SIG_DFL); os.login_tty(0);"
            "os.execv(sys.executable, [sys.executable, '-m', 'shapeling'])"
        )
        processes.append(
            subprocess.Popen([sys.executable, "-c", launcher], stdin=screen.slave, env=env)
        )
        screen.expect("Type .help for help.")
        screen.expect(PROMPT)
        return processes[-1]

    yield start_repl
    for process in processes:
        process.kill()
        process.wait()


def number(value):
    return f"\x1b[33m{value}\x1b[0m\r\n"


def test_editing_colour_and_history(screen, start, tmp_path):
    process = start()
    shown = screen.enter("function twice(n) {\rreturn 2 * n\r}\r")
    assert "\x1b[0;35mfunction" in shown
    assert number(42) in screen.enter("twice(await 21)\r")
    assert number(6) in screen.enter(f"[3]{ALT_ENTER}.map(twice)[0]\r")
    screen.press("Number.MAX_SA\t")
    screen.expect("FE_INTEGER")
    assert number(2**53 - 1) in screen.enter("\r")
    screen.press(CTRL_D)
    assert process.wait(PATIENCE) == 0
    history = tmp_path / "history"
    assert "+function twice(n) {\n+  return 2 * n\n+}\n" in history.read_text()
    assert history.stat().st_mode & 0o077 == 0

    start(NO_COLOR="1", LC_ALL="C", PYTHONUTF8="0")
    screen.press(UP)
    screen.expect("MAX_SAFE_INTEGER")
    assert f"{2**53 - 1}\r\n" in screen.enter("\r")
    assert "[ 'É', 1 ]\r\n" in screen.enter("['é'.toUpperCase(), 'é'.length]\r")


def test_ctrl_c_stops_the_script_and_keeps_the_repl(screen, start):
    process = start()
    screen.enter("let kept = 40, begin = () => console.log('b' + 'egun')\r")
    for endless in (
        "begin(); try { for (;;); } catch {}",
        "begin(); (function again() { Promise.resolve().then(again) })()",
        "await new Promise(r => setTimeout(r, 1e9, begin()))",
    ):
        screen.press(f"{endless}\r")
        screen.expect("begun")
        assert "Interrupted" in screen.enter(CTRL_C)

    screen.enter("void setTimeout(() => { for (begin(); ; ); }, 100)\r")
    screen.expect("begun")
    screen.press(CTRL_C)
    screen.expect("Interrupted")
    screen.expect(PROMPT)

    assert "To exit" not in screen.enter(f"kept = 0{CTRL_C}")
    assert number(42) in screen.enter("kept + 2\r")
    assert "To exit, press Ctrl-C again" in screen.enter(CTRL_C)
    screen.press(CTRL_C)
    assert process.wait(PATIENCE) == 0


def test_timers_fire_at_the_prompt_and_may_end_it(screen, start, tmp_path):
    (tmp_path / "file").touch()
    modes = termios.tcgetattr(screen.slave)
    process = start(SHAPELING_HISTORY=str(tmp_path / "file/history"))
    screen.enter("void setTimeout(() => { throw 'l' + 'ate' }, 100)\r")
    screen.expect("Uncaught 'late'")
    screen.press("void setTimeout(() => process.exit(7), 300)\r")
    assert process.wait(PATIENCE) == 7
    assert termios.tcgetattr(screen.slave) == modes


@pytest.fixture
def while_parsing(monkeypatch):
    """Every load counts as long, and lasts until a function returns."""
    monkeypatch.setattr("shapeling.cli.progress._PATIENCE", 0)
    monkeypatch.setattr("shapeling.cli.progress._TICK", 0.005)
    monkeypatch.setenv("TERM", "xterm")
    parse = Compiler.parse

    def hold(function):
        monkeypatch.setattr(Compiler, "parse", lambda *args: (function(), parse(*args))[1])

    return hold


def test_a_long_load_shows_a_sign_that_output_wipes(cli, screen, while_parsing, monkeypatch):
    sign = "Loading a.js (0 kB), "
    while_parsing(lambda: screen.expect(sign))
    with open(screen.slave, "w", closefd=False) as terminal, monkeypatch.context() as patch:
        patch.setattr(sys, "stderr", terminal)
        assert cli("run", "--script", "a.js", a="console.error('done')") == (0, "", "")
    assert screen.expect("done").endswith(" " * len(sign) + "\r")


def test_there_is_no_sign_away_from_a_terminal(cli, while_parsing):
    while_parsing(lambda: time.sleep(0.05))
    assert cli("run", "a.js", a="console.log(1)") == (0, "1\n", "")
