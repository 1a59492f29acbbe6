import pytest

import shapeling
from shapeling.inspect import Representation


def locations(info):
    return [(each.location, each.index) for each in info.properties]


def test_each_addition_is_a_transition_with_a_back_pointer(look):
    maps = [look(source).map for source in ("var o = {}; o", "o.x = 1; o", "o.y = 2; o")]
    assert [each.back_pointer for each in maps] == [None, maps[0].id, maps[1].id]
    assert [each.name for each in maps[2].descriptors] == ["x", "y"]
    assert maps[1].id in look("({})").map.transitions


def test_a_branch_leaves_the_descriptors_of_the_other_alone(look):
    first = look("var a = {}; a.p = a.q = 0; var b = {}; b.q = b.q = 0; b.r = 0; a")
    assert [each.name for each in first.map.descriptors] == ["q", "p"]
    assert [each.name for each in look("b").map.descriptors] == ["q", "r"]


@pytest.mark.parametrize(
    ("other", "is_shared"),
    [
        ("o = {}; o.x = 3; o.y = 4", True),
        ("o = {}; o.y = 1; o.x = 2", False),
        ("o = {}; o.x = 1", False),
        ("o = { x: 1, y: 2 }", False),
        ("o = Object.create({}); o.x = 1; o.y = 2", False),
        ("o = {}; o.x = 1; Object.defineProperty(o, 'y', { value: 2 })", False),
        ("o = {}; o.x = 1; o.y = 2; o[0] = 0", True),
    ],
)
def test_what_shares_a_map(context, other, is_shared):
    source = f"var a = {{}}, o; a.x = 1; a.y = 2; {other}; %HaveSameMap(a, o)"
    assert context.eval(source) is is_shared


def test_an_objects_python_class_is_its_map():
    context = shapeling.Context()
    objects = context.eval("function P(x) { this.x = x } Array.from('x'.repeat(20), x => new P(x))")
    a, b = objects[-2]._target, objects[-1]._target
    assert type(a) is type(b)
    assert type(a).map is a.map
    assert a.f0 == "x"


def test_a_descriptor_holds_details_and_an_accessor(look):
    field, accessor = look("""var o = {};
        Object.defineProperty(o, 'a', { value: 1, enumerable: true });
        Object.defineProperty(o, 'b', { get() {}, configurable: true })""").properties
    assert (field.kind, field.location) == ("data", "in-object")
    assert (field.writable, field.enumerable, field.configurable) == (False, True, False)
    assert (accessor.kind, accessor.location, accessor.index) == ("accessor", "descriptor", None)


@pytest.mark.parametrize(
    ("source", "slots"),
    [
        ("({})", 4),
        ("Object.create(Math)", 4),
        ("({ a: 1, b: 2 })", 2),
        ("new (function () {})", 10),
        ("new (function () { this.a = this.b = this.c = 0 })", 11),
        ("new (class extends (class { a; b }) { c })", 11),
        ("[]", 0),
        ("new String", 0),
    ],
)
def test_in_object_slots_depend_on_the_origin(look, source, slots):
    assert look(source).map.in_object_properties == slots


def test_fields_overflow_in_steps_of_three(context, look):
    context.eval("var o = { a: 0 }")
    unused = [look(f"o.{key} = 0; o").map.unused_property_fields for key in "bcde"]
    assert unused == [2, 1, 0, 2]
    assert locations(look("o")) == [("in-object", 0), *(("properties", n) for n in range(4))]


def test_the_seventh_construction_trims_the_slack(context, look):
    context.eval("function P() { this.x = 1 } var first = new P; first.extra = 1")
    sizes = [look("new P").map.in_object_properties for _ in range(7)]
    assert sizes == [9, 9, 9, 9, 9, 2, 2]
    late = look("var o = new P; o.a = o.b = 0; o")
    assert locations(late) == [("in-object", 0), ("in-object", 1), ("properties", 0)]


def test_a_map_records_1536_transitions(context):
    context.eval("""function P() {}
        function make(i) { return Object.defineProperty(new P, 'k' + i, { value: 0 }) }
        for (let i = 0; i < 1536; i++) make(i)""")
    assert context.eval("%HaveSameMap(make(1535), make(1535))")
    assert not context.eval("%HaveSameMap(make(1536), make(1536))")
    assert context.eval("%HasFastProperties(make(1536))")


def test_a_field_widens_in_place_to_tagged(look):
    before = look("var o = { x: 1 }; o")
    after = look("o.x = 'text'; o")
    assert after.map.id == before.map.id
    assert before.properties[0].representation is Representation.SMI
    assert after.properties[0].representation is Representation.TAGGED
    assert (before.properties[0].is_const, after.properties[0].is_const) == (True, False)


def test_smi_to_double_deprecates_and_the_next_access_migrates(context, look):
    context.eval("function P(x) { this.x = x } var old = new P(1), recent = new P(1.5)")
    assert look("old").map.is_deprecated
    assert look("(o => o.x)(old); old").map.id == look("recent").map.id
