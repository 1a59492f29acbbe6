"""In these programs `»` marks the node under test."""

import pytest

import shapeling
from shapeling.syntax.nodes import Call, Function, FunctionDeclaration, Identifier, Node
from shapeling.syntax.parse import parse_eval, parse_module, parse_script
from shapeling.syntax.scopes import Mode, ScopeKind
from shapeling.syntax.source import ParseError, Source


def walk(value):
    if isinstance(value, Node):
        yield value
        value = [getattr(value, name) for name in value.FIELDS]
    if isinstance(value, list | tuple):
        for item in value:
            yield from walk(item)


def find(marked, kind=Identifier, parse=parse_script):
    program = parse(Source(marked.replace("»", ""), "a.js"))
    offset = marked.index("»")
    return next(node for node in walk(program) if type(node) is kind and node.start == offset)


def eval_at(marked):
    caller = find(marked, Call).eval_scope
    return lambda source: parse_eval(source, caller)


@pytest.mark.parametrize(
    ("marked", "kind", "mode", "has_slot"),
    [
        ("function f(a) { »a }", "FUNCTION", "PARAMETER", False),
        ("function f(a) { () => »a }", "FUNCTION", "PARAMETER", True),
        ("function f(a) { »a; arguments }", "FUNCTION", "PARAMETER", True),
        ("function f(a) { 'use strict'; »a; arguments }", "FUNCTION", "PARAMETER", False),
        ("function f(a) { »a; { eval('') } }", "FUNCTION", "PARAMETER", True),
        ("function f(a) { »a; eval?.('') }", "FUNCTION", "PARAMETER", False),
        ("function f({a}) { var b; »b }", "FUNCTION", "VAR", False),
        ("function f({['a']: a}) { var b; »b }", "FUNCTION_BODY", "VAR", False),
        ("function f(a, b = () => »a) { var a }", "FUNCTION", "PARAMETER", True),
        ("(a, b = () => »a) => 0", "FUNCTION", "PARAMETER", True),
        ("{ let a; »a; (a) => a }", "BLOCK", "LET", False),
        ("{ (() => »a); const a = 1 }", "BLOCK", "CONST", True),
        ("{ let async; »async(a => 1) }", "BLOCK", "LET", False),
        ("function f() { var arguments; »arguments }", "FUNCTION", "ARGUMENTS", False),
        ("function f() { function arguments() {} »arguments }", "FUNCTION", "VAR", False),
        ("function f() { () => »this }", "FUNCTION", "HIDDEN", True),
        ("(function f() { »f })", "FUNCTION", "FUNCTION_NAME", False),
        ("(function f() { var f; »f })", "FUNCTION", "VAR", False),
        ("try {} catch (a) { var »a = 1 }", "CATCH", "LET", False),
        ("class A { [»A]() {} }", "CLASS", "CONST", False),
        ("class A { a = »A }", "CLASS", "CONST", True),
        ("class A { m() { this.»#a } #a }", "CLASS", "PRIVATE_NAME", True),
    ],
)
def test_resolution(marked, kind, mode, has_slot):
    variable = find(marked).variable
    assert (variable.scope.kind.name, variable.mode.name) == (kind, mode)
    assert (variable.slot > 0) == has_slot
    assert variable.slot < variable.scope.context_size or not has_slot


@pytest.mark.parametrize(
    "marked",
    [
        "let a; »a",
        "() => »this",
        "{ let a } »a",
        "switch (»a) { case 1: let a }",
        "function f(b = »a) { var a }",
    ],
)
def test_globals(marked):
    assert find(marked).variable is None


@pytest.mark.parametrize(
    ("marked", "needed"),
    [
        ("{ let »a = 1 }", False),
        ("{ let a = »a }", True),
        ("{ let a; »a }", False),
        ("{ let a; () => »a }", False),
        ("{ let a; function f() { () => »a } }", True),
        ("{ let a; () => { function f() { »a } } }", False),
        ("{ »f; function f() {} }", False),
        ("switch (0) { case 0: let a; case 1: »a }", True),
        ("for (let a of »a);", True),
        ("for (let a of b) »a", False),
        ("function f(a = »b, b) {}", True),
        ("function f(a, b = »a) {}", False),
        ("function f(a = 1) { function g() { »a } }", False),
        ("try {} catch ([a = »b, b]) {}", True),
        ("class A extends »A {}", True),
        ("class A extends B { constructor() { super(); »this } }", True),
        ("class A { constructor() { »this } }", False),
    ],
)
def test_hole_checks(marked, needed):
    assert find(marked).needs_hole_check == needed


def test_imports_have_slots_and_hole_checks():
    reference = find("import a from 'a'; »a", parse=parse_module)
    assert (reference.variable.slot, reference.needs_hole_check) == (1, True)


def test_uses_and_writes():
    text = "»(a, b = 1) => { var c; var c = a; a++; [a] = c; for (c in b); }"
    function = find(text, Function)
    variables = function.scope.variables | function.body_scope.variables
    assert {name: (item.uses, item.writes) for name, item in variables.items()} == {
        "a": (4, [34, 40]),
        "b": (2, [4]),
        "c": (4, [27, 53]),
    }


