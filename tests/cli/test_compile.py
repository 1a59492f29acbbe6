import errno
import os
import shutil
import stat
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest

import shapeling
from shapeling.cli import compile as command
from shapeling.compiler import translating, trees
from shapeling.compiler.cache import disk_cache, shared_folder
from shapeling.compiler.cache.code_cache import code_cache, eval_cache
from shapeling.syntax.parse import PARSERS

PADDING = "// padding\n" * 400
FUNCTIONS = """
function outer(n) { const middle = () => function inner() { return n }; return middle()() }
class Point { #x = 2; static zero = () => 0; static { this.one = 1 } get x() { return this.#x } }
class Peeker { constructor(a) { with_(this); this.a = (() => a)(); if (!a) eval("") } }
function with_(o) { o.b = (() => 4)(); if (!o) eval("") }
function Old(a) { this.a = a; if (!a) eval("") }
function* count() { yield (() => 5)() }
async function later(f = () => 6) { return f() }
function choose(n) { switch (n) { case 1: return (() => 7)() } }
function use() {
  later();
  const made = [new Point().x, Point.zero(), Point.one, new Peeker(3).b, new Old(8).a];
  return [outer(1), ...made, ...count(), choose(1)].join();
}
"""
RESULT = "1,2,0,1,4,8,5,7"
COMMONJS = FUNCTIONS + "exports.use = use;\n"
MODULE = FUNCTIONS + "export { use };\n"
posix_only = pytest.mark.skipif(os.name != "posix", reason="needs file modes and links")


@pytest.fixture(autouse=True)
def folder(request, tmp_path, monkeypatch):
    """The host's library takes seconds, so it is left to the test that is about it."""
    forget()
    monkeypatch.setenv("SHAPELING_CACHE_DIR", str(tmp_path / "cache"))
    if request.function is not test_the_hosts_library_is_covered:
        monkeypatch.setattr(command, "_library_files", list)
        monkeypatch.setattr(command, "_try_out_library", list)
    yield tmp_path / "cache"
    forget()


def forget():
    """What follows is as in a new process."""
    code_cache.clear()
    eval_cache.clear()


@pytest.fixture
def work(monkeypatch):
    """Gives a list of what is parsed, turned into bytecode or compiled from then on."""

    def start():
        forget()
        log = []

        def logged(function, kind):
            return lambda *arguments: log.append(kind) or function(*arguments)

        for goal, parse in PARSERS.items():
            monkeypatch.setitem(PARSERS, goal, logged(parse, goal))
        for module, name in [
            (trees, "build"),
            (trees, "reparse_function"),
            (translating, "compile_function"),
        ]:
            monkeypatch.setattr(module, name, logged(getattr(module, name), name))
        return log

    return start


def use(way, path):
    context = shapeling.Context(module_root=".")
    if way == "run_file":
        context.run_file(path)
        return context.call("use")
    return getattr(context, way)(f"./{path}")["use"]()


def modes(folder):
    return sorted(stat.S_IMODE(path.stat().st_mode) for path in folder.iterdir())


