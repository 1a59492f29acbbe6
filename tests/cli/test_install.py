"""`shapeling install`, against a registry of the test's own."""

import base64
import hashlib
import io
import json
import os
import subprocess
import sys
import tarfile
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

import shapeling


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.requests.append((self.path, self.headers["Authorization"]))
        answer = self.server.files.get(self.path, 404)
        if isinstance(answer, list):
            answer = answer.pop(0)
        self.send_response({bytes: 200, str: 302}.get(type(answer), answer))
        if isinstance(answer, str):
            self.send_header("Location", answer)
        body = answer if isinstance(answer, bytes) else b""
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        pass


def tarball(files, links=()):
    data = io.BytesIO()
    with tarfile.open(fileobj=data, mode="w:gz") as archive:
        for name, target in links:
            member = tarfile.TarInfo(name)
            member.type, member.linkname = tarfile.SYMTYPE, target
            archive.addfile(member)
        for name, text in files.items():
            member = tarfile.TarInfo(name)
            member.size = len(text)
            archive.addfile(member, io.BytesIO(text.encode()))
    return data.getvalue()


class Project:
    def __init__(self, folder, server):
        self.folder, self.server = folder, server
        self.origin = f"http://127.0.0.1:{server.server_port}"
        self.entries = {"": {}}
        (folder / "node_modules/old").mkdir(parents=True)

    def add(self, path, data=None, **fields):
        name = path.rpartition("node_modules/")[2]
        data = data or tarball({"package/index.js": f"module.exports = {path!r}"})
        address = f"/{name}/-/{name.rpartition('/')[2]}-1.0.{len(self.entries)}.tgz"
        self.server.files[address] = data
        self.entries[path] = {
            "version": f"1.0.{len(self.entries)}",
            "resolved": self.origin + address,
            "integrity": "sha512-" + base64.b64encode(hashlib.sha512(data).digest()).decode(),
            **fields,
        }
        return address

    def install(self, *flags, lock=None, **variables):
        text = json.dumps(lock or {"lockfileVersion": 3, "packages": self.entries}, indent=1)
        (self.folder / "package-lock.json").write_text(text, "utf-8-sig", newline="\r\n")
        unrelated = {k: v for k, v in os.environ.items() if not k.lower().startswith("npm_")}
        return subprocess.run(
            [sys.executable, "-m", "shapeling", "install", *flags],
            cwd=self.folder,
            env={**unrelated, "npm_config_userconfig": os.devnull, "no_proxy": "*", **variables},
            capture_output=True,
            text=True,
        )

    def installed(self):
        return sorted(os.listdir(self.folder / "node_modules"))

    def assert_fails(self, message):
        done = self.install()
        assert (done.returncode, self.installed()) == (1, ["old"])
        assert message in done.stderr and "Traceback" not in done.stderr
        assert not list(self.folder.glob(".node_modules*"))


@pytest.fixture
def project(tmp_path):
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.files, server.requests = {}, []
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield Project(tmp_path / "app", server)
        server.shutdown()


def test_a_tree_is_installed_in_place_of_the_old(project):
    files = {"package/index.js": "module.exports = require('b')", "package/cli.js": ""}
    project.add("node_modules/a", tarball(files), bin={"a": "./cli.js", "../out": "cli.js"})
    project.add("node_modules/a/node_modules/b")
    project.add("node_modules/@scope/b")
    project.entries["node_modules/mine"] = {"link": True, "resolved": "packages/mine"}
    project.add("packages/mine/node_modules/c")
    (project.folder / "packages/mine").mkdir(parents=True)
    (project.folder / "packages/mine/index.js").write_text("module.exports = require('c')")
    assert project.install().stdout.startswith("Installed 5 packages")
    assert project.installed() == [".bin", "@scope", "a", "mine"]
    assert os.access(project.folder / "node_modules/.bin/a", os.X_OK)
    context = shapeling.Context(module_root=project.folder)
    assert context.require("a") == "node_modules/a/node_modules/b"
    assert context.require("mine") == "packages/mine/node_modules/c"


def test_what_is_omitted_or_for_another_platform_is_not_fetched(project):
    project.add("node_modules/dev", dev=True)
    project.add("node_modules/aix", optional=True, os=["aix"])
    project.add("node_modules/aix/node_modules/its-own", optional=True)
    project.add("node_modules/mips", optional=True, cpu=["mips"])
    project.add("node_modules/most", optional=True, os=["!aix"])
    assert project.install("--omit=dev").returncode == 0
    assert (project.installed(), len(project.server.requests)) == (["most"], 1)


def test_addresses_and_credentials_come_from_the_configuration(project):
    moved = project.add("node_modules/@scope/a", resolved=None)
    project.server.files.update({"/moved": project.server.files[moved], moved: [503, "/moved"]})
    settings = f"@scope:registry = {project.origin}/\n{project.origin[5:]}/:_authToken=${{TOKEN}}\n"
    (project.folder / ".npmrc").write_text(settings, "utf-8-sig", newline="\r\n")
    assert project.install(TOKEN="s3").returncode == 0
    assert project.server.requests == [(moved, "Bearer s3"), (moved, "Bearer s3"), ("/moved", None)]


def test_the_first_format_of_lock_file(project):
    project.add("node_modules/a")
    project.add("node_modules/b")
    a, b = project.entries["node_modules/a"], project.entries["node_modules/b"]
    assert project.install(lock={"dependencies": {"a": {**a, "dependencies": {"b": b}}}}).stdout
    assert (project.folder / "node_modules/a/node_modules/b/index.js").is_file()


def test_a_link_in_a_tarball_is_not_followed(project, tmp_path):
    project.add("node_modules/a", tarball({"package/up/x": "1"}, [("package/up", str(tmp_path))]))
    assert project.install().returncode == 0
    assert not (tmp_path / "x").exists()


@pytest.mark.parametrize(
    ("path", "data", "fields", "message"),
    [
        ("node_modules/b", None, {"integrity": "sha512-AAAA"}, "fails its integrity check"),
        ("node_modules/b", None, {"integrity": None}, "no integrity hash"),
        ("node_modules/b", None, {"resolved": None}, "no registry is configured"),
        ("node_modules/b", None, {"resolved": "git+ssh://git@localhost/b"}, "is not a tarball"),
        ("node_modules/b", None, {"os": ["aix"]}, "is only for os aix"),
        ("node_modules/b", b"not a tarball", {}, "is damaged"),
        ("node_modules/b", tarball({"package/../../x": ""}), {}, "outside its folder"),
        ("node_modules/b", tarball({"/package/x": ""}), {}, "outside its folder"),
        ("node_modules/../b", None, {}, "outside node_modules"),
        ("../node_modules/b", None, {}, "outside node_modules"),
    ],
    ids=range(10),
)
def test_a_failure_leaves_the_old_folder_whole(project, path, data, fields, message):
    project.add("node_modules/a")
    project.add(path, data, **fields)
    project.assert_fails(message)


def test_a_missing_tarball_fails_unless_it_is_optional(project):
    del project.server.files[project.add("node_modules/a")]
    project.assert_fails("the server answered 404")
    project.entries["node_modules/a"]["optional"] = True
    assert (project.install().returncode, project.installed()) == (0, [])


def test_a_stale_lock_file_is_refused(project):
    (project.folder / "package.json").write_text('{"dependencies": {"a": "^2"}}')
    project.assert_fails("package.json asks for a@^2")
