"""The expected states are those that Node's %DebugPrint shows for the same calls."""

import pytest

import shapeling.inspect
from shapeling.inspect.feedback import feedback_slots
from shapeling.inspect.v8_model.inline_caches import InlineCacheState
from shapeling.inspect.v8_model.recorders import Recorder

UNINITIALIZED, MONOMORPHIC, POLYMORPHIC, MEGAMORPHIC = InlineCacheState
SHAPES = ["{x: 1}", "{a: 1, x: 1}", "{b: 1, x: 1}", "{c: 1, x: 1}", "{d: 1, x: 1}"]


def slots(context, name="f"):
    return feedback_slots(context.eval(name)._target)


def slot_after(function, calls):
    context = shapeling.inspect.Context()
    context.eval(f"var f = {function}; {calls}; 0")
    (slot,) = slots(context)
    return slot


@pytest.mark.parametrize(
    ("body", "kind"),
    [
        ("o.x", "LoadProperty"),
        ("o['x']", "LoadProperty"),
        ("var {x} = o", "LoadProperty"),
        ("o.x = 2", "SetNamed"),
        ("o[k]", "LoadKeyed"),
        ("o[k] = 2", "StoreKeyed"),
        ("k in o", "HasKeyed"),
        ("var {[k]: x} = o", "LoadKeyed"),
    ],
)
def test_each_new_map_moves_a_slot_on(body, kind):
    context = shapeling.inspect.Context()
    context.eval(f"function f(o, k) {{ if (o) {{ {body} }} }} f()")
    history = [slots(context)[0]]
    for shape in [*SHAPES, SHAPES[0]]:
        context.eval(f"f({shape}, 'x'); f({shape}, 'x')")
        history += slots(context)
    assert {(slot.kind, slot.name) for slot in history[1:5]} == {(kind, "x")}
    assert [(slot.state, len(slot.entries), slot.count) for slot in history] == [
        (UNINITIALIZED, 0, 0),
        (MONOMORPHIC, 1, 2),
        (POLYMORPHIC, 2, 4),
        (POLYMORPHIC, 3, 6),
        (POLYMORPHIC, 4, 8),
        (MEGAMORPHIC, 0, 10),
        (MEGAMORPHIC, 0, 12),
    ]


@pytest.mark.parametrize(
    ("receiver", "location", "offset"),
    [
        ("{a: 1, x: 1}", "in-object", 1),
        ("Object.assign({a: 1}, {b: 1, x: 1})", "properties", 1),
        ("Object.defineProperty({}, 'x', {get() {}})", "descriptor", None),
        ("Object.create(Object.create({x: 1}))", "prototype", 2),
        ("{}", "missing", None),
        ("Object.create(null)", "dictionary", None),
        ("new Proxy({}, {})", "runtime", None),
    ],
)
def test_a_load_knows_where_its_property_is(receiver, location, offset):
    (entry,) = slot_after("o => o.x", f"f({receiver})").entries
    assert (entry.location, entry.offset) == (location, offset)


def test_a_store_knows_whether_it_adds():
    slot = slot_after(
        "o => { o.x = 1 }", "f({x: 0}); f({}); f({a: 1}); f({__proto__: {set x(v) {}}})"
    )
    assert [(each.location, each.offset, each.transitions) for each in slot.entries] == [
        ("in-object", 0, False),
        ("in-object", 0, True),
        ("properties", 0, True),
        ("prototype", 1, False),
    ]


def test_a_definition_ignores_setters():
    slot = slot_after("p => ({__proto__: p, x: 1})", "f({set x(v) {}})")
    assert (slot.kind, slot.entries[0].transitions) == ("DefineNamedOwn", True)


@pytest.mark.parametrize(
    ("calls", "state"),
    [
        ("f([1, 2], 0); f([3, 4], 1); f([5], '0'); f([6], 0.5 * 0)", MONOMORPHIC),
        ("f({a: 1, b: 1}, 'a'); f({a: 1, b: 1}, 'b')", MEGAMORPHIC),
        ("f([1], 0); f([1], 'length')", MEGAMORPHIC),
        ("f([1], 'length'); f({length: 1}, 'length')", POLYMORPHIC),
        ("f([1], 0); f([1.5], 0); f([{}], 0)", MONOMORPHIC),
        ("f([1], 0); f([{}], 0); f([1], 0)", POLYMORPHIC),
        ("f([{}], 0); f([1.5], 0); f([1], 0); f([,1], 1); f([,1.5], 1)", MEGAMORPHIC),
        ("f([1], 0); f(new Uint8Array(1), 0)", POLYMORPHIC),
        ("f([1], -1)", MEGAMORPHIC),
        ("f({}, undefined)", MEGAMORPHIC),
        ("f({}, {})", MEGAMORPHIC),
    ],
)
def test_keyed_slots(calls, state):
    assert slot_after("(o, k) => o[k]", calls).state is state


def test_the_successor_of_a_deprecated_map_takes_its_place():
    slot = slot_after("o => o.x", "var a = {x: 1}; f(a); f({x: 1.5}); f(a)")
    assert slot.state is MONOMORPHIC


def test_primitives_count_by_their_maps():
    slot = slot_after(
        "o => o.length", "f('a'); f('b'.repeat(300) + 'c'); f(1); try { f() } catch {}"
    )
    assert [entry.primitive for entry in slot.entries] == [
        "internalized string",
        "cons string",
        "number",
    ]