@pytest.mark.parametrize(
    "spelling",
    [
        lambda text: text,
        lambda text: "\ufeff" + text.replace("\n", "\r\n"),
        lambda text: "#!/usr/bin/env node\n// \U0001f600\n" + text,
    ],
    ids=["plain", "windows", "hashbang"],
)
@pytest.mark.parametrize(
    ("way", "path", "text", "kind"),
    [
        ("require", "app/a.js", COMMONJS, None),
        ("require", "app/node_modules/.store/p/a.js", COMMONJS, "module"),
        ("require", "app/a.cjs", COMMONJS, "module"),
        ("import_module", "app/a.js", COMMONJS, "commonjs"),
        ("import_module", "app/a.js", MODULE, "module"),
        ("import_module", "app/a.mjs", "await 0;" + MODULE, "commonjs"),
        ("import_module", "app/a.js", PADDING + MODULE, None),
        ("require", "app/a.js", PADDING + MODULE, None),
        ("run_file", "app/a.js", PADDING + FUNCTIONS, None),
        ("run_file", "app/a.js", PADDING + FUNCTIONS + "with ({}) (() => 0)()", "module"),
        ("run_file", "app/a.js", PADDING + FUNCTIONS + "if (typeof exports == 1) exports", None),
    ],
    ids=lambda value: str(value)[-20:].strip(),
)
def test_a_run_finds_all_its_code(cli, work, folder, spelling, way, path, text, kind):
    manifest = f'{{"type": "{kind}"}}' if kind else "{}"
    status, out, err = cli("compile", "app", **{path: spelling(text), "app/package.json": manifest})
    assert (status, err) == (0, "")
    assert out == f"Compiled 1 file and the host's library into {folder} (0.0 MB)\n"
    before, log = sorted(folder.iterdir()), work()
    assert use(way, path) == RESULT
    forget()
    assert (log, sorted(folder.iterdir())) == ([], before)


def test_nothing_is_run(cli, tmp_path):
    text = "console.log('ran'); require('fs').writeFileSync('made', ''); for (;;);"
    status, out, _ = cli("compile", "a.js", a=text)
    assert (status, "ran" in out, (tmp_path / "made").exists()) == (0, False, False)


def test_functions_have_the_names_that_a_run_gives_them(cli):
    text = """
        const Outer = {};
        Outer.make = function () { const o = {}; o.f = function () { throw new Error() }; o.f() };
        function Made() { this.f = function () { Outer.make() }; (0, this.f)() }
        try { new Made() } catch (error) { console.log(error.stack) }"""
    expected = cli("run", "--no-cache", "a.js", a=text)
    assert "at Made.f" in expected[1]
    cli("compile", "a.js")
    assert cli("run", "a.js") == expected


@pytest.mark.parametrize(
    ("arguments", "text", "count"),
    [
        (["."], FUNCTIONS, 1),  # A snippet, as a script.
        (["--script", "a.js"], FUNCTIONS, 1),
        (["."], PADDING + FUNCTIONS, 2),
        (["."], PADDING + COMMONJS, 1),
        (["--script", "."], PADDING + COMMONJS, 2),
        ([".", "a.js"], PADDING + COMMONJS, 2),
        (["."], "import 'a';" + PADDING, 1),
    ],
    ids=lambda value: str(value)[-20:].strip(),
)
def test_only_what_may_be_looked_for_is_written(cli, folder, arguments, text, count):
    assert cli("compile", *arguments, a=text)[1].startswith("Compiled 1 file ")
    assert len(modes(folder)) == count


def test_one_text_in_two_formats(cli, work):
    text = PADDING + MODULE
    status, _, err = cli("compile", ".", **{"a.js": text, "b.cjs": text, "c.js": text})
    assert (status, err.count("\n"), "b.cjs:" in err) == (1, 1, True)
    log = work()
    assert cli("run", "b.cjs")[2].endswith("SyntaxError: Unexpected token 'export'\n")
    assert (use("require", "c.js"), log) == (RESULT, [])


def test_a_trial_run_is_kept(cli, work, folder, tmp_path):
    loop = "let total = 0; for (let i = 0; i < 5000; i++) total += i % 7;"
    hot = f"async function hot() {{ {loop} console.log(total) }} hot(); Function('{loop}')();"
    trial = cli("run", "a.js", a=f"{COMMONJS}{hot} if (process.argv[2]) console.log(use())")
    assert trial == (0, "14995\n", "")
    forget()
    cli("compile", "a.js")
    assert all(path.name.startswith("shared-") for path in folder.iterdir())
    log = work()
    assert cli("run", "a.js", "all") == (0, f"14995\n{RESULT}\n", "")
    assert log == ["build"]  # Of the dynamic function, which is a snippet until its loop is hot.