def test_arrow_adopts_the_scopes_in_its_parameters():
    arrow = find("»(a = function () {}, b = eval('')) => 0", Function)
    assert arrow.params[0].initializer.scope.outer is arrow.scope
    assert arrow.params[1].initializer.eval_scope is arrow.scope
    assert (arrow.scope.extension.slot, arrow.body_scope.extension) == (3, None)


@pytest.mark.parametrize(
    ("marked", "holders"),
    [
        ("with (a) with (b) »c", "WITH WITH"),
        ("with (a) { let c; with (b) »c }", "WITH"),
        ("function f() { with (a) »this }", ""),
        ("function f() { eval(''); () => »a }", "FUNCTION"),
        ("function f(a) { eval(''); »a }", ""),
        ("function f(a = 1) { eval(''); »a }", "FUNCTION_BODY"),
        ("(function f() { eval(''); »f })", "FUNCTION"),
        ("function f() { 'use strict'; eval(''); »a }", ""),
    ],
)
def test_dynamic_lookups(marked, holders):
    assert [holder.scope.kind.name for holder in find(marked).dynamic] == holders.split()


@pytest.mark.parametrize(
    ("marked", "hoisted"),
    [
        ("function f() { { »function a() {} } }", True),
        ("function f() { if (b) »function a() {} }", True),
        ("try {} catch (a) { { »function a() {} } }", True),
        ("function f(a) { { »function a() {} } }", False),
        ("{ { »function a() {} } let a }", False),
        ("{ »function a() {} } let a", False),
        ("{ »function* a() {} }", False),
        ("'use strict'; { »function a() {} }", False),
        ("function f() { { »function arguments() {} } }", False),
    ],
)
def test_block_function_hoisting(marked, hoisted):
    declaration = find(marked, FunctionDeclaration)
    assert declaration.binding.variable.scope.functions == [declaration]
    assert (declaration.hoisted_to is not None) == hoisted


def test_script_declarations_are_global():
    scope = parse_script(Source("var a; const b = 1; { function c() {} }", "a.js")).scope
    assert (scope.variables, scope.context_size) == ({}, 0)
    assert list(scope.outer_vars) == ["a"]
    assert scope.global_lexicals == {"b": Mode.CONST}
    assert list(scope.global_functions_in_blocks) == ["c"]


def test_eval_sees_its_caller_without_changing_it():
    parse = eval_at("function f() { let a; »eval('') }")
    reference = find("»a = this + new.target + arguments", parse=parse)
    variable = reference.variable
    assert reference.needs_hole_check
    assert (variable.slot, variable.uses, len(variable.writes)) == (1, 1, 1)
    assert variable.scope.context_size == 7


def test_eval_declares_in_the_variable_scope():
    parse = eval_at("function f(a) { with (b) »eval('') }")
    assert find("function »a() {}", parse=parse).variable.mode is Mode.PARAMETER
    (holder,) = find("{ »function c() {} }", FunctionDeclaration, parse).hoisted_to.dynamic
    assert holder.scope.kind is ScopeKind.FUNCTION
    assert len(find("var »c = 1", parse=parse).dynamic) == 2
    assert find("'use strict'; var »c", parse=parse).variable.scope.kind is ScopeKind.EVAL


@pytest.mark.parametrize(
    ("code", "accepting", "rejecting"),
    [
        ("var a", "try {} catch (a) { »eval() }", "{ let a; »eval() }"),
        ("var a", "(a = 1) => »eval()", "(a = »eval()) => 1"),
        ("var arguments", "(a = »eval()) => 1", "function f(a = »eval()) {}"),
        ("new.target", "function f() { () => »eval() }", "() => »eval()"),
        ("super.a", "({ m() { »eval() } })", "function f() { »eval() }"),
        ("super()", "(class extends A { constructor() { »eval() } })", "({ m() { »eval() } })"),
        ("arguments", "class A { [»eval()] }", "class A { a = () => »eval() }"),
        ("a.#a", "class A { [»eval()]; #a }", "class A extends »eval() { #a }"),
        ("with (a);", "»eval()", "class A extends »eval() {}"),
    ],
)
def test_eval_takes_its_rules_from_the_caller(code, accepting, rejecting):
    source = Source(code, "eval")
    assert len(eval_at(accepting)(source).body) == 1
    parse = eval_at(rejecting)
    with pytest.raises(ParseError):
        parse(source)


def test_computed_field_key_is_saved_in_the_class_scope():
    value = parse_script(Source("class A { [this] = this }", "a.js")).body[0].value
    (member,) = value.members
    assert member.key.binding.variable is None
    assert member.value.binding.variable.scope is value.instance_initializer.scope
    assert value.scope.variables[member.saved_key.name].slot == 1


@pytest.mark.parametrize(
    "first", ["{}", "{ let inner }", "for (;false;);", "for (const each of []);", "/* */ { }"]
)
def test_a_commonjs_module_may_start_with_a_block(first, tmp_path):
    rest = (
        "function later() {} let inner = 1; module.exports = [typeof require, typeof each, inner]"
    )
    (tmp_path / "a.cjs").write_text(first + rest)
    exports = shapeling.Context(module_root=tmp_path).require("./a.cjs")
    assert list(exports) == ["function", "undefined", 1]
