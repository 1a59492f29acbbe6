import json
import socket
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from http.client import HTTPConnection
from pathlib import Path
from urllib.parse import urlencode

import pytest

SERVERS = {
    "preload": ["--preload"],
    "preload-threads": ["--preload", "--threads=8"],
    "gevent": ["--worker-class=gevent"],
    "preload-gevent": ["--preload", "--worker-class=gevent"],
}
RULES = {
    "return 'ab'.repeat(2) + [3, 1].sort() + new Date(0).getUTCFullYear()": "abab1,31970",
    "query(); return await new Promise(resolve => setTimeout(resolve, 5, 'later'))": "later",
    "return (function f(n) { if (n % 2000 == 0) query(); return n && f(n - 1) + 1 })(8000)": 8000,
    "(function f() { f() })()": "RangeError",
    "for (const all = []; ; query()) all.push('x'.repeat(4e6))": "MemoryLimitError",
}
RUNAWAYS = [
    "for (;;);",
    "for (;;) query()",
    "for (;;) await 0",
    "/^(a+)+$/.test('a'.repeat(99) + 1)",
]


@pytest.fixture(params=SERVERS)
def get_all(request, tmp_path):
    """Makes requests, eight at a time, and gives the answers in their order."""

    def get(query):
        with closing(HTTPConnection(*listener.getsockname(), timeout=120)) as connection:
            connection.request("GET", "/?" + urlencode(query))
            return json.load(connection.getresponse())

    log = tmp_path / "log"
    with socket.create_server(("127.0.0.1", 0)) as listener, ThreadPoolExecutor(8) as pool:
        command = [sys.executable, "-m", "gunicorn", f"--bind=fd://{listener.fileno()}"]
        command += ["--workers=2", "--timeout=120", *SERVERS[request.param], "served_app"]
        with log.open("w") as stream:
            server = subprocess.Popen(
                command,
                env={"HOME": str(tmp_path), "PYTHONPATH": str(Path(__file__).parent)},
                cwd=tmp_path,
                pass_fds=[listener.fileno()],
                stderr=stream,
            )
        try:
            yield lambda queries: list(pool.map(get, queries))
        finally:
            server.terminate()
            server.wait(120)
    assert log.read_text().count("Booting worker") == 2, "a worker was lost"
    assert "shapeling/" not in log.read_text(), "there is a traceback"


def test_each_request_gets_its_own_answer(get_all):
    users, answers = [f"user{n}" for n in range(100)], []
    while len({answer["worker"] for answer in answers}) < 2:  # One may be slower to start.
        assert len(answers) < 10_000
        latest = get_all({"user": user} for user in users)
        pages = [answer["result"] for answer in latest]
        assert [(page["current"], page["name"]) for page in pages] == [
            (user, user.upper()) for user in users
        ]
        answers += latest
    assert len({answer["result"]["token"] for answer in answers}) == len(answers)


def test_runaway_requests_are_stopped_among_others(get_all):
    jobs = [({"source": source}, result) for source, result in RULES.items()]
    jobs += [({"source": source, "time_limit": 0.3}, "TimeLimitError") for source in RUNAWAYS]
    queries, results = zip(*jobs * 3, strict=True)
    assert tuple(answer["result"] for answer in get_all(queries)) == results