def test_the_hosts_library_is_covered(cli, work):
    text = """
        require("stream"), require("fs"), new Blob([]), new AbortController();
        console.log(require("path/posix").join("a", "..", "b"))"""
    status, out, err = cli("compile", "a.js", a=text)
    assert (status, out.count("\n"), err) == (0, 1, "")
    log = work()
    assert cli("run", "a.js") == (0, "b\n", "")
    assert log == []


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({"b.js": "\nlet a = ;"}, "b.js:2:9: SyntaxError: Unexpected token ';'"),
        ({"b.js": "import 'a'; <a/>"}, "b.js:1:13: SyntaxError: Unexpected token '<'"),
        ({"b.js": b"'\xe9'"}, "b.js is not UTF-8 text (byte 0xe9 on line 1)"),
        ({"b.js": "[" * 50_000 + "]" * 50_000}, "b.js is nested too deeply"),
        ({"b.js": "", "package.json": "{"}, "b.js: Invalid package config"),
    ],
    ids=["syntax", "module", "encoding", "depth", "manifest"],
)
@pytest.mark.parametrize("place", ["lib", "node_modules"])
def test_a_bad_file_is_named_and_the_rest_are_compiled(cli, work, files, message, place):
    files = {f"{place}/p/{name}": text for name, text in files.items()}
    status, out, err = cli("compile", place, "z", **files, **{"z/a.js": COMMONJS})
    assert message in err
    assert err.count("\n") == 1
    if place == "node_modules":
        assert (status, out.endswith("; skipped 1\n"), "warning" in err) == (0, True, True)
    else:
        assert (status, out.endswith("; failed on 1\n"), "warning" in err) == (1, True, False)
    assert cli("compile", f"{place}/p/b.js")[0] == 1
    log = work()
    assert (use("require", "z/a.js"), log) == (RESULT, [])


def test_a_missing_path_stops_it_at_once(cli, folder):
    status, out, err = cli("compile", "a.js", "nowhere", a="")
    assert (status, out) == (2, "")
    assert err == "shapeling: cannot read nowhere: No such file or directory\n"
    assert not folder.exists()


def test_json_is_refused_only_by_name(cli):
    assert cli("compile", ".", **{"a.json": "{}"})[::2] == (0, "")
    status, _, err = cli("compile", "a.json")
    assert (status, err) == (1, "shapeling: a.json is JSON, which has no code to compile\n")


@posix_only
def test_links_are_followed_and_loops_are_named(cli, tmp_path):
    (tmp_path / "app").mkdir()
    links = {"far": "../far", "again": "../far", "self": "self", "up": "..", "gone.js": "nothing"}
    for name, target in links.items():
        (tmp_path / "app" / name).symlink_to(target)
    status, out, err = cli("compile", "app", **{"far/a.js": "1", "outside.js": "2"})
    assert (status, out[:16]) == (0, "Compiled 1 file ")
    assert err.splitlines() == [
        "shapeling: warning: app/gone.js is a symbolic link to nothing",
        "shapeling: warning: app/self is a symbolic link loop",
        "shapeling: warning: app/up is a symbolic link loop: it leads to a folder above it",
    ]
    status, _, err = cli("compile", "app/self")
    assert (status, "app/self: Too many levels of symbolic links" in err) == (2, True)


@posix_only
def test_what_cannot_be_read_is_named(cli, tmp_path, monkeypatch):
    def listdir(path, real=os.listdir):
        if path == "./closed":
            raise PermissionError(errno.EACCES, "Permission denied")
        return real(path)

    os.mkfifo(tmp_path / "pipe.js")
    monkeypatch.setattr(os, "listdir", listdir)
    status, _, err = cli("compile", ".", **{"closed/a.js": ""})
    assert status == 1
    assert err.splitlines() == [
        "shapeling: cannot read ./pipe.js: it is not a regular file",
        "shapeling: cannot read ./closed: Permission denied",
    ]


