"""FastAPI, pydantic and numpy, as users of handles and of a pool."""

import json
import shutil
import socket
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from http.client import HTTPConnection
from pathlib import Path
from typing import Any

import numpy
import pydantic
import pytest
from fastapi.encoders import jsonable_encoder

from shapeling import Context

EXAMPLE = Path(__file__).parents[2] / "examples" / "server"


@pytest.fixture
def get(tmp_path):
    """The example, served by uvicorn. It writes to `tmp_path / "log"`."""

    def get(path):
        with closing(HTTPConnection(*listener.getsockname(), timeout=300)) as connection:
            connection.request("GET", path)
            response = connection.getresponse()
            return response.status, response.read().decode()

    folder = shutil.copytree(EXAMPLE, tmp_path / "app", ignore=shutil.ignore_patterns("node_*"))
    install = ["npm", "install", "--ignore-scripts", "--no-audit", "--no-fund"]
    subprocess.run(install, cwd=folder, check=True)
    with socket.create_server(("127.0.0.1", 0)) as listener, (tmp_path / "log").open("w") as log:
        command = [sys.executable, "-m", "uvicorn", f"--fd={listener.fileno()}", "app:app"]
        server = subprocess.Popen(command, cwd=folder, pass_fds=[listener.fileno()], stderr=log)
        try:
            yield get
        finally:
            server.terminate()
            server.wait(120)


def page_of(customer):
    return (
        f"<!doctype html><main><h1>Hello, {customer}</h1><table><tbody>"
        "<tr><td>Tea: €2.50</td><td>Cake: €3.10</td></tr><tr><td>Soup: €4.00</td></tr>"
        "</tbody></table></main>"
    )


def test_a_runaway_request_fails_alone(get, tmp_path):
    assert get("/shop/%3Cb%3E") == (200, page_of("&lt;b&gt;"))
    customers = [f"user{number}" for number in range(20)]
    paths = ["/shop/runaway?columns=0", *(f"/shop/{customer}" for customer in customers)]
    with ThreadPoolExecutor(len(paths)) as clients:
        runaway, *others = clients.map(get, paths)
    assert runaway == (500, '{"detail":"The page took too much to render"}')
    assert others == [(200, page_of(customer)) for customer in customers]
    assert get("/shop/next") == (200, page_of("next"))
    log = (tmp_path / "log").read_text()
    assert log.count("TimeLimitError") == 1 and "at toRows (" in log and "Traceback" not in log


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("({ a: [1, { b: 2 }] })", {"a": [1, {"b": 2}]}),
        ("[[], [[1, 2]], ['ab'], [{ a: 1, b: 2 }]]", [[], [[1, 2]], ["ab"], [{"a": 1, "b": 2}]]),
        ("new Map([['a', new Set], ['b', new Float32Array([1.5])]])", {"a": [], "b": [1.5]}),
        ("new RangeError('m')", {"name": "RangeError", "message": "m"}),
    ],
)
def test_the_encoders_give_what_the_script_made(source, expected):
    handle = Context().eval(source)
    assert jsonable_encoder(handle) == expected
    assert json.loads(pydantic.TypeAdapter(Any).dump_json(handle)) == expected


@pytest.mark.parametrize(
    ("source", "by_pydantic"),
    [
        ("new Date(0)", b'["1970-01-01T00:00:00Z"]'),
        ("new (class { #c = 5; toJSON() { return this.#c } })", b"[5]"),
        ("Promise.resolve(1)", None),
        ("() => {}", None),
    ],
)
def test_what_an_encoder_cannot_take_is_an_error_and_not_an_empty_object(source, by_pydantic):
    values = [Context().eval(source)]
    with pytest.raises(ValueError, match="not iterable"):
        jsonable_encoder(values)
    if by_pydantic is None:
        with pytest.raises(ValueError, match="Unable to serialize"):
            pydantic.TypeAdapter(Any).dump_json(values)
    else:
        assert pydantic.TypeAdapter(Any).dump_json(values) == by_pydantic


def test_pydantic_validates_a_handle_as_its_kind():
    class Order(pydantic.BaseModel):
        counts: dict[str, list[int]]

    context = Context()
    order = Order.model_validate(context.eval("({ counts: { a: [1], b: new Int8Array(1) } })"))
    assert order.counts == {"a": [1], "b": [0]}
    for kind, source in [(dict, "[]"), (dict, "new Date"), (list, "({ a: 1 })")]:
        with pytest.raises(pydantic.ValidationError):
            pydantic.TypeAdapter(kind).validate_python(context.eval(source))


@pytest.mark.parametrize(
    "code", ["i1", "u1", "i2", "u2", "i4", "u4", "i8", "u8", "f2", "f4", ">f8"]
)
def test_numpys_rows_go_in_and_come_back(code):
    row = numpy.arange(6, dtype=code)[::2]
    back = numpy.array(Context().eval("x => x.toReversed()")(row))
    assert (back.tolist(), back.dtype) == ([4, 2, 0], row.dtype.newbyteorder("="))


def test_numpy_takes_arrays_for_arrays_and_objects_for_items():
    context = Context()
    assert numpy.array(context.eval("[[1, 2], [3, 4]]")).sum(axis=0).tolist() == [4, 6]
    assert numpy.array(list(context.eval("[{ a: 1, b: 2 }, new Map([[1, 2]])]"))).shape == (2,)


def test_numpys_values_are_exact_or_refused():
    stringify = Context().globals["JSON"]["stringify"]
    assert stringify([numpy.int8(1), numpy.float32(0.5), numpy.bool_(True)]) == "[1,0.5,true]"
    masked = numpy.ma.array([1, 2], mask=[False, True])
    for value in (numpy.zeros((2, 2)), numpy.datetime64("2020"), numpy.array(["a"]), masked):
        with pytest.raises(TypeError, match="default= hook"):
            stringify(value)
