import pytest

import shapeling


def test_call_converts_and_construct_wraps():
    source = "[typeof String(1), typeof new String(1), String(Symbol('s'))]"
    assert shapeling.eval(source) == ["string", "object", "Symbol(s)"]
    with pytest.raises(shapeling.JSError, match="Cannot convert a Symbol value to a string"):
        shapeling.eval("new String(Symbol())")


def test_length_is_an_accessor_on_the_map_and_takes_no_slot(look):
    length, extra = look("var s = new String('abc'); s.extra = 1; s").properties
    assert (length.name, length.kind, length.location) == ("length", "accessor", "descriptor")
    assert (extra.location, extra.index) == ("properties", 0)


def test_a_script_sees_length_as_data():
    descriptor = shapeling.eval("Object.getOwnPropertyDescriptor(new String('abc'), 'length')")
    assert descriptor == {"value": 3, "writable": False, "enumerable": False, "configurable": False}


def test_a_subclass_has_a_map_of_its_own(context):
    context.eval("class Text extends String {}")
    assert context.eval("%HaveSameMap(new String('a'), new String('bc'))")
    assert context.eval("%HaveSameMap(new Text('a'), new Text('bc'))")
    assert not context.eval("%HaveSameMap(new Text('a'), new String('a'))")
    assert context.eval("new Text('abc').length") == 3
