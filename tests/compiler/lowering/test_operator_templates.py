"""Each operator's templates agree with its general path, and keep to the type that they claim.

A template depends on the site's feedback and on what is known of each operand, so it is built
here for each of those, and run on every awkward value that it could then meet.
"""

from itertools import product
from types import SimpleNamespace

import pytest

from shapeling.codegen.code import local, parameter
from shapeling.compiler.analysis.inference import (
    ANY,
    BIGINT,
    BOOL,
    BOOLEAN,
    FLOAT,
    INT,
    INT32_MAX,
    INT32_MIN,
    OBJECT,
    ODDBALL,
    ROPE,
    STR,
    UINT32_MAX,
    Type,
)
from shapeling.compiler.lowering import arithmetic, bitwise, comparisons
from shapeling.compiler.lowering.expressions import apply_operator
from shapeling.compiler.lowering.operands import NULL, Operand, constant
from shapeling.compiler.lowering.state import Lowering, Options
from shapeling.embed.realms import create_realm
from shapeling.objects import feedback as seen
from shapeling.objects.values import null
from shapeling.runtime.errors.exceptions import PendingError
from shapeling.runtime.errors.messages import type_of
from shapeling.runtime.helpers import HELPER_MODULES, helper
from shapeling.runtime.operations import conversions, operators
from shapeling.runtime.scripts import evaluate_script
from shapeling.syntax.parse import parse_script
from shapeling.syntax.source import Source
from tools.differential.engines import run_in_mode, show
from tools.differential.modes import has_type

REALM = create_realm()
PROGRAM = parse_script(Source("", ""))
AWKWARD = """[
    0, 1, -1, 2, -7, 31, 32, 255, 2**30, 2**31 - 1, 2**31, -(2**31), -(2**31) - 1, 2**32 - 1,
    94906267, 9007199254740991, -9007199254740991, 9007199254740992,
    -0, 0.5 - 0.5, 0.5 + 0.5, 0.5, -1.5, 4294967296.5, 1e21, 1e308, 5e-324, NaN, 1/0, -1/0,
    true, false, "", "0", "1", "a", " 2 ", "1".repeat(300), "1".repeat(299) + "1",
    undefined, null, 0n, 1n, -3n, Symbol(), [], {valueOf: () => 1}, {valueOf: () => 2n}, Object,
]"""
VALUES = evaluate_script(REALM, Source(AWKWARD, "")).elements

TYPES = [
    ANY,
    Type(INT),
    Type(INT, 0, 1),
    Type(INT, 1, 31),
    Type(INT, -7, -1),
    Type(INT, INT32_MIN, INT32_MAX),
    Type(INT, 0, UINT32_MAX),
    Type(INT | FLOAT),
    Type(INT | FLOAT, 0, 255),
    Type(INT | BIGINT, INT32_MIN, INT32_MAX),
    Type(INT | BOOL, 2, 32),
    Type(INT | STR, 0, 2),
    Type(FLOAT),
    Type(FLOAT | BIGINT),
    BOOLEAN,
    Type(STR),
    Type(STR | ROPE),
    Type(BIGINT),
    Type(OBJECT),
    Type(ODDBALL),
]
CONSTANTS = [0, 1, -1, 32, UINT32_MAX, 2**47, 0.5, -0.0, float("nan"), True, "", "1"]
HINTS = [
    0,
    seen.SMALL_INTEGER,
    seen.INTEGER,
    seen.INTEGER | seen.BEYOND_INT32,
    seen.SMALL_INTEGER | seen.UNDEFINED,
    seen.SMALL_INTEGER | seen.DOUBLE,
    seen.NUMBER,
    seen.DOUBLE | seen.MOSTLY_DOUBLE,
    seen.DOUBLE | seen.MOSTLY_DOUBLE | seen.STRING,
    seen.BOOLEAN,
    seen.STRING,
    seen.STRING | seen.ROPE,
    seen.SMALL_INTEGER | seen.STRING,
    seen.OBJECT,
    seen.NUMBER | seen.OTHER,
    None,  # The site has not run, and gets no fast path.
]

