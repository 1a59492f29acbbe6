"""Where Node's modules are on, and how they behave as a guest in Python."""

import asyncio
import contextvars
import json
import os
import pickle
import subprocess
import sys
import threading
import time

import pytest

import shapeling
from shapeling.host.registry import NODE_MODULES, PREFIXED_NODE_MODULES, WEB_GLOBALS

PROBE = "[typeof process, typeof Buffer, typeof globalThis.global, typeof setImmediate].join()"
ON, OFF = "object,function,object,function", "undefined,undefined,undefined,undefined"


def node(**options):
    context = shapeling.Context(node=True, **options)
    context.eval("var require = process.getBuiltinModule, log = []")
    return context


def test_modules_see_nodes_globals_and_classic_scripts_only_if_asked(tmp_path):
    (tmp_path / "a.js").write_text(f"module.exports = {PROBE}")
    context = shapeling.Context(module_root=tmp_path)
    assert [context.eval(PROBE), context.require("./a.js"), context.eval(PROBE)] == [OFF, ON, OFF]
    assert [shapeling.eval(PROBE), node().eval(PROBE)] == [OFF, ON]
    bare = shapeling.Context(module_root=tmp_path, node=True, host_globals=False)
    assert bare.require("./a.js") == OFF


def test_code_that_a_module_compiles_sees_nodes_globals():
    text = f"""module.exports = [
        require("vm").runInThisContext("{PROBE}"), Function("return {PROBE}")()]"""
    assert list(shapeling.Context(loader={"a": text}.get).require("a")) == [ON, ON]


def test_a_timer_that_a_limit_has_dropped_cannot_be_waited_for():
    context = node(time_limit=20)
    context.eval("var timer = setTimeout(() => {}, 1e6).unref()")
    with pytest.raises(shapeling.TimeLimitError):
        context.eval("for (;;);", time_limit=0.05)
    context.eval("timer.ref()")
    assert context.run_pending() is None


def test_a_preloaded_global_and_a_loaders_module_win():
    texts = {"a": "module.exports = [process, require('path')]", "node:path": "module.exports = 2"}
    context = shapeling.Context(loader=texts.get)
    context.globals["process"] = 1
    assert list(context.require("a")) == [1, 2]


def test_every_module_and_global_loads_without_a_grant():
    context = node()
    for name in sorted(NODE_MODULES | PREFIXED_NODE_MODULES):
        same = context.eval(
            f"import('node:{name}').then(m => ({{...m}}).default === require('node:{name}'))"
        )
        assert same.result(), name
    assert [name for name in WEB_GLOBALS if context.eval(f"typeof {name}") == "undefined"] == []


@pytest.mark.parametrize("use", ["net.connect", "child_process.execSync", "dgram.createSocket"])
def test_what_is_absent_says_so_when_it_is_used(use):
    with pytest.raises(shapeling.JSError, match=f"^Error: {use} is not supported"):
        node().eval("require('{}').{}()".format(*use.split(".")))


def test_nothing_is_loaded_until_it_is_used(tmp_path):
    program = (
        "import shapeling, sys; shapeling.Context(module_root='.', node=True).eval('1');"
        "print(*[name for name in sys.modules if name.startswith('shapeling.host')])"
    )
    imported = subprocess.check_output([sys.executable, "-c", program], text=True)
    assert "permissions" in imported and "library" not in imported and "bindings" not in imported


def test_the_library_does_not_see_what_scripts_do_to_the_built_ins():
    source = """
        const use = () => {
            const emitter = new (require("events"))(), { join } = require("path");
            const { parse } = require("querystring");
            let query;
            emitter.once("a", (text) => (query = parse(text, null, null, {})));
            emitter.emit("a", "b=1&c=2");
            return `${join("a", "../b")} ${query.c} ${Buffer.from("hi").toString("hex")}`;
        };
        for (let i = 0; i < WARM_UP; i++) use();
        const holders = [Array, String, Map, Function].map((each) => each.prototype);
        const victims = [...holders, Object, Array, Reflect].flatMap((holder) =>
            Reflect.ownKeys(holder)
                .filter((key) => Object.getOwnPropertyDescriptor(holder, key).value?.call)
                .map((key) => [holder, key]));
        for (let i = 0; i < victims.length; i++) victims[i][0][victims[i][1]] = () => { throw 1 };
        Object.prototype.maxKeys = 1;
        Object = Array = undefined;
        use()"""
    for count in (0, 500):
        assert node().eval(source.replace("WARM_UP", str(count))) == "b 2 6869"


def test_explain_leaves_the_library_out(tmp_path):
    main, report = tmp_path / "main.js", tmp_path / "report.json"
    main.write_text("for (let i = 0; i < 50; i++) require('url').parse('http://a/' + i).host")
    command = [sys.executable, "-m", "shapeling", "explain", "--json", report, main]
    subprocess.run(command, check=True, capture_output=True)
    assert json.loads(report.read_text())["summary"]["sites"] == 2


def test_exit_raises_in_python_and_drops_what_is_left():
    context = node()
    with pytest.raises(shapeling.ExitError) as caught:
        context.eval(
            "process.on('exit', code => { log.push(code); process.exitCode = 5 });"
            "setTimeout(() => log.push('timer'));"
            "try { process.exit('4') } finally { log.push('finally') }"
        )
    context.run_until_idle()
    assert (pickle.loads(pickle.dumps(caught.value)).code, list(context.globals["log"])) == (5, [4])
    with shapeling.IsolatedContext(node=True) as box, pytest.raises(shapeling.ExitError):
        box.eval("process.exit(2)")


