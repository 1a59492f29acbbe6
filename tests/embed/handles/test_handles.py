import pickle
from collections.abc import MutableMapping, MutableSequence

import pytest

from shapeling import Context, JSArray, JSError


@pytest.fixture
def context():
    return Context()


def test_an_object_is_a_live_mapping(context):
    handle = context.eval("var o = { a: 1, update: 2, nothing: undefined }; o")
    assert isinstance(handle, MutableMapping)
    handle["b"] = [3]
    del handle["a"]
    context.eval("o.c = o.b[0] + 1")
    assert handle == {"update": 2, "nothing": None, "b": [3], "c": 4}
    assert (len(handle), handle["update"], handle.get("a", "gone")) == (4, 2, "gone")
    assert "toString" in handle
    assert "a" not in handle
    assert None not in handle
    assert handle.get(None) is None
    with pytest.raises(KeyError):
        handle["a"]
    with pytest.raises(KeyError):
        del handle["a"]


def test_a_refused_change_is_an_error(context):
    frozen = context.eval("Object.freeze({ a: 1 })")
    with pytest.raises(JSError, match="read only property 'a'"):
        frozen["a"] = 2
    with pytest.raises(JSError, match="Cannot delete property 'a'"):
        del frozen["a"]


@pytest.mark.parametrize(
    "statement",
    [
        "seen = a[-1], a[1:4:2], a[::-1], len(a), a.index(2), 4 in a",
        "a[-2] = 9",
        "a[1:3] = [7, 8, 9]",
        "a[3:1] = [7]",
        "a[::2] = 'xyz'",
        "del a[1]",
        "del a[::2]",
        "a.append(5); a.insert(-1, 6); a.insert(99, 7); a.insert(-99, 8)",
        "seen = a.pop(), a.pop(0); a.reverse(); a += [1]",
        "a.clear()",
    ],
)
def test_an_array_behaves_as_a_list(context, statement):
    handle = context.eval("var a = [0, 1, 2, 3, 4]; a")
    assert isinstance(handle, MutableSequence)
    real, model = {"a": handle}, {"a": [0, 1, 2, 3, 4]}
    exec(statement, real)
    exec(statement, model)
    assert real.get("seen") == model.get("seen")
    assert context.eval("a").to_python() == model["a"]


def test_an_array_checks_its_indices_and_has_properties(context):
    match = context.eval("/b/.exec('ab')")
    assert (match[0], match["index"], match["join"]("")) == ("b", 1, "b")
    with pytest.raises(IndexError):
        match[1]
    with pytest.raises(ValueError, match="2 items in a slice of 1"):
        match[::2] = [1, 2]


def test_a_proxy_of_an_array_is_an_array(context):
    handle = context.eval("new Proxy([1, 2], {})")
    assert type(handle) is JSArray
    assert list(handle) == [1, 2]


def test_a_function_remembers_where_it_was_read(context):
    counter = context.eval("({ n: 1, next() { return ++this.n } })")
    method = counter["next"]
    assert (method(), method(), counter["n"]) == (2, 3, 3)
    assert context.eval("(f, o) => f === o.next")(method, counter) is True


def test_a_class_is_constructed_with_new(context):
    point = context.eval("(class Point { constructor(x) { this.x = x } })")
    assert point
    assert point["name"] == "Point"
    assert point.new(2) == {"x": 2}
    with pytest.raises(JSError, match="without 'new'"):
        point(2)


def test_handles_are_equal_when_their_objects_are_the_same(context):
    context.eval("var a = {}, b = {}, list = []")
    assert len({context.eval(name) for name in ("a", "a", "b", "list", "list")}) == 3
    assert context.eval("a") != context.eval("b")
    assert context.eval("list") != context.eval("[]")


def test_a_handle_stays_in_its_context(context):
    handle = context.eval("({})")
    with pytest.raises(ValueError, match="belongs to another context"):
        Context().globals["x"] = handle
    with pytest.raises(TypeError, match="to_python"):
        pickle.dumps(handle)


def test_repr_runs_no_script_code(context):
    values = context.eval(
        "var p = Proxy.revocable({}, {}); p.revoke();"
        "[new Map(), [1, 2], function named() {}, Promise.resolve(), p.proxy]"
    )
    assert [repr(value) for value in values] == [
        "<JSMap Map>",
        "<JSArray [1, 2]>",
        "<JSFunction named>",
        "<JSPromise fulfilled: undefined>",
        "<JSObject Proxy>",
    ]


def test_a_promise_gives_its_result_once_it_can(context):
    later = context.eval("Promise.withResolvers()")
    promise = later["promise"]["then"](lambda value: value + 1)
    with pytest.raises(RuntimeError, match="nothing is left that could settle it"):
        promise.result()
    later["resolve"](1)
    assert promise.result() == 2


def test_a_rejection_is_raised_when_it_is_asked_for(context):
    promise = context.eval("(async () => { await 0; throw new TypeError('late') })()")
    with pytest.raises(JSError, match="TypeError: late"):
        promise.result()


def test_a_callback_cannot_wait_for_a_promise(context):
    context.globals["wait"] = lambda promise: promise.result()
    assert context.eval("wait(Promise.resolve(1))") == 1
    with pytest.raises(JSError, match="cannot wait for a promise in a callback"):
        context.eval("wait(Promise.resolve().then())")


def test_repr_shows_a_few_properties(context):
    source = "new (class Point { x = 1; s = 'é'; a = [1]; get g() { throw 1 } })"
    assert repr(context.eval(source)) == "<JSObject Point {x: 1, s: 'é', a: Array(1)}>"
    assert repr(context.eval("({ get g() { throw 1 } })")) == "<JSObject {g: ...}>"
    assert repr(context.eval("Array(9).fill(0)")) == "<JSArray [0, 0, 0, 0, 0, 0, ... 3 more]>"
    assert repr(context.eval("new TypeError('t')")) == "<JSObject TypeError: t>"


def test_a_generator_is_a_lazy_iterator(context):
    numbers = context.eval("(function* () { for (let n = 0; ; ) yield n++ })()")
    assert [next(numbers), next(numbers)] == [0, 1]
    assert list(numbers["take"](2)) == [2, 3]
    assert list(numbers) == []


def test_iterate_follows_the_iteration_protocol(context):
    assert dict(context.eval("new Map([[1, 'a']])").iterate()) == {1: "a"}
    assert list(context.eval("({ *[Symbol.iterator]() { yield null } })").iterate()) == [None]
    with pytest.raises(JSError, match="not iterable"):
        context.eval("({})").iterate()


def test_a_function_can_be_given_another_this(context):
    assert context.eval("(function (n) { return this.x + n })").call({"x": 1}, 2) == 3


def test_properties_read_as_attributes_where_python_has_none():
    value = Context().eval("({ n: 2, twice() { return 2 * this.n }, get: 1, _x: 1 })")
    assert (value.n, value.twice(), value.get("get"), value["_x"]) == (2, 4, 1, 1)
    assert not hasattr(value, "_x")
    with pytest.raises(AttributeError, match="no attribute or property 'absent'"):
        value.absent  # noqa: B018
