"""No file or variable is reached without a grant, and nothing gets round one."""

import os
import pickle
import subprocess
import sys

import pytest

import shapeling

PRELUDE = "var fs = process.getBuiltinModule('fs'), os = process.getBuiltinModule('os');"


@pytest.fixture(autouse=True)
def folders(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("in/a", "in-too/a", "out/a", "secret/a", "app/node_modules/p/a", "app/.env"):
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(name)
    for folder in ("in", "out", "app/node_modules/p"):
        os.symlink(tmp_path / "secret", f"{folder}/link")
    os.symlink(tmp_path / "secret/new", "out/dangling")


def run(source, **options):
    context = shapeling.Context(node=True, **options)
    result = context.eval(f"{PRELUDE} (async () => {source})()").result()
    return result.to_python() if hasattr(result, "to_python") else result


def refusal(source, **options):
    with pytest.raises(shapeling.JSError) as caught:
        run(source, **options)
    assert caught.value.value["code"] == "ERR_ACCESS_DENIED", caught.value
    return caught.value


def test_what_is_granted_works():
    source = """{
        fs.mkdirSync("out/b/c", { recursive: true });
        fs.copyFileSync("in/a", "out/b/c/new");
        await fs.promises.rename("out/b/c/new", "out/copy");
        fs.appendFileSync("out/copy", "!");
        fs.rmSync("out/b", { recursive: true });
        return [fs.readdirSync("in"), fs.existsSync("out/b"), fs.statSync("out/copy").size];
    }"""
    assert run(source, allow_read=["in"], allow_write=["out"]) == [["a", "link"], False, 5]


@pytest.mark.parametrize(
    "source",
    [
        "fs.readFileSync('secret/a')",
        "fs.readFileSync('secret/absent')",
        "fs.readFileSync('in/../secret/a')",
        "fs.readFileSync('in/link/a')",
        "fs.readFileSync('in/link/../secret/a')",
        "fs.readFileSync('in-too/a')",
        "fs.readFileSync('out/a')",
        "fs.readFileSync('out/a', { flag: 'a+' })",
        "fs.promises.readFile(Buffer.from('secret/a'))",
        "fs.createReadStream('secret/a').toArray()",
        "fs.openAsBlob('secret/a')",
        "fs.readdirSync('.')",
        "fs.opendirSync('in/link')",
        "fs.globSync('*/a')",
        "fs.statSync('in/link')",
        "fs.realpathSync('in/link')",
        "fs.writeFileSync('in/a', '')",
        "fs.openSync('in/a', fs.constants.O_TRUNC)",
        "fs.writeFileSync('out/link/a', '')",
        "fs.writeFileSync('out/dangling', '')",
        "fs.fchmodSync(fs.openSync('in/a'), 0o777)",
        "fs.chmodSync('out/link', 0o777)",
        "fs.truncateSync('out/link/a')",
        "fs.mkdirSync('new/../out/b', { recursive: true })",
        "fs.mkdtempSync('out')",
        "fs.rmSync('out/link/', { recursive: true })",
        "fs.renameSync('secret/a', 'out/b')",
        "fs.renameSync('out/a', 'secret/b')",
        "fs.copyFileSync('secret/a', 'out/b')",
        "fs.copyFileSync('in/a', 'secret/b')",
        "fs.cpSync('in', 'out/b', { recursive: true, dereference: true })",
        "fs.linkSync('in/a', 'out/b')",
        "fs.symlinkSync('../secret', 'out/b')",
        "process.chdir('secret')",
        "process.loadEnvFile('app/.env')",
    ],
)
def test_nothing_gets_round_a_grant(source):
    refusal(source, allow_read=["in"], allow_write=["out"])
    assert os.listdir("secret") == ["a"] and os.path.getsize("secret/a") and os.path.getsize("in/a")


def test_a_file_that_may_only_be_written_cannot_be_moved_to_where_it_could_be_read():
    refusal("fs.renameSync('out/a', 'in/b')", allow_read=["in"], allow_write=["in", "out"])


def test_a_denial_names_the_resource_and_the_remedy(tmp_path):
    error = refusal("fs.readFileSync('secret/a')", allow_read=["in"])
    path = str(tmp_path / "secret/a")
    assert f"allow_read=[{path!r}]" in error.message
    assert (error.value["permission"], error.value["resource"]) == ("FileSystemRead", path)


def test_packages_read_their_own_data_and_nothing_else_exists():
    source = "[fs.readFileSync('node_modules/p/a', 'utf8'), fs.existsSync('.env')]"
    assert run(source, module_root="app") == ["app/node_modules/p/a", False]
    assert run("fs.statSync('.env', { throwIfNoEntry: false })", module_root="app") is None
    refusal("fs.readFileSync('node_modules/p/link/a')", module_root="app")
    refusal("fs.writeFileSync('node_modules/p/a', '')", module_root="app")


@pytest.mark.parametrize(
    ("name", "text"),
    [(".env", "A = 'secret'"), ("settings.py", "A = 'secret'"), ("key", "a secret")],
)
def test_require_shows_no_file_that_is_not_code(name, text, tmp_path):
    (tmp_path / "app" / name).write_text(text)
    (tmp_path / "app/tool").write_text("exports.a = 1")
    context = shapeling.Context(module_root="app")
    handlers = context.require("module")["_extensions"]
    assert context.require("./tool")["a"] == 1
    for load in (context.require, lambda path: handlers[".js"]({"_compile": print}, path)):
        with pytest.raises(shapeling.JSError, match="allow_read"):
            load(str(tmp_path / "app" / name))


def test_the_hosts_descriptors_cannot_be_guessed():
    with open("secret/a", "r+") as file:
        for call in ("readFileSync(%d)", "writeSync(%d, 'x')", "closeSync(%d)"):
            with pytest.raises(shapeling.JSError, match="EBADF"):
                run(f"fs.{call % file.fileno()}", allow_read=True, allow_write=True)
        assert file.read() == "secret/a"


@pytest.mark.skipif(sys.platform != "linux", reason="It needs /proc.")
def test_the_environment_is_not_to_be_read_as_a_file():
    refusal("fs.readFileSync('/proc/self/environ')", allow_read=True)


def test_only_the_variables_that_are_given_or_granted_are_seen(monkeypatch):
    monkeypatch.setenv("ONE", "1")
    monkeypatch.setenv("TWO", "2")
    assert run("({ ...process.env })") == {}
    source = "(process.env.NEW = 3, { ...process.env })"
    assert run(source, allow_env=["ONE"], env={"A": "b"}) == {"ONE": "1", "A": "b", "NEW": "3"}
    assert "NEW" not in os.environ


def test_nothing_tells_who_the_user_is():
    source = (
        "[os.hostname(), os.homedir(), os.userInfo().username, process.getuid(), process.cwd()]"
    )
    assert run(source) == ["localhost", "/", "unknown", -1, "/"]


def test_the_working_folder_and_the_umask_are_the_contexts_own(tmp_path):
    source = "(process.chdir('out'), process.umask(0o77), fs.writeFileSync('b', ''))"
    before = os.umask(0o022)
    run(source, allow_read=["out"], allow_write=["out"])
    assert (os.getcwd(), os.umask(before)) == (str(tmp_path), 0o022)
    assert os.stat("out/b").st_mode & 0o777 == 0o600


@pytest.mark.parametrize(
    "options",
    [{"allow_read": "in"}, {"allow_env": [1]}, {"allow_write": [""]}, {"env": {"A": 1}}],
)
def test_a_bad_grant_is_refused(options):
    with pytest.raises((TypeError, ValueError), match=next(iter(options))):
        shapeling.Context(**options)


def test_other_processes_take_the_same_grants(monkeypatch):
    monkeypatch.setenv("ONE", "1")
    options = {
        "allow_read": ["in"],
        "allow_write": ["out"],
        "allow_env": ["ONE"],
        "env": {"A": "b"},
    }
    source = """(target) => {
        require("fs").copyFileSync("in/a", target);
        return { ...process.env };
    }"""
    function = pickle.loads(pickle.dumps(shapeling.Function(source, node=True, **options)))
    with shapeling.IsolatedContext(node=True, **options) as box:
        box.eval(f"copy = {source}")
        for copy in (function, lambda target: box.call("copy", target)):
            assert copy("out/b") == {"ONE": "1", "A": "b"}
            with pytest.raises(shapeling.JSError, match="allow_write"):
                copy("in/b")


@pytest.mark.parametrize(
    ("flags", "is_allowed"),
    [
        ([], False),
        (["--allow-read=in"], False),
        (["--allow-read=in,secret"], True),
        (["--allow-read=secret", "--allow-read=in"], True),
        (["--time-limit", "60", "--allow-read"], True),
        (["-A"], True),
    ],
)
def test_the_command_lines_grants(flags, is_allowed, tmp_path):
    (tmp_path / "main.js").write_text("console.log(require('fs').readFileSync('secret/a', 'utf8'))")
    command = [sys.executable, "-m", "shapeling", "run", *flags, "main.js", "--allow-read"]
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.stdout == "secret/a\n" * is_allowed
    assert (f"--allow-read={tmp_path}/secret/a" in done.stderr) != is_allowed
