"""For tests that need a new interpreter, or that would crash or hang one by failing."""

import functools
import os
import signal
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
# Linux carries a peak of memory across `exec`, so a small process stands between.
_LAUNCHER = "import subprocess, sys; sys.exit(subprocess.call(sys.argv[1:]))"


def run_python(*arguments):
    """Fails unless it exits with 0. Nothing that it has started outlives it."""
    command = [sys.executable, "-c", _LAUNCHER, sys.executable, "-X", "faulthandler", *arguments]
    with subprocess.Popen(
        command, cwd=ROOT, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, start_new_session=True
    ) as process:
        try:
            output = process.communicate(timeout=300)[0].decode()
        finally:
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)
    assert process.returncode == 0, output
    return output


def in_new_process(test):
    """The test's parameters must be literals. One named `first` is code to run before all else."""

    @functools.wraps(test)
    def run(**parameters):
        output = run_python(
            "-c",
            f"{parameters.get('first', '')}\nimport runpy\n"
            f"test = runpy.run_path({test.__code__.co_filename!r})[{test.__name__!r}]\n"
            f"test.__wrapped__(**{parameters!r})",
        )
        assert "Exception ignored" not in output, output

    return run
