import pytest

import shapeling
from shapeling import inspect


def debug_print(source):
    printed = []
    inspect.Context(console=lambda level, text: printed.append(text)).eval(source)
    return "\n".join(printed)


def test_debug_print_gives_each_location():
    text = debug_print("""const o = { a: 1 }; o.b = 'two';
        Object.defineProperty(o, 'c', { get() {} }); %DebugPrint(o)""")
    assert "#a: 1 (const data field 0, smi, attrs: [WEC]), location: in-object" in text
    assert "data field 1, heap object, attrs: [WEC]), location: properties[0]" in text
    assert "#c: <AccessorPair> (const accessor descriptor" in text
    assert "[FastProperties]" in text and " - instance descriptors: 3" in text


def test_debug_print_of_a_dictionary():
    text = debug_print("const o = { a: 1, b: 2, 9999: 0 }; delete o.a; %DebugPrint(o)")
    assert "#b: 2 (data, dict_index: 2, attrs: [WEC])" in text
    assert "[DictionaryProperties]" in text and "max_number_key: 9999" in text


def test_debug_print_of_a_function_lists_its_feedback():
    text = debug_print("const f = o => o.x; f({ x: 1 }); f({ y: 1, x: 1 }); %DebugPrint(f)")
    assert "slot #0 LoadProperty" in text and "POLYMORPHIC" in text


def test_looking_runs_no_script_code():
    trap = "() => { throw 1 }"
    source = f"%DebugPrint({{ p: new Proxy({{}}, new Proxy({{}}, {{ get: {trap} }})) }})"
    assert "#p: <" in debug_print(source)


@pytest.mark.parametrize(
    ("value", "holds"),
    [
        ("[1]", {"Smi"}),
        ("[1.5, , 2]", {"Double", "Holey"}),
        ("['a']", {"Object"}),
        ("{ 9999: 1 }", {"Dictionary"}),
    ],
)
def test_elements_queries(value, holds):
    context = inspect.Context()
    kinds = ("Smi", "Double", "Object", "Holey", "Dictionary")
    assert {kind for kind in kinds if context.eval(f"%Has{kind}Elements({value})")} == holds


def test_natives_need_an_inspecting_context():
    with pytest.raises(shapeling.JSSyntaxError):
        shapeling.eval("%HasFastProperties({})")
    assert inspect.Context().eval("const IsSmi = x => x; 7 %IsSmi(4)") == 3


@pytest.mark.parametrize(
    ("source", "message"),
    [("%HasFastProperties(1)", "needs an object, not 1"), ("%Missing()", "Missing")],
)
def test_a_wrong_call_is_named(source, message):
    with pytest.raises(shapeling.JSError, match=message):
        inspect.Context().eval(source)


def test_python_gets_the_same_answers():
    context = inspect.Context(console=lambda level, text: printed.append(text))
    printed = []
    a, b, c = context.eval("[%DebugPrint({ x: 1 }), { x: 2 }, { y: 1 }]")
    assert printed == [str(inspect.describe(a))]
    assert inspect.have_same_map(a, b) and not inspect.have_same_map(a, c)


def test_describe_refuses_what_it_cannot_see_into():
    with pytest.raises(TypeError, match="expected a JavaScript object, not dict"):
        inspect.describe({})
    with pytest.raises(ValueError, match=r"not from a shapeling\.inspect\.Context"):
        inspect.describe(shapeling.Context().eval("({})"))
