import pytest

from shapeling.syntax.parse import parse_dynamic_function, parse_module, parse_script
from shapeling.syntax.source import ParseError, Source

REDECLARED = "Identifier 'a' has already been declared"
DUPLICATE_PARAMETER = "Duplicate parameter name not allowed in this context"
BAD_TARGET = "Invalid destructuring assignment target"

# `»` marks where the error points.
SCRIPTS = {
    "a = »": "Unexpected end of input",
    "a »b": "Unexpected identifier 'b'",
    "a »1": "Unexpected number",
    "»'a\n'": "Invalid or unexpected token",
    "a »/* b": "Invalid or unexpected token",
    "»3in[]": "Invalid or unexpected token",
    "1_»_0": "Only one underscore is allowed as numeric separator",
    "'a»\\xZ'": "Invalid hexadecimal escape sequence",
    "`\r\n»\\u{110000}`": "Undefined Unicode code-point",
    "`»\\01`": "Octal escape sequences are not allowed in template strings.",
    "'»\\01'; 'use strict'": "Octal escape sequences are not allowed in strict mode.",
    "'use strict'; »010": "Octal literals are not allowed in strict mode.",
    "»v\\u0061r a": "Keyword must not contain escaped characters",
    "»/a": "Invalid regular expression: missing /",
    "/a/»gg": "Invalid regular expression flags",
    "»/(/": "Invalid regular expression: /(/: Unterminated group",
    "f(»a b)": "missing ) after argument list",
    "»1 = 2": "Invalid left-hand side in assignment",
    "»f() &&= 2": "Invalid left-hand side in assignment",
    "'use strict'; »f() = 2": "Invalid left-hand side in assignment",
    "»a?.b++": "Invalid left-hand side expression in postfix operation",
    "[»f()] = a": BAD_TARGET,
    "((»a)) => 1": BAD_TARGET,
    "([[»a.b] = c]) => 1": "Illegal property in declaration context",
    "[»...a,] = b": "Rest element must be last element",
    "({a »= 1})": "Invalid shorthand property initializer",
    "[{a »= 1}.b] = c": "Invalid shorthand property initializer",
    "(a, »)": "Unexpected token ')'",
    "»a + b => c": "Malformed arrow function parameter list",
    "a ?? b »|| c": "Unexpected token '||'",
    "a ?? b »&& c": "Unexpected token '&&'",
    "a && b »?? c": "Unexpected token '??'",
    "a?.b»`c`": "Invalid tagged template on optional chain",
    "»await a": "await is only valid in async functions and the top level bodies of modules",
    "function* f() { (a = »yield) => 1 }": "Yield expression not allowed in formal parameter",
    "let a; { var »a }": REDECLARED,
    "{ { var a } let »a }": REDECLARED,
    "{ function a() {} function* »a() {} }": REDECLARED,
    "function f(a = 1) { let »a }": REDECLARED,
    "try {} catch (a) { let »a }": REDECLARED,
    "try {} catch ([a]) { var »a }": REDECLARED,
    "for (let a of b) { var »a }": REDECLARED,
    "(a, »a) => 1": DUPLICATE_PARAMETER,
    "function f(a, »a) { 'use strict' }": DUPLICATE_PARAMETER,
    "function »eval() { 'use strict' }": "Unexpected eval or arguments in strict mode",
    "const »a": "Missing initializer in const declaration",
    "»using a = b": "Using declaration is not allowed at the top level of a script",
    "if (a) »let b": "Lexical declaration cannot appear in a single-statement context",
    "for (»async of a);": "The left-hand side of a for-of loop may not be 'async'.",
    "a: { »a: ; }": "Label 'a' has already been declared",
    "a: while (1) () => { break »a }": "Undefined label 'a'",
    "»return": "Illegal return statement",
    "() => »new.target": "new.target expression is not allowed here",
    "class A { m() { »super() } }": "'super' keyword unexpected here",
    "class A { get #a() {} static set »#a(b) {} }": "Identifier '#a' has already been declared",
    "class A extends b.»#a { #a }": "Private field '#a' must be declared in an enclosing class",
    "class A { #a; b = 1 + »#a in c }": "Unexpected identifier '#a'",
    "»import a from 'a'": "Cannot use import statement outside a module",
}
MODULES = {
    "export { »a }": "Export 'a' is not defined in module",
    "export let a; export { a as »a }": "Duplicate export of 'a'",
    "function a() {} function »a() {}": REDECLARED,
    "import 'a' with { b: '', »b: '' }": "Import attributes has duplicate key 'b'",
    "function f() { »await }": "Unexpected reserved word",
    "»<!-- a": "HTML comments are not allowed in modules",
}


@pytest.mark.parametrize(
    ("parse", "marked", "message"),
    [(parse_script, *case) for case in SCRIPTS.items()]
    + [(parse_module, *case) for case in MODULES.items()],
)
def test_message_and_position(parse, marked, message):
    with pytest.raises(ParseError) as caught:
        parse(Source(marked.replace("»", ""), "a.js"))
    assert (caught.value.message, caught.value.offset) == (message, marked.index("»"))


@pytest.mark.parametrize(
    ("params", "body"),
    [("/*", "*/){"), ("a) { (function (", "})"), ("", "}, function () {"), ("a", "let a")],
)
def test_dynamic_function_parts_stand_alone(params, body):
    head = f"function anonymous({params}\n) "
    with pytest.raises(ParseError):
        parse_dynamic_function(Source(f"{head}{{\n{body}\n}}", "test.js"), len(head))


def test_every_prefix_of_a_program_gives_a_tree_or_a_parse_error():
    text = """import a, {b as c} from 'a' with {type: "x"}; export default async function* f(
        [d = `a${/[/]/g}b`], {e, ...g}) { l: for await (using h of i?.[0x1n]) continue l }
        class \\u{41} extends a { static #p = async (x) => '\\u0041'; static { super.x } } /* */"""
    outcomes = set()
    for end in range(len(text) + 1):
        try:
            outcomes.add(type(parse_module(Source(text[:end], "a.js"))).__name__)
        except ParseError as error:
            assert 0 <= error.offset <= end
            outcomes.add("ParseError")
    assert outcomes == {"Program", "ParseError"}