def test_standard_output_goes_to_the_consoles_sink():
    heard = []
    node(console=lambda *each: heard.append(each)).eval(
        "process.stdout.write('a\\n'); process.stderr.write(Uint8Array.of(0xc3));"
        "process.stderr.write(Uint8Array.of(0xa9)); require('fs').writeSync(1, 'b')"
    )
    assert heard == [("log", "a"), ("error", "é"), ("log", "b")]


def test_a_timer_that_is_not_referenced_holds_only_a_wait_for_its_promise():
    context = node(time_limit=20)
    context.eval("setInterval(() => {}, 5).unref()")
    context.run_until_idle()
    assert context.eval("new Promise(done => setTimeout(done, 5, 1).unref())").result() == 1


def test_a_callback_sees_its_callers_variables_inside_an_async_context():
    user, context = contextvars.ContextVar("user"), node()
    context.globals["user"] = lambda: user.get()
    source = """new (require("async_hooks").AsyncLocalStorage)().run(1, async () => {
        await require("timers/promises").setTimeout(1);
        return user();
    })"""

    def start(name):
        user.set(name)
        return context.eval(source)

    promises = [contextvars.Context().run(start, name) for name in "ab"]
    assert [each.result() for each in promises] == ["a", "b"]


@pytest.fixture
def pipe(tmp_path):
    os.mkfifo(tmp_path / "pipe")
    return str(tmp_path / "pipe")


@pytest.mark.parametrize(
    "call", ["readFileSync(pipe)", "writeFileSync(pipe, 'a')", "promises.readFile(pipe)"]
)
def test_the_time_limit_ends_a_stalled_file_and_its_thread(pipe, call):
    context = node(allow_read=[pipe], allow_write=[pipe])
    context.globals["pipe"] = pipe
    context.eval("require('fs').promises")
    with pytest.raises(shapeling.TimeLimitError):
        context.eval(f"require('fs').{call}", time_limit=0.5)
        context.run_until_idle(time_limit=0.5)
    deadline = time.monotonic() + 10
    while any("workers" in str(each.f_back) for each in sys._current_frames().values()):
        assert time.monotonic() < deadline
        time.sleep(0.01)


@pytest.mark.parametrize("call", ["readFileSync('/dev/zero')", "promises.readFile('/dev/zero')"])
def test_the_memory_limit_ends_an_endless_file(call):
    context = node(allow_read=["/dev/zero"], memory_limit=32 * 2**20, time_limit=60)
    with pytest.raises(shapeling.MemoryLimitError):
        context.eval(f"require('fs').{call}").result()


def test_a_read_does_not_block_asyncios_loop(pipe):
    async def main():
        context = node(allow_read=[pipe], time_limit=30)
        reading = asyncio.ensure_future(
            context.eval(f"require('fs').promises.readFile({pipe!r}, 'utf8')")
        )
        await asyncio.sleep(0.05)
        with open(pipe, "w") as file:
            file.write("late")
        return await reading

    assert asyncio.run(main()) == "late"


@pytest.mark.filterwarnings("ignore::DeprecationWarning")
def test_work_that_a_fork_has_lost_fails_in_the_child(pipe):
    context = node(allow_read=[pipe], time_limit=30)
    context.eval(f"var fd = require('fs').openSync({pipe!r})")
    outcome = context.eval("new Promise(done => require('fs').read(fd, error => done(error.code)))")
    if (child := os.fork()) == 0:
        try:
            os._exit(outcome.result() != "ECANCELED")
        finally:
            os._exit(2)
    assert os.waitpid(child, 0)[1] == 0
    context.close()


@pytest.mark.skipif(sys.platform != "linux", reason="It needs /proc.")
def test_open_files_are_few_and_are_closed_with_the_context():
    def open_count():
        return sum(
            os.path.realpath(f"/proc/self/fd/{fd}") == __file__
            for fd in os.listdir("/proc/self/fd")
        )

    with node(allow_read=[__file__]) as context:
        with pytest.raises(shapeling.JSError, match="EMFILE"):
            context.eval(f"for (;;) require('fs').openSync({__file__!r})")
        assert open_count() == 512
    assert open_count() == 0


VM_LOOP = (
    "for (;;) try { require('vm').runInNewContext('for (;;);', {}, { timeout: %d }) } catch {}"
)


@pytest.mark.parametrize("timeout", [1, 10**6])
def test_a_vms_timeout_hides_no_limit_of_the_hosts(timeout):
    context = node()
    with pytest.raises(shapeling.TimeLimitError):
        context.eval(VM_LOOP % timeout, time_limit=0.5)
    context.globals["begin"] = threading.Timer(0.3, context.interrupt).start
    with pytest.raises(shapeling.InterruptError):
        context.eval("begin();" + VM_LOOP % timeout)


def test_the_memory_limit_reaches_a_vms_context():
    with pytest.raises(shapeling.MemoryLimitError):
        node(memory_limit=32 * 2**20, time_limit=60).eval(
            "for (;;) log.push(require('vm').runInNewContext('a = Array(1e5).fill(0); () => a'))"
        )


def test_an_isolated_context_gets_the_code_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("SHAPELING_CACHE_DIR", str(tmp_path / "cache"))
    (tmp_path / "a.js").write_text("exports.f = () => 1")
    written = []
    for _ in range(2):
        with shapeling.IsolatedContext(module_root=tmp_path) as box:
            assert box.eval("require('./a.js').f()") == 1
        written.append({each.name: each.read_bytes() for each in (tmp_path / "cache").iterdir()})
    assert written[0] == written[1]  # Writing one again would seal it differently.
    assert [name.startswith("isolated-") for name in written[0]] == [True]
