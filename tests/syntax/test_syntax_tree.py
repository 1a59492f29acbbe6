import math

import pytest

from shapeling.syntax import nodes
from shapeling.syntax.parse import parse_dynamic_function, parse_module, parse_script
from shapeling.syntax.source import Source


def statements(text):
    return parse_script(Source(text, "a.js")).body


def expression(text):
    (statement,) = statements(text)
    return statement.expression


def grouped(node):
    if isinstance(node, nodes.Identifier):
        return node.name
    return f"({grouped(node.left)} {node.operator} {grouped(node.right)})"


@pytest.mark.parametrize(
    "expected",
    [
        "((a - b) - c)",
        "((a ** (b ** c)) * d)",
        "((a + (b * c)) + d)",
        "(a || (b && (c | (d ^ (e & (f == (g in (h << i))))))))",
        "((a ?? (b | c)) ?? d)",
    ],
)
def test_precedence(expected):
    assert grouped(expression(expected.replace("(", "").replace(")", ""))) == expected


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("1_000", 1000),
        ("1.0", 1),
        (".5e-1", 0.05),
        ("0xFe", 254),
        ("017", 15),
        ("019.5", 19.5),
        ("9007199254740993", 9007199254740992.0),
        pytest.param("0x" + "f" * 300, math.inf, id="overflow"),
        pytest.param("1" + "0" * 5000 + "n", 10**5000, id="long bigint"),
        (r"'\x41\u0042\u{1F600}\101\0\8\q'", "AB\ud83d\ude00A\08q"),
        ("'a\\\r\nb\u2028'", "ab\u2028"),
        ("null", None),
    ],
)
def test_literal_values(text, value):
    actual = expression(text).value
    assert (actual, type(actual)) == (value, type(value))


@pytest.mark.parametrize(
    ("text", "kinds"),
    [
        ("a\n++\nb", "ExpressionStatement ExpressionStatement"),
        ("a\n/b/g", "ExpressionStatement"),
        ("() => {}\n/b/g", "ExpressionStatement ExpressionStatement"),
        ("{} /'/", "Block ExpressionStatement"),
        ("#!a\nb <!-- c\n/* */ --> d\ne-->f", "ExpressionStatement ExpressionStatement"),
        ("let\na", "VariableDeclaration"),
        ("if (a) let\nb", "If ExpressionStatement"),
        ("async\nfunction f() {}", "ExpressionStatement FunctionDeclaration"),
        ("do ; while (a) b", "DoWhile ExpressionStatement"),
        ("for (using of of);for (using of = a;;);for (async of => 1;;);", "ForEach For For"),
        ("for (var a = 1 in b); for (f() in b);", "ForEach ForEach"),
        ("a: b: for (;;) continue a", "Labelled"),
        ("a?.5:010.b", "ExpressionStatement"),
    ],
)
def test_statement_boundaries(text, kinds):
    assert [type(statement).__name__ for statement in statements(text)] == kinds.split()


def test_names_hold_code_units():
    assert expression("\\u{1D4B6}\\u0062\ud835\udcb6").name == "\ud835\udcb6b\ud835\udcb6"


def test_literal_keys_are_strings():
    literal = expression("({1.0: a, 1e21: a, 0x10n: a, if: a, '__proto__': a, __proto__})")
    assert [(item.kind, item.key.value) for item in literal.properties] == [
        ("init", "1"),
        ("init", "1e+21"),
        ("init", "16"),
        ("init", "if"),
        ("proto", "__proto__"),
        ("init", "__proto__"),
    ]


def test_tagged_template():
    template = expression("f`a\r\n\\n${b}\\u`").template
    assert template.raw == ["a\n\\n", "\\u"]
    assert template.cooked == ["a\n\n", None]


def test_parentheses_end_an_optional_chain():
    member = expression("(a?.b.c).d")
    assert isinstance(member.object, nodes.OptionalChain)
    chain = member.object.expression
    assert (chain.optional, chain.object.optional) == (False, True)


def test_assignment_pattern():
    pattern = expression("[, {a = 1, b: c.d}, ...e] = f").target
    hole, element = pattern.elements
    (_, first), (_, second) = element.target.properties
    assert (hole, pattern.rest.name) == (None, "e")
    assert (first.target.name, first.initializer.value, second.target.name) == ("a", 1, "d")


def test_long_flat_chains_take_no_stack():
    assert expression("+".join(["a"] * 5000)).right.name == "a"
    assert expression("a" + ".b()" * 5000).callee.name == "b"
    assert len(expression("[" + "1," * 20000 + "]").elements) == 20000
    text = "if (a) b; else " * 2000 + "c"
    assert statements(text)[0].alternate.end == len(text)


def test_module_entries():
    program = parse_module(
        Source(
            """import a, * as b from "x"; import {c as d} from "y" with {z: "1", type: "json"};
            export {b, d as "e f", g}; export * from "x"; export * as h from "w";
            let g; export default await a""",
            "a.js",
        )
    )
    module = program.module
    x, y, w = module.requests
    assert y == nodes.ModuleRequest("y", (("type", "json"), ("z", "1")))
    assert [(entry.import_name, entry.variable.name) for entry in module.imports] == [
        ("default", "a"),
        (None, "b"),
        ("c", "d"),
    ]
    assert {name: variable.name for name, variable in module.local_exports.items()} == {
        "g": "g",
        "default": "*default*",
    }
    assert module.indirect_exports == {"b": (x, None), "e f": (y, "c"), "h": (w, None)}
    assert module.star_exports == [x]
    assert module.has_top_level_await
    assert [statement.kind for statement in program.body] == ["let", "const"]


def test_dynamic_function_is_named_but_not_bound():
    text = "async function* anonymous(a //\n) {\nanonymous //\n}"
    program = parse_dynamic_function(Source(text, "test.js"), text.index("{"))
    function = program.body[0].expression
    assert (function.name, function.is_async, function.is_generator) == ("anonymous", True, True)
    assert function.body[0].expression.variable is None