BINARY = {
    "+": operators.add,
    "-": operators.subtract,
    "*": operators.multiply,
    "/": operators.divide,
    "%": operators.remainder,
    "**": operators.exponentiate,
    "&": operators.bitwise_and,
    "|": operators.bitwise_or,
    "^": operators.bitwise_xor,
    "<<": operators.shift_left,
    ">>": operators.shift_right,
    ">>>": operators.shift_right_unsigned,
    "<": operators.less_than,
    "<=": operators.less_or_equal,
    ">": operators.greater_than,
    ">=": operators.greater_or_equal,
    "==": operators.is_loosely_equal,
    "!=": lambda a, b: not operators.is_loosely_equal(a, b),
    "===": operators.is_strictly_equal,
    "!==": lambda a, b: not operators.is_strictly_equal(a, b),
}
UNARY = {
    "-": (lambda g, a: arithmetic.negate(g, a, 0), operators.negate),
    "+": (lambda g, a: arithmetic.to_number(g, a, 0, False), conversions.to_number),
    "numeric": (lambda g, a: arithmetic.to_number(g, a, 0, True), conversions.to_numeric),
    "~": (lambda g, a: bitwise.bitwise_not(g, a, 0), operators.bitwise_not),
    "++": (lambda g, a: arithmetic.increment(g, a, 1, 0), lambda a: operators.increment(a, 1)),
    "--": (lambda g, a: arithmetic.increment(g, a, -1, 0), lambda a: operators.increment(a, -1)),
    "truth": (lambda g, a: g.boolean(g.truthy(a)), conversions.to_boolean),
    **{
        f"typeof {name}": (
            lambda g, a, name=name: g.boolean(comparisons.typeof_is(g, a, name)),
            lambda a, name=name: type_of(a) == name,
        )
        for name in [*sorted({type_of(value) for value in VALUES}), "other"]
    },
}


def operands(name):
    """Each way to write an operand, with the values that it may then have."""
    return [
        *(
            (Operand(local(name), known), [v for v in VALUES if has_type(v, known)])
            for known in TYPES
        ),
        *((constant(value), [value]) for value in CONSTANTS),
        (NULL, [null]),
    ]


LEFT, RIGHT = operands("a"), operands("b")


def lower(template, hint, *given):
    options = Options({"op0": hint} if hint else {}, eager=hint is not None)
    g = Lowering(PROGRAM, PROGRAM.source, options)
    result = template(g, *given)
    g.emit("return {}", result)
    text, _ = g.finish("run", [parameter(local("a")), parameter(local("b"), "{}=None")])
    return text, result.type, g.links


def link(text, links):
    shared = SimpleNamespace(feedback=seen.FeedbackVector(lambda: None))
    namespace = {name: make(shared, *arguments) for name, (make, arguments) in links.items()}
    exec(text, namespace)
    names = namespace["run"].__code__.co_names
    namespace.update({name: helper(name) for name in names if name in HELPER_MODULES})
    return namespace["run"]


def outcome(function, values):
    try:
        return function(*values)
    except PendingError as error:
        return error


def same(a, b):
    if type(a) is PendingError or type(b) is PendingError:
        return type(a) is type(b) and a.message == b.message
    if a == b and type(a) is type(b) and (a or type(a) is not float):
        return True
    return show(a) == show(b)


def check(template, general, cases):
    """`cases` has the feedback and the operands for each use of the template."""
    expected, done = {}, set()
    for hint, *sides in cases:
        given = tuple(operand for operand, _ in sides)
        text, known, links = lower(template, hint, *given)
        if (text, known, given) in done:
            continue
        done.add((text, known, given))
        run = link(text, links)
        for values in product(*(values for _, values in sides)):
            key = tuple(map(id, values))
            if key not in expected:
                expected[key] = outcome(general, values)
            found = outcome(run, values)
            assert same(found, expected[key]), (values, text)
            assert type(found) is PendingError or has_type(found, known), (values, known, text)


def binary_cases():
    """All hints where nothing is known of the operands, and elsewhere two that take turns."""
    for number, (left, right) in enumerate(product(LEFT, RIGHT)):
        hints = HINTS
        if not left[0].type == right[0].type == ANY:
            hints = [HINTS[(number + step) % len(HINTS)] for step in (0, 5)]
        for hint in hints:
            yield hint, left, right


@pytest.mark.parametrize("symbol", BINARY)
def test_binary(symbol):
    check(lambda g, a, b: apply_operator(g, symbol, a, b, 0), BINARY[symbol], binary_cases())


@pytest.mark.parametrize("symbol", sorted(bitwise.OPERATORS))
def test_bitwise_result_that_another_operator_wraps(symbol):
    def template(g, a, b):
        inner = bitwise.bitwise(g, symbol, a, b, 0, may_skip_wrap=True)
        return bitwise.bitwise(g, ">>", inner, constant(1), 1)

    def general(a, b):
        return operators.shift_right(BINARY[symbol](a, b), 1)

    check(template, general, list(binary_cases())[::3])


@pytest.mark.parametrize("name", UNARY)
def test_unary(name):
    check(*UNARY[name], product(HINTS, LEFT))


def test_a_site_means_the_same_in_every_compilation():
    """The first knows that `text` is a string, and the loop's replacement does not."""
    program = """(function () {
        var text = 'a', result;
        for (let i = 0; i < 1000; i++) result = ~text;
        print(result);
    })();"""
    assert run_in_mode("hasty", program) == ["number -1"]
