"""How limits meet callbacks, waits and handles."""

import asyncio
import math
import pickle
import threading

import pytest

import shapeling
from shapeling import Context, InterruptError, LimitError, MemoryLimitError, TimeLimitError

HOG = "{ const all = []; for (;;) all.push('x'.repeat(1e6) + all.length, new ArrayBuffer(1e6)) }"


def test_a_limit_can_be_set_later_or_for_one_call():
    context = Context()
    context.eval("function spin(n) { while (n--); return 'done' } spin(1e4)")
    with pytest.raises(TimeLimitError, match=r"0\.02 s"):
        context.call("spin", math.inf, time_limit=0.02)
    with pytest.raises(MemoryLimitError, match="8 MiB"):
        context.eval(HOG, memory_limit=8 << 20)
    assert (context.time_limit, context.memory_limit) == (None, None)
    context.time_limit = 0.02
    with pytest.raises(TimeLimitError):
        context.globals["spin"](math.inf)
    assert (
        context.eval("for (const t = Date.now(); Date.now() < t + 50; ); 1", time_limit=math.inf)
        == 1
    )


@pytest.mark.parametrize(
    ("options", "error"),
    [
        ({"time_limit": 0}, "time_limit must be more than 0 seconds, not 0"),
        ({"time_limit": math.nan}, "time_limit must be more than 0 seconds, not nan"),
        ({"memory_limit": "128M"}, "memory_limit must be a number of bytes or None, not str"),
        ({"console": []}, "console must be callable, not list"),
        ({"module_conditions": "browser"}, "module_conditions must be a list of names, not a str"),
    ],
)
def test_a_bad_option_is_named(options, error):
    with pytest.raises((TypeError, ValueError), match=error):
        Context(**options)


@pytest.mark.parametrize(
    "source",
    [
        "new Promise(r => setTimeout(r, 36e5))",
        "new Promise(() => setInterval(() => {}))",
        "new Promise(() => setTimeout(() => { for (;;); }))",
        "forever()",
    ],
)
@pytest.mark.parametrize("is_async", [False, True])
def test_the_time_limit_covers_a_whole_wait(source, is_async):
    async def forever():
        await asyncio.Event().wait()

    async def main():
        await promise

    with Context() as context:
        context.globals["forever"] = forever
        promise = context.eval(source)
        context.time_limit = 0.03
        with pytest.raises(TimeLimitError, match=r"0\.03 s"):
            asyncio.run(main()) if is_async else promise.result()
        context.time_limit = None
        assert context.run_pending() is None


def test_jobs_do_not_outlive_a_limit():
    context = Context()
    with pytest.raises(TimeLimitError):
        context.eval("(function again() { Promise.resolve().then(again) })()", time_limit=0.02)
    assert context.eval("1") == 1


@pytest.mark.parametrize("swallows", [False, True])
def test_a_limit_passes_through_a_callback(swallows):
    def call(function):
        try:
            function()
        except LimitError:
            if not swallows:
                raise

    context = Context()
    context.globals["call"] = call
    with pytest.raises(TimeLimitError):
        context.eval("try { call(() => { for (;;); }) } finally { ran = true }", time_limit=0.03)
    assert "ran" not in context.globals


def test_copying_a_result_is_limited_too():
    with pytest.raises(TimeLimitError):
        shapeling.eval("(function f() { return { get next() { return f() } } })()", time_limit=0.05)


@pytest.mark.parametrize("work", ["for (;;);", "setTimeout(() => {}, 36e5)"])
def test_interrupt_ends_a_script_or_a_wait(work):
    context = Context()
    context.interrupt()  # Nothing is running, so this does nothing.
    context.globals["started"] = threading.Timer(0.02, context.interrupt).start
    context.eval(f"setTimeout(() => {{ started(); {work} }})")
    with pytest.raises(InterruptError):
        context.run_until_idle()
    context.run_until_idle()
    assert context.eval("1") == 1


@pytest.mark.parametrize("kind", [LimitError, TimeLimitError, MemoryLimitError, InterruptError])
def test_limit_errors_pickle(kind):
    copied = pickle.loads(pickle.dumps(kind("why")))
    assert (type(copied), str(copied)) == (kind, "why")