@posix_only
@pytest.mark.parametrize(
    "message",
    [
        "it is not a folder",
        "others can write to it",
        "it belongs to another user",
        "Read-only file system",
        "No space left on device",
        "SHAPELING_NO_DISK_CACHE is set",
        "set SHAPELING_CACHE_DIR",
    ],
)
def test_a_cache_that_cannot_be_written_is_an_error(cli, folder, monkeypatch, message):
    def refuse(*_, **__):
        raise OSError(0, message)

    match message.split()[-1]:
        case "folder":
            folder.touch()
        case "it":
            folder.mkdir()
            folder.chmod(0o775)
        case "user":
            monkeypatch.setattr(os, "geteuid", lambda: 12345)
        case "system":
            monkeypatch.setattr(shared_folder, "TemporaryFile", refuse)
        case "device":
            monkeypatch.setattr(disk_cache, "replace_file", refuse)
        case "set":
            monkeypatch.setenv("SHAPELING_NO_DISK_CACHE", "1")
        case _:
            monkeypatch.setattr(disk_cache, "directory", lambda: None)
    status, out, err = cli("compile", "a.js", a="")
    assert (status, out, message in err) == (1, "", True)
    assert "SHAPELING" in message or str(folder) in err


def test_more_than_the_cache_holds_is_an_error(cli, monkeypatch):
    monkeypatch.setattr(disk_cache, "MAX_TOTAL_SIZE", 2 * 4096)
    assert cli("compile", ".", a="1", b="2", copy_of_b="2")[::2] == (0, "")
    status, out, err = cli("compile", ".", c="3")
    assert (status, out, "may hold: name only the folders" in err) == (1, "", True)


def test_older_files_make_room_and_that_is_said(cli, work, folder, monkeypatch):
    monkeypatch.setattr(disk_cache, "MAX_TOTAL_SIZE", 4096)
    cli("compile", "a.js", a="1")
    os.utime(next(folder.iterdir()), (2**31 - 1,) * 2)  # Another process has just read it.
    status, _, err = cli("compile", "b.js", b="2")
    assert status == 0
    assert err == f"shapeling: warning: removed 1 older file from {folder} to make room\n"
    log = work()
    assert (cli("run", "b.js")[0], log) == (0, [])


@posix_only
def test_the_folder_is_opened_to_all_whatever_the_umask(cli, folder):
    shapeling.eval(PADDING)
    assert modes(folder) == [0o600]
    umask = os.umask(0o077)
    try:
        cli("compile", "a.js", a=COMMONJS)
    finally:
        os.umask(umask)
    assert (stat.S_IMODE(folder.stat().st_mode), modes(folder)) == (0o755, [0o644, 0o644])


@posix_only
def test_other_files_are_not_laid_open(cli, folder):
    folder.mkdir(0o700)
    (folder / "notes.txt").write_text("mine")
    status, _, err = cli("compile", "a.js", a="")
    assert (status, "stays closed to other users" in err) == (0, True)
    assert stat.S_IMODE(folder.stat().st_mode) == 0o700


@posix_only
def test_a_later_run_writes_a_private_file_beside_the_shared_one(cli, work, folder):
    cli("compile", "a.js", a="for (var i = 0; i < 5000; i++);")
    cli("run", "a.js")
    log = work()
    assert modes(folder) == [0o600, 0o644]
    cli("run", "a.js")
    assert log == []
    cli("compile", "a.js")
    assert modes(folder) == [0o644]


@pytest.fixture
def owners(monkeypatch):
    """Pretends that the process is user 1000's, and that files have the owners given here."""
    owners = {"folder": 0, "file": 0}

    def owned(real):
        def status(*arguments, **options):
            fields = [*(found := real(*arguments, **options))]
            fields[stat.ST_UID] = owners["folder" if stat.S_ISDIR(found.st_mode) else "file"]
            return os.stat_result(fields)

        return status

    class System:
        stat, fstat, geteuid = map(staticmethod, (owned(os.stat), owned(os.fstat), lambda: 1000))

        def __getattr__(self, name):
            return getattr(os, name)

    def pretend(**given):
        owners.update(given)
        monkeypatch.setattr(disk_cache, "os", system := System())
        return system

    return pretend


