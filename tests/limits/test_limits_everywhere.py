"""Time and memory that go somewhere other than into running a script."""

import gc
import random
import sys
import threading
from contextlib import contextmanager

import pytest

from shapeling import Context, InterruptError, IsolatedContext, MemoryLimitError, TimeLimitError
from shapeling.codegen import compiling
from shapeling.compiler import translating
from shapeling.objects import prototypes
from shapeling.objects.maps import Map
from tests.processes import in_new_process, run_python


@contextmanager
def held_by_another_thread(context):
    inside, release = threading.Event(), threading.Event()
    context.globals["hold"] = lambda: inside.set() or release.wait()
    holder = threading.Thread(target=context.eval, args=["hold()"])
    holder.start()
    inside.wait()
    try:
        yield
    finally:
        release.set()
        holder.join()


@pytest.mark.parametrize(
    "use",
    [
        lambda context, handle: context.eval("1"),
        lambda context, handle: context.call("String", [1]),
        lambda context, handle: context.globals.update(a=[1]),
        lambda context, handle: context.run_until_idle(),
        lambda context, handle: context.run_pending(),
        lambda context, handle: handle["then"],
        lambda context, handle: handle.result(),
    ],
)
def test_the_time_limit_covers_the_wait_for_a_turn(use):
    context = Context()
    handle = context.eval("new Promise(resolve => setTimeout(resolve, 1, 'kept'))")
    with held_by_another_thread(context):
        context.time_limit = 0.02
        with pytest.raises(TimeLimitError, match=r"0\.02 s"):
            use(context, handle)
        context.time_limit = None
    assert handle.result() == "kept"  # A caller that gave up has stopped nobody else's work.


def test_a_function_that_could_not_be_compiled_in_time_is_not_begun(monkeypatch):
    source = "function* f() { var a = 0;" + "a = a + 1;" * 5000 + "yield a } f().next().value"
    context = Context(cache=False)
    with monkeypatch.context() as slow:
        slow.setattr(compiling, "_seconds_per_word", lambda: 1.0)
        slow.setattr(translating, "compile_function", lambda text: pytest.fail("it was compiled"))
        with pytest.raises(TimeLimitError):
            context.eval(source, time_limit=600)
    assert context.eval(source, time_limit=600) == 5000


@pytest.mark.parametrize(
    "match",
    [
        "/^(a+)+$/.test(subject)",
        "subject.replace(/(a|aa)*b/g, '')",
        "subject.split(/(?:a*)*b/)",
        "[...subject.matchAll(/(\\w+\\s?)+$/gu)]",
    ],
)
def test_an_exponential_match_is_interrupted_with_no_limit_set(match):
    context = Context()
    context.globals["started"] = threading.Timer(0.05, context.interrupt).start
    with pytest.raises(InterruptError):
        context.eval(f"const subject = 'a'.repeat(60) + '!'; started(); {match}")


@pytest.mark.parametrize("call", ["asUintN(2 ** 29, -1n)", "asIntN(2 ** 29, -1n << 2n ** 29n)"])
def test_a_wide_bigint_is_counted(call):
    with pytest.raises(MemoryLimitError):
        Context(memory_limit=8 << 20).eval(f"BigInt.{call}; 0")


def test_a_small_bigint_needs_no_room_for_its_width():
    assert Context(memory_limit=8 << 20).eval("BigInt.asIntN(2 ** 29, -5n)") == -5


@pytest.mark.parametrize(
    "argument",
    [
        lambda n: bytes([n]) * (1 << 20),
        lambda n: f"{n:4}" * (1 << 18),
        lambda n: [{"text": f"{n:4}{i:4}" * 1000} for i in range(128)],
        lambda n: n + 1 << (8 << 20),
    ],
    ids=["bytes", "str", "records", "int"],
)
@pytest.mark.parametrize("route", ["argument", "callback", "store"])
def test_what_the_host_passes_in_is_counted(argument, route):
    context = Context(memory_limit=8 << 20)
    kept = context.eval("var kept = []; function keep(x) { kept.push(x) } kept")
    context.globals["make"] = argument
    with pytest.raises(MemoryLimitError):
        for n in range(24):
            if route == "argument":
                context.call("keep", argument(n))
            elif route == "callback":
                context.eval(f"keep(make({n}))")
            else:
                kept.append(argument(n))


