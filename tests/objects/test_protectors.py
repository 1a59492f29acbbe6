from dataclasses import asdict

import pytest

import shapeling
from shapeling import inspect

WRAPPER = "string_wrapper_to_primitive"


def invalid(context):
    return [name for name, holds in asdict(inspect.protectors(context)).items() if not holds]


@pytest.mark.parametrize("kind", [shapeling.Context, inspect.Context])
@pytest.mark.parametrize(
    ("source", "protector"),
    [
        ("[1, 2].map(String).concat([...'ab']); Array.prototype.extra = 1", None),
        ("Array.prototype[3] = 1", "no_elements"),
        ("Object.prototype[3] = 1", "no_elements"),
        ("String.prototype[3] = 1", "no_elements"),
        ("[].constructor = Object", "array_species"),
        ("Array.prototype[Symbol.iterator] = null", "array_iterator"),
        ("String.prototype[Symbol.iterator] = null", "string_iterator"),
        ("({})[Symbol.isConcatSpreadable] = true", "concat_spreadable"),
        ("new (class extends String {})", WRAPPER),
        ("Reflect.construct(String, [], Object)", WRAPPER),
        ("new String().valueOf = null", WRAPPER),
        ("String.prototype.valueOf = null", WRAPPER),
        ("Object.prototype[Symbol.toPrimitive] = null", WRAPPER),
        ("Object.setPrototypeOf(new String, null)", WRAPPER),
        ("new String().toString = null", None),
    ],
)
def test_what_ends_a_protector(kind, source, protector):
    context = kind()
    context.eval(source)
    assert invalid(context) == ([protector] if protector else [])


def test_undoing_the_change_does_not_restore_it(context):
    context.eval("Array.prototype[0] = 1; delete Array.prototype[0]")
    assert not context.eval("%NoElementsProtector()")
    assert invalid(inspect.Context()) == []


@pytest.mark.parametrize(
    ("body", "change", "result"),
    [
        ("[0, , 2][1]", "Object.prototype[1] = 'hole'", "hole"),
        ("new String('a') + ''", "String.prototype.valueOf = () => 'other'", "other"),
        ("[...[1]][0]", "Array.prototype[Symbol.iterator] = function* () { yield 7 }", 7),
    ],
)
def test_hot_code_drops_its_shortcut(body, change, result):
    source = f"const f = () => {body}; for (let i = 0; i < 500; i++) f(); {change}; f()"
    assert shapeling.eval(source) == result
