"""`fetch`, against a server of the test's own."""

import asyncio
import gc
import gzip
import json
import socket
import subprocess
import sys
import threading
import zlib
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import unquote

import pytest

import shapeling


class Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"

    def do_GET(self):
        self.server.paths.append(self.path)
        _, name, *arguments = self.path.split("/")
        with suppress(OSError):
            getattr(self, name)(*map(unquote, arguments))

    do_POST = do_PUT = do_HEAD = do_GET

    def answer(self, body=None, status=200, headers=()):
        self.send_response(status)
        framing = (
            ("Transfer-Encoding", "chunked") if body is None else ("Content-Length", len(body))
        )
        for name, value in (*headers, framing):
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body or b"")

    def chunk(self, data):
        self.wfile.write(b"%x\r\n%b\r\n" % (len(data), data))

    def read_body(self):
        return self.rfile.read(int(self.headers.get("Content-Length", 0)))

    def echo(self):
        headers = {name.lower(): value for name, value in self.headers.items()}
        seen = {"method": self.command, "body": self.read_body().decode(), **headers}
        self.answer(
            json.dumps(seen).encode(), headers=[("Set-Cookie", "a=1"), ("Set-Cookie", "b=2")]
        )

    def mirror(self):
        self.answer(self.read_body(), headers=[("Content-Type", self.headers["Content-Type"])])

    def redirect(self, status, location=None):
        self.read_body()
        self.answer(b"moved", int(status), [("Location", location or self.path)])

    def steps(self):
        self.answer()
        self.chunk(b"first")
        self.server.may_go_on.wait(60)
        self.chunk(b"second")
        self.chunk(b"")

    def stall(self, when="head"):
        if when == "body":
            self.answer()
            self.chunk(b"first")
        self.rfile.read(1)
        self.server.has_left.set()

    def cut(self):
        self.answer()
        self.chunk(b"first")
        self.close_connection = True

    def zipped(self, coding):
        compress = {"gzip": gzip.compress, "deflate": zlib.compress}[coding]
        self.answer(compress(b"abc" * 100_000), headers=[("Content-Encoding", coding)])

    def bomb(self):
        self.answer(gzip.compress(bytes(2**24)) * 64, headers=[("Content-Encoding", "gzip")])

    def log_message(self, *_):
        pass


class Server(ThreadingHTTPServer):
    request_queue_size = 512

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.host = f"127.0.0.1:{self.server_port}"
        self.paths, self.may_go_on, self.has_left = [], threading.Event(), threading.Event()
        threading.Thread(target=self.serve_forever, args=[0.01], daemon=True).start()

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()

    def context(self, **options):
        context = shapeling.Context(**{"allow_net": [self.host], "time_limit": 60, **options})
        context.globals.update(base=f"http://{self.host}", goOn=self.may_go_on.set)
        return context

    def run(self, body, **options):
        result = self.context(**options).eval(f"(async () => {{ {body} }})()").result()
        return result.to_python() if hasattr(result, "to_python") else result


@pytest.fixture
def server():
    with Server() as started:
        yield started


@pytest.fixture
def other():
    with Server() as started:
        yield started


def test_a_request_and_its_response(server):
    status, cookies, url, seen = server.run("""
        const headers = { "X-One": "1", Host: "elsewhere" };
        const response = await fetch(base + "/echo#part", { method: "put", body: "é", headers });
        const cookies = response.headers.getSetCookie();
        return [response.status, cookies, response.url, await response.json()];
    """)
    assert (status, cookies, url) == (200, ["a=1", "b=2"], f"http://{server.host}/echo")
    assert (seen["method"], seen["body"], seen["x-one"], seen["host"]) == (
        "PUT",
        "é",
        "1",
        server.host,
    )
    assert seen["content-type"] == "text/plain;charset=UTF-8"


def test_a_form_comes_back_as_it_went(server):
    assert server.run("""
        const body = new FormData();
        body.append('a"é', "1");
        body.append("b", new Blob([Uint8Array.of(0, 13, 10)], { type: "x/y" }), "f.bin");
        const form = await (await fetch(base + "/mirror", { method: "POST", body })).formData();
        const file = form.get("b");
        return [form.get('a"é'), file.name, file.type, await file.bytes()];
    """) == ["1", "f.bin", "x/y", b"\0\r\n"]


def test_a_body_is_read_as_it_comes(server):
    assert server.run("""
        const chunks = [], { body } = await fetch(base + "/steps");
        for await (const text of body.pipeThrough(new TextDecoderStream())) {
            chunks.push(text);
            goOn();
        }
        return chunks;
    """) == ["first", "second"]


@pytest.mark.parametrize("coding", ["gzip", "deflate"])
def test_a_body_is_decompressed(server, coding):
    assert server.run(f"return (await fetch(base + '/zipped/{coding}')).text()") == "abc" * 100_000


@pytest.mark.parametrize(("status", "method", "body"), [(302, "GET", ""), (307, "POST", "x")])
def test_a_redirect_is_followed(server, status, method, body):
    was_redirected, seen = server.run(f"""
        const init = {{ method: "POST", body: "x", headers: {{ authorization: "key" }} }};
        const response = await fetch(base + "/redirect/{status}/%2Fecho", init);
        return [response.redirected, await response.json()];
    """)
    assert was_redirected and (seen["method"], seen["body"]) == (method, body)
    assert seen["authorization"] == "key"