def test_an_isolated_context_counts_its_arguments_too():
    with IsolatedContext(memory_limit=8 << 20) as box, pytest.raises(MemoryLimitError):
        box.eval("var kept = []; function keep(x) { kept.push(x) }")
        for n in range(24):
            box.call("keep", bytes([n]) * (1 << 20))


FIELDS = [f"field{i}" for i in range(12)]


@pytest.mark.parametrize(
    "make",
    [
        "Object.fromEntries(keys.map(key => [key, 1]))",
        "JSON.parse(`{${keys.map(key => `'${key}': 1`)}}`.replaceAll(`'`, `\"`))",
        "keys.reduce((all, key) => ({ ...all, [key]: 1 }), {})",
        "keys.reduce((o, key) => (o[key] = 1, o), new Record())",
        "keys.reduce((o, key) => Object.assign(o, { [key]: 1 }), [])",
        "Object.freeze(keys.reduce((o, key) => (o[key] = 1, o), Object.create(Record)))",
        "keys.reduce((o, key) => (setters[key](o), o), {})",
        "new (class { constructor() { for (const key of keys) this[key] = 1 } })()",
        "Object.setPrototypeOf({ a: 1 }, { b: 1 })",
    ],
)
def test_maps_that_nothing_needs_die(make, monkeypatch):
    monkeypatch.setattr(prototypes, "MAX_STRONG_MAPS", 100)
    rng, context = random.Random(0), Context()
    context.globals["fields"] = FIELDS
    context.eval(f"""class Record {{}}
        const setters = {{}};
        for (const key of fields) setters[key] = Function("o", `o.${{key}} = 1`);
        function use(keys) {{
          const record = {make};
          let sum = record.field0 ?? 0;
          for (const key in record) sum += record[key];
          return sum + JSON.stringify({{ ...record }}).length;
        }}""")

    def maps_after(calls):
        for _ in range(calls):
            context.call("use", rng.sample(FIELDS, 8))
        gc.collect()
        gc.collect()  # A class and its map can take two.
        return sum(type(each) is Map for each in gc.get_objects())

    settled = maps_after(200)
    assert maps_after(600) < settled + 400


def test_objects_that_outlive_a_weakening_still_share_maps(monkeypatch):
    monkeypatch.setattr(prototypes, "MAX_STRONG_MAPS", 10)
    context = Context()
    make = context.eval("(...keys) => keys.reduce((o, key) => (o[key] = 1, o), {})")
    old = make("a", "b")
    for n in range(50):
        make(f"key{n}")
    gc.collect()
    assert make("a", "b")._target.map is old._target.map


@pytest.mark.parametrize(
    ("module", "lock", "call"),
    [
        ("builtins.atomics.operations", "critical_section", "Atomics.add(new Int8Array(1), 0, 1)"),
        ("builtins.array_buffer", "_growing", "new ArrayBuffer(0, { maxByteLength: 1 }).resize(1)"),
        ("host.node.file_access", "_lock", "fs.statSync('.')"),
    ],
)
def test_a_stop_during_the_wait_for_a_lock_leaves_it_free(module, lock, call, tmp_path):
    program = f"""
import threading, time, shapeling
from shapeling.{module} import {lock} as lock

context = shapeling.Context(node=True, allow_read=True, allow_write=[{str(tmp_path)!r}])
context.globals["fs"] = context.require("fs")
context.eval("var f = () => {call}; f()")

def run():
    try:
        context.eval("f(); for (;;);", time_limit=0.1)
    except shapeling.TimeLimitError:
        print("stopped")

with lock:
    (thread := threading.Thread(target=run)).start()
    time.sleep(0.3)
thread.join()
print(lock.acquire(timeout=5))
"""
    assert run_python("-c", program).split() == ["stopped", "True"]


@in_new_process
def test_an_interrupt_from_inside_the_watchdogs_first_import():
    context = Context(time_limit=600)

    class AsASignalHandlerMight:
        def find_spec(self, name, *_):
            if name == "shapeling.limits.cpython.async_exceptions":
                context.interrupt()

    sys.meta_path.insert(0, AsASignalHandlerMight())
    with pytest.raises(InterruptError):
        context.eval("for (;;);")
