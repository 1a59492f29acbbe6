"""A signal handler's exception comes out as itself, and the context goes on."""

import signal
import sys

import pytest

from shapeling import Context, InterruptError, IsolatedContext
from shapeling.embed.tracebacks import trimmed
from tests.processes import in_new_process

WORKS = [
    "for (;;) try { for (;;); } catch {}",
    "for (;;) try { [3, 1, 2].sort().map(String).join().replace(/1/, x => x) } catch {}",
    "for (;;) try { JSON.parse(JSON.stringify({ a: [1.5] })); BigInt('12') ** 9n } catch {}",
    "for (let n = 0; ; n++) try { eval('x => x + ' + n)(1); new RegExp('a' + n) } catch {}",
    "for (;;) try { ({}).a.b } catch {}",
    "(async () => { for (;;) try { await 0 } catch {} })()",
    "setTimeout(() => {}, 1e6)",
    "Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0)",
]
KINDS = [Exception, RuntimeError, TimeoutError, SystemExit, KeyboardInterrupt]
USES = "new Map(); new Int8Array(1); `${new Date(0).getUTCFullYear()} ${/\\p{L}/u.test('a')}`"


def raise_soon(error):
    def handler(number, frame):
        signal.setitimer(signal.ITIMER_REAL, 0.5)  # In case a finalizer swallows it.
        if frame.f_code.co_filename != "<frozen importlib._bootstrap>":  # Its locks are fragile.
            raise error

    sys.unraisablehook = lambda _: None
    signal.signal(signal.SIGALRM, handler)
    signal.setitimer(signal.ITIMER_REAL, 0.02)


def assert_comes_out(context, work, error):
    with pytest.raises(type(error)) as caught:
        raise_soon(error)
        context.eval(work)
        context.run_until_idle()
    signal.setitimer(signal.ITIMER_REAL, 0)
    if caught.value is not error:
        raise caught.value


@pytest.mark.parametrize("limits", [{}, {"time_limit": 60, "memory_limit": 1 << 30}])
@in_new_process
def test_no_script_catches_it(limits):
    for work in WORKS:
        for kind in KINDS:
            with Context(**limits) as context:
                assert_comes_out(context, work, kind("too late"))
                assert context.eval("[1, 2].join()") == "1,2"


@in_new_process
def test_it_comes_out_of_the_first_use_of_a_built_in():
    def handler(number, frame):
        if frame.f_code.co_filename == "<frozen importlib._bootstrap_external>":
            signal.setitimer(signal.ITIMER_REAL, 0)
            raise error

    error, context = RuntimeError("too late"), Context()
    context.eval("0")
    signal.signal(signal.SIGALRM, handler)
    signal.setitimer(signal.ITIMER_REAL, 0.0002, 0.0002)
    with pytest.raises(RuntimeError):
        context.eval(USES)
    assert context.eval(USES) == "1970 true"


def test_it_comes_out_of_an_instruction_that_has_no_line():
    def fail():
        raise TimeoutError("too late")

    fail.__code__ = fail.__code__.replace(co_linetable=b"")
    try:
        trimmed(fail)()
    except Exception as error:  # Such a traceback is too much for pytest.
        raised = repr(error)
    assert raised == "TimeoutError('too late')"


@in_new_process
def test_it_comes_out_of_a_callback():
    context = Context()
    context.globals["wait"] = lambda: signal.pause()
    assert_comes_out(context, "for (;;) try { wait() } catch {}", TimeoutError("too late"))


@in_new_process
def test_it_comes_out_of_an_isolated_context():
    with IsolatedContext() as box:
        assert_comes_out(box, "for (;;);", TimeoutError("too late"))
        assert box.closed


@in_new_process
def test_a_handler_may_interrupt():
    context = Context()
    signal.signal(signal.SIGALRM, lambda *_: context.interrupt())
    signal.setitimer(signal.ITIMER_REAL, 0.05, 0.05)
    with pytest.raises(InterruptError):
        context.eval("for (;;);")
    signal.setitimer(signal.ITIMER_REAL, 0)