@posix_only
@pytest.mark.parametrize(
    ("given", "folder_mode", "file_mode", "is_trusted"),
    [
        ({"folder": 0, "file": 0}, 0o755, 0o644, True),
        ({"folder": 1000, "file": 0}, 0o755, 0o644, True),
        ({"folder": 0, "file": 1000}, 0o555, 0o444, True),
        ({"folder": 1001, "file": 0}, 0o755, 0o644, False),
        ({"folder": 0, "file": 1001}, 0o755, 0o644, False),
        ({"folder": 0, "file": 0}, 0o1777, 0o644, False),
        ({"folder": 0, "file": 0}, 0o755, 0o664, False),
    ],
)
def test_whose_files_are_trusted(
    cli, work, folder, owners, given, folder_mode, file_mode, is_trusted
):
    cli("compile", "a.js", a=COMMONJS)
    next(folder.iterdir()).chmod(file_mode)
    folder.chmod(folder_mode)
    owners(**given)
    log = work()
    assert use("require", "a.js") == RESULT
    assert (log == []) == is_trusted


@posix_only
@pytest.mark.parametrize("is_isolated", [False, True])
@pytest.mark.parametrize("owner", [0, 1000])
def test_a_run_tries_no_write_where_it_cannot(cli, work, owners, monkeypatch, owner, is_isolated):
    cli("compile", "a.js", a=COMMONJS + "(() => { for (var i = 0; i < 5000; i++); })()")
    system, tried = owners(folder=owner, file=owner), []

    def utime(path):
        tried.append("utime")
        raise OSError(errno.EROFS, "Read-only file system")

    system.utime, system.access = utime, lambda *_: owner == 0  # The user's own is read-only.
    monkeypatch.setattr(disk_cache, "encode", lambda *_: tried.append("encode"))
    monkeypatch.setattr(disk_cache, "relay", (lambda *_: None) if is_isolated else None)
    log = work()
    assert use("require", "a.js") == RESULT
    forget()
    assert ("compile_function" in log, "commonjs" in log) == (True, False)
    assert tried == ["utime"] * (owner == 1000)


# The child imports what it needs first, as the engine may be where its new user cannot read.
AS_ANOTHER_USER = """
import os, sys, shapeling
from shapeling.compiler import trees
from shapeling.compiler.cache import code_cache, disk_cache
from shapeling.syntax.parse import PARSERS

def use(**options):
    return shapeling.Context(module_root=".", **options).require("./a.js")["use"]()

use(cache=False), disk_cache.file_for("", None)
os.setgroups([]), os.setgid(65534), os.setuid(65534)
PARSERS.clear()
trees.build = disk_cache.encode = None
print(use())
"""


@pytest.mark.skipif(os.name != "posix" or os.geteuid() != 0, reason="needs to change its user")
def test_what_root_compiled_serves_another_user(cli, monkeypatch, request):
    home = Path(tempfile.mkdtemp())  # Other users cannot reach pytest's folders.
    request.addfinalizer(lambda: shutil.rmtree(home))
    home.chmod(0o755)
    (home / "a.js").write_text(COMMONJS + "for (var i = 0; i < 50; i++) outer(i)")
    (home / "a.js").chmod(0o644)
    monkeypatch.setenv("SHAPELING_CACHE_DIR", str(home / "cache"))
    assert cli("compile", str(home))[0] == 0
    child = subprocess.run(
        [sys.executable, "-c", AS_ANOTHER_USER], cwd=home, capture_output=True, text=True
    )
    assert (child.returncode, child.stdout, child.stderr) == (0, f"{RESULT}\n", "")
