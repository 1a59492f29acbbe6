"""`http.request`, against a server of the test's own."""

import gzip
import json
import threading
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

import shapeling

PRELUDE = """
    var http = process.getBuiltinModule("http");
    var { once } = process.getBuiltinModule("events");
    var { buffer, json } = process.getBuiltinModule("stream/consumers");
    var failureOf = async (request) => (await once(request.end(), "error"))[0].code;
"""
ZIPPED = gzip.compress(b"abc")


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        with suppress(OSError):
            getattr(self, self.path[1:])()

    do_PUT = do_GET

    def answer(self, body, *headers, missing=0):
        self.send_response(200)
        for name, value in (*headers, ("Content-Length", len(body) + missing)):
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body)

    def echo(self):
        body = self.rfile.read(int(self.headers["Content-Length"])).decode()
        repeated = [(name, value) for name in ("Set-Cookie", "ETag", "X") for value in "12"]
        self.answer(json.dumps([self.command, body, dict(self.headers)]).encode(), *repeated)

    def zipped(self):
        self.answer(ZIPPED, ("Content-Encoding", "gzip"))

    def cut(self):
        self.answer(b"a", missing=1)

    def hang_up(self):
        pass

    def stall(self):
        self.rfile.read(1)

    def log_message(self, *_):
        pass


@pytest.fixture
def host():
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield f"127.0.0.1:{server.server_port}"
        server.shutdown()


def run(host, body, granted=None):
    granted = [host] if granted is None else granted
    with shapeling.Context(node=True, allow_net=granted, time_limit=60) as context:
        context.globals["base"] = f"http://{host}"
        context.eval(PRELUDE)
        return context.eval(f"(async () => {{ {body} }})()").result().to_python()


def test_a_request_and_its_response(host):
    body = """
        const headers = { "X-One": 1, Cookie: ["a", "b"], Host: "elsewhere" };
        const request = http.request(base + "/echo", { method: "put", auth: "a:b", headers });
        request.write("é");
        const [response] = await once(request.end("21", "hex"), "response");
        const { "set-cookie": cookies, etag, x } = response.headers;
        return [response.statusCode, response.httpVersion, cookies, etag, x, await json(response)];
    """
    sent = {"Host": host, "Content-Length": "3", "X-One": "1", "Cookie": "a; b"}
    sent |= {"Authorization": "Basic YTpi", "Connection": "close"}
    assert run(host, body) == [200, "1.0", ["1", "2"], "1", "1, 2", ["PUT", "é!", sent]]


def test_a_body_is_not_decompressed(host):
    body = "return [await buffer((await once(http.get(base + '/zipped'), 'response'))[0])]"
    assert run(host, body) == [ZIPPED]


def test_only_codings_that_zlib_has_are_offered(host):
    body = """
        const headers = { "Accept-Encoding": "br;q=1, gzip, zstd, deflate" };
        const request = http.request(base + "/echo", { method: "PUT", headers }).end();
        return [(await json((await once(request, "response"))[0]))[2]["Accept-Encoding"]];
    """
    assert run(host, body) == ["gzip, deflate"]


def test_a_request_that_gets_no_whole_answer(host):
    body = """
        const [cut] = await once(http.get(base + "/cut"), "response");
        const message = await buffer(cut).catch((error) => error.message);
        const slow = http.request(base + "/stall", { timeout: 20 });
        slow.on("timeout", () => slow.destroy({ code: "late" }));
        return [
            message,
            await failureOf(slow),
            await failureOf(http.request(base + "/hang_up")),
            await failureOf(http.request(base + "/stall", { signal: AbortSignal.timeout(20) })),
        ];
    """
    assert run(host, body) == ["aborted", "late", "ECONNRESET", "ABORT_ERR"]


def test_a_host_must_be_granted(host):
    body = "return [await failureOf(http.request(base))]"
    assert run(host, body, ["127.0.0.1:1"]) == ["ERR_ACCESS_DENIED"]


def test_with_no_host_granted_the_call_itself_throws(host):
    with pytest.raises(shapeling.JSError, match=rf"http\.request: .*allow_net=\['{host}'\]"):
        run(host, "http.get(base)", [])


@pytest.mark.parametrize(
    "options",
    [
        "{ ca: 'a certificate' }",
        "{ headers: { upgrade: 'websocket' } }",
        "{ createConnection() {} }",
        "{ agent: { __proto__: new http.Agent(), createConnection: () => ({ destroy() {} }) } }",
    ],
)
def test_what_needs_a_socket_is_refused_and_not_ignored(host, options):
    body = f"return [await failureOf(http.request(base + '/zipped', {options}))]"
    assert run(host, body) == ["ERR_FEATURE_UNAVAILABLE_ON_PLATFORM"]