def test_a_redirect_may_be_kept_or_refused_and_may_not_loop(server):
    assert server.run("""
        const attempt = (redirect) => fetch(base + "/redirect/301", { redirect })
            .then((response) => response.status, (error) => error.cause.message);
        return Promise.all(["manual", "error", "follow"].map(attempt));
    """) == [301, "unexpected redirect", "redirect count exceeded"]


def test_a_redirect_to_another_host_needs_its_grant_and_loses_credentials(server, other):
    source = f"""
        const url = base + "/redirect/302/" + encodeURIComponent("http://{other.host}/echo");
        return (await fetch(url, {{ headers: {{ authorization: "key" }} }})).json();
    """
    with pytest.raises(shapeling.JSError, match=f"allow_net=\\['{other.host}'\\]"):
        server.run(source)
    assert other.paths == []
    assert "authorization" not in server.run(source, allow_net=["127.0.0.1"])


@pytest.mark.parametrize("granted", [None, [], ["localhost"], ["127.0.0.1:1"]])
def test_a_host_that_is_not_granted_is_not_reached(server, granted):
    source = (
        "return fetch(base + '/echo').catch((error) => [error.name, error.code, error.resource])"
    )
    assert server.run(source, allow_net=granted) == ["TypeError", "ERR_ACCESS_DENIED", server.host]
    assert server.paths == []


def test_data_and_blobs_need_no_grant_and_files_are_never_fetched(server):
    source = """
        const urls = ["data:;base64,aGk=", URL.createObjectURL(new Blob(["b"])), "file:///"];
        return Promise.all(urls.map((url) => fetch(url).then((r) => r.text(), (e) => e.message)));
    """
    assert server.run(source, allow_net=None, allow_read=True) == ["hi", "b", "fetch failed"]


def test_a_refused_connection(server):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        host = f"127.0.0.1:{deaf.getsockname()[1]}"
        source = f"return fetch('http://{host}').catch((e) => [e.message, e.cause.code])"
        assert server.run(source, allow_net=[host]) == ["fetch failed", "ECONNREFUSED"]


def test_a_body_that_is_cut_short_is_an_error(server):
    with pytest.raises(shapeling.JSError, match="terminated"):
        server.run("return (await fetch(base + '/cut')).text()")


@pytest.mark.parametrize("when", ["head", "body"])
def test_an_abort_ends_the_wait_and_the_connection(server, when):
    context, outcome = server.context(), []
    context.globals["note"] = outcome.append
    context.eval(f"""
        var controller = new AbortController();
        fetch(base + "/stall/{when}", controller).then((r) => r.text()).catch((e) => note(e.name));
        var abort = () => (controller.abort(), clearInterval(timer));
        var timer = setInterval(() => hasArrived() && abort(), 50);
    """)
    context.globals["hasArrived"] = lambda: bool(server.paths)
    context.run_until_idle()
    assert outcome == ["AbortError"] and server.has_left.wait(30)


@pytest.mark.parametrize("when", ["head", "body"])
def test_the_time_limit_ends_a_stalled_response(server, when):
    context = server.context()
    context.eval("fetch(base + '/echo').then((r) => r.text())").result()
    context.eval(f"void fetch(base + '/stall/{when}').then((r) => r.text())")
    with pytest.raises(shapeling.TimeLimitError):
        context.run_until_idle(time_limit=1)
    assert server.has_left.wait(30)


def test_the_memory_limit_ends_a_bomb(server):
    with pytest.raises(shapeling.MemoryLimitError):
        server.run("return (await fetch(base + '/bomb')).arrayBuffer()", memory_limit=32 * 2**20)


def test_a_context_that_is_dropped_lets_go_of_a_body_that_nobody_reads(server):
    server.run("await fetch(base + '/zipped/gzip')")
    for _ in range(1000):
        gc.collect()
        if not any("workers" in str(each) for each in sys._current_frames().values()):
            return
        server.has_left.wait(0.01)
    pytest.fail("its thread is still there")


def test_more_requests_than_connections_wait_their_turn(server, monkeypatch):
    monkeypatch.setattr("shapeling.host.web.bindings.http.MAX_CONNECTIONS", 3)
    source = "Promise.all(Array.from(Array(12), () => fetch(base + '/echo').then((r) => r.status)))"
    assert server.run(f"return {source}") == [200] * 12


def test_asyncios_loop_runs_meanwhile(server):
    async def main():
        asyncio.get_running_loop().call_later(0.2, server.may_go_on.set)
        return await server.context().eval("fetch(base + '/steps').then((r) => r.text())")

    assert asyncio.run(main()) == "firstsecond"


def test_it_works_with_gevents_sockets(server):
    program = (
        "from gevent import monkey; monkey.patch_all(); import gevent, shapeling;"
        f"context = shapeling.Context(allow_net=[{server.host!r}], time_limit=60);"
        f"context.globals['base'] = 'http://{server.host}/';"
        "get = context.eval('(path) => fetch(base + path).then((r) => r.text())');"
        "job = gevent.spawn(lambda: get('steps').result()); gevent.sleep(0.1);"
        "print(len(get('zipped/gzip').result()), flush=True); print(job.get())"
    )
    with subprocess.Popen(
        [sys.executable, "-c", program], stdout=subprocess.PIPE, text=True
    ) as child:
        assert child.stdout.readline() == "300000\n"
        server.may_go_on.set()
        assert child.stdout.read() == "firstsecond\n"
