"""A handle passes for the Python kind that it is, and for no other."""

import json
from collections.abc import Iterable, Mapping, Sequence, Set

import pytest

import shapeling
from shapeling import Context, Handle, JSError


@pytest.fixture
def context():
    return Context()


KINDS = {
    "({})": {Iterable, Mapping},
    "new Error('m')": {Iterable, Mapping},
    "Object.assign(() => {}, { version: 1 })": {Iterable, Mapping},
    "[]": {Iterable, Sequence, list},
    "(function () { return arguments })()": {Iterable, Sequence, list},
    "new Proxy([], {})": {Iterable, Sequence, list},
    "new Int8Array": {Iterable, Sequence, list},
    "new Set": {Iterable, Set, set},
    "new Map": {Iterable},
    "[].values()": {Iterable},
}
OPAQUE = [
    *("new Date", "/a/", "new WeakSet", "new ArrayBuffer(1)", "Object(0)", "Object('a')"),
    *("() => {}", "Object", "Promise.resolve()", "new URL('a:b')", "new Proxy(new Set, {})"),
    *("new (class { #a })", "new (class { toJSON() {} })", "(async function* () {})()"),
]


@pytest.mark.parametrize("source", [*KINDS, *OPAQUE])
def test_what_it_passes_for(context, source):
    handle, expected = context.eval(source), KINDS.get(source, set())
    kinds = (Iterable, Mapping, Sequence, Set, list, set)
    assert {kind for kind in kinds if isinstance(handle, kind)} == expected
    assert hasattr(handle, "keys") == (Mapping in expected)
    assert isinstance(handle, Handle) and handle in {handle}
    handle["note"] = 1
    assert handle["note"] == handle.note == 1


@pytest.mark.parametrize("source", OPAQUE)
def test_what_is_no_container_is_true_and_not_an_empty_one(context, source):
    handle = context.eval(source)
    assert handle and handle not in ({}, [], set())
    with pytest.raises(TypeError, match="not iterable"):
        dict(handle)


def test_only_a_plain_object_is_false_when_it_lists_nothing(context):
    sources = ["({})", "Object.create(null)", "new (class Client {})", "({ a: 0 })"]
    assert [bool(context.eval(source)) for source in sources] == [False, False, True, True]


def test_an_error_lists_what_went_wrong(context):
    error = context.eval("Object.assign(new TypeError('m', { cause: 1 }), { code: 2 })")
    assert dict(error) == {"name": "TypeError", "message": "m", "cause": 1, "code": 2}
    error.clear()
    assert dict(error) == {"name": "TypeError", "message": ""}


def test_a_map_gives_its_entries_and_keeps_its_properties(context):
    entries = context.eval("new Map([['size', 7], [2, [3]], [false, undefined]])")
    assert entries == {"size": 7, 2: [3], False: None} == dict(entries) == dict(entries.items())
    assert (len(entries), entries["size"], entries.get("size"), entries.get(0, "no")) == (
        3,
        3,
        7,
        "no",
    )
    assert 2.0 in entries and "has" not in entries
    entries.set(0, "zero")
    with pytest.raises(JSError, match="false and 0 would be one key"):
        dict(entries)
    assert len(list(entries.iterate())) == 4


def test_a_set_is_a_set(context):
    members = context.eval("new Set([1, 'a'])")
    members.add(None)
    assert members == {1, "a", None} and members != {1}
    assert (members & {1, 2}, len(members), "a" in members, 2 in members) == ({1}, 3, True, False)


def test_a_typed_array_is_a_sequence_of_its_numbers(context):
    numbers = context.eval("var a = new Float32Array([1, 2.5, 3]); a")
    numbers[-1] = 4
    numbers[:2] = [0, 0.5]
    assert (numbers, numbers[1:], numbers.index(4), numbers.byteLength) == (
        [0, 0.5, 4],
        [0.5, 4],
        2,
        12,
    )
    assert context.eval("a.join()") == "0,0.5,4"
    assert list(context.eval("new BigInt64Array([-1n])")) == [-1]
    with pytest.raises(ValueError, match="1 items in a slice of 3"):
        numbers[:] = [1]


@pytest.mark.parametrize("source", ["a", "a.buffer", "new DataView(a.buffer)"])
def test_bytes_are_bytes(context, source):
    assert bytes(context.eval(f"var a = new Uint8Array([1, 2]); {source}")) == b"\1\2"


def test_json_takes_a_handle_through_its_default(context):
    handle = context.eval("({ a: [1, { b: [] }], c: new Map([['d', new Int8Array(1)]]) })")
    text = json.dumps([handle], default=shapeling.Handle.to_python)
    assert text == '[{"a": [1, {"b": []}], "c": {"d": [0]}}]'
    with pytest.raises(TypeError, match="JSArray is not JSON serializable"):
        json.dumps(handle["a"])


def test_a_modules_namespace_is_a_mapping():
    namespace = Context(loader=lambda _: "export const a = [1]").import_module("m")
    assert namespace == {"a": [1]} and type(namespace.to_python()) is dict