@pytest.mark.parametrize(
    ("calls", "state", "target"),
    [
        ("function g() {} f(g); f(g)", MONOMORPHIC, "g"),
        ("f(Object); f(Object)", MONOMORPHIC, "Object"),
        ("var make = () => function inner() {}; f(make()); f(make())", POLYMORPHIC, "inner"),
        ("f(function a() {}); f(function b() {})", MEGAMORPHIC, None),
        ("try { f(1) } catch {}", UNINITIALIZED, None),
    ],
)
@pytest.mark.parametrize("function", ["g => g()", "g => new g"])
def test_call_slots(function, calls, state, target):
    slot = slot_after(function, calls)
    assert (slot.kind, slot.state, slot.target) == ("Call", state, target)


@pytest.mark.parametrize(
    ("member", "kind"),
    [
        ("o.#x", "LoadKeyed"),
        ("o.#m", "LoadKeyed"),
        ("o.#x = 1", "StoreKeyed"),
        ("#x in o", "HasKeyed"),
    ],
)
def test_a_private_name_is_a_key(member, kind):
    context = shapeling.inspect.Context()
    context.eval(f"""
        class A {{ #x; #m() {{}} static f(o) {{ {member} }} }} class B extends A {{}}
        var f = A.f; f(new A); f(new A); f(new B)""")
    (slot,) = slots(context)
    assert (slot.kind, slot.state, slot.count) == (kind, POLYMORPHIC, 3)


def test_super_goes_by_the_parent_and_not_the_receiver():
    context = shapeling.inspect.Context()
    context.eval("""
        const mix = Base => class extends Base { f() { return super.x } };
        var One = mix(class { get x() {} }), f = One.prototype.f;
        for (let i = 0; i < 20; i++) f.call({ ["key" + i]: i })""")
    assert slots(context)[0].state is MONOMORPHIC
    context.eval("new (mix(class { y() {} }))().f()")
    assert slots(context)[0].state is POLYMORPHIC


@pytest.mark.parametrize("body", ["for (const each of o);", "const [a] = o", "[0, ...o]"])
def test_iteration_has_a_slot_for_the_iterable_and_one_for_the_results(body):
    context = shapeling.inspect.Context()
    context.eval(f"function f(o) {{ {body} }} f([1]); f([2])")
    assert [slot.state for slot in slots(context)] == [MONOMORPHIC, MONOMORPHIC]
    context.eval("f(new Set([1]))")
    assert [slot.state for slot in slots(context)] == [MONOMORPHIC, POLYMORPHIC]
    context.eval("f({ [Symbol.iterator]: () => ({ next: () => ({ done: true }) }) })")
    assert [slot.state for slot in slots(context)] == [POLYMORPHIC, POLYMORPHIC]


@pytest.mark.parametrize(
    ("calls", "state"),
    [
        ("f(null)", UNINITIALIZED),
        ("f({a: 1}); f({b: 1, c: 1})", MONOMORPHIC),
        ("f({a: 1}); f([1]); f({a: 1})", MEGAMORPHIC),
        ("f(Object.create({a: 1}))", MEGAMORPHIC),
        ("var o = {a: 1, b: 1}; delete o.a; f(o)", MEGAMORPHIC),
    ],
)
def test_for_in_notes_whether_the_enum_cache_has_sufficed(calls, state):
    slot = slot_after("o => { for (const key in o); }", calls)
    assert (slot.kind, slot.state) == ("ForIn", state)


@pytest.mark.parametrize(
    ("make", "first", "later"),
    [
        ("[]", "PACKED_SMI_ELEMENTS", "PACKED_ELEMENTS"),
        ("[1.5]", "PACKED_DOUBLE_ELEMENTS", "PACKED_ELEMENTS"),
        ("new Array(2)", "HOLEY_SMI_ELEMENTS", "HOLEY_ELEMENTS"),
        ("Array(2)", "HOLEY_SMI_ELEMENTS", "HOLEY_SMI_ELEMENTS"),
    ],
)
def test_an_allocation_site_remembers_how_its_arrays_widened(make, first, later):
    context = shapeling.inspect.Context()
    context.eval(f"var f = () => {make}, a = f(); f().push('text'); var b = f(), c = {make}")
    kinds = [shapeling.inspect.describe(context.eval(name)).elements.kind.name for name in "abc"]
    assert kinds == [first, later, first]


def test_a_hot_function_goes_on_recording():
    slot = slot_after("o => { for (let i = 0; i < 3000; i++) o.x }", "f({x: 1}); f({y: 1})")
    assert (slot.count, slot.state) == (6000, POLYMORPHIC)


def test_recording_runs_no_script_code():
    context = shapeling.inspect.Context()
    source = """
        var log = [], key = {toString() { log.push("key"); return "x" }};
        var proxy = new Proxy({}, new Proxy({}, {get(_, trap) { log.push(trap) }}));
        Object.create(proxy).x; proxy[key]; ({get x() { log.push("get x") }}).x; log.join()"""
    assert context.eval(source) == shapeling.eval(source) == "get,key,get,get x"


def test_an_ordinary_context_records_nothing():
    text = "var f = o => o.x; for (let i = 0; i < 1000; i++) f({x: 1}); f"
    function = shapeling.Context().eval(text)._target
    sites = function.shared.feedback.slots.values()
    assert sites
    assert not any(isinstance(site, Recorder) for site in sites)
