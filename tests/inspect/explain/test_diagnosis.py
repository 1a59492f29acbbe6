import pytest

import shapeling.inspect
from shapeling.inspect.explain.advice import fix_for_rule
from shapeling.inspect.explain.analysis import Analysis
from shapeling.inspect.explain.profile import Profile
from shapeling.inspect.explain.text import render_text
from shapeling.objects.observer import Rule

PRELUDE = (
    "function read(o) { return o.x }"
    "class A { constructor(y) { this.x = 1; if (y) this.y = y } } class B { x = 1 }"
    "function F() { this.x = 1 } function G() { this.x = 1 } G.prototype = F.prototype;"
    "const hide = o => Object.defineProperty(o, 'x', {enumerable: false});\n"
)


def analyse(source):
    context = shapeling.inspect.Context()
    profile = Profile(context)
    context.eval(source + "\n;0", filename="a.js")
    return Analysis(profile)


def read_site(*lines):
    sites = analyse(PRELUDE + "\n".join(lines)).report.sites
    (site,) = (each for each in sites if each.function == "read")
    return site


@pytest.mark.parametrize(
    ("usual", "other", "cause", "difference", "fix"),
    [
        ("{x: 1, y: 1}", "{y: 1, x: 1}", "order", "has `y` before `x`", "(a.js:3)"),
        ("{x: 1, y: 1}", "{x: 1}", "missing key", "lacks `y`", "{ x, y: undefined }"),
        ("{x: 1}", "{'a b': 1, x: 1}", "missing key", 'has an extra `"a b"`', "all the keys"),
        ("new A", "new A(1)", "missing key", "has an extra `y`", "this.y = undefined;"),
        ("[]", "''.match(/()/)", "missing key", "has an extra `index`", "beside the Array"),
        ("new A", "new B", "prototype", "is a B, not an A", "a few classes cost little"),
        ("new A", "new (class A {})", "prototype", "inherits from another", "once, outside"),
        ("{x: 1}", "Object.freeze({x: 1})", "attributes", "is frozen", "Close all"),
        ("{x: 1}", "hide({x: 1})", "attributes", "has `x` as [W_C], not [WEC]", "same way"),
        ("[{}]", "[1]", "elements kind", "has PACKED_SMI_ELEMENTS, not PACKED_E", "one type"),
        ("[, 1]", "[1]", "elements kind", "has PACKED_SMI_ELEMENTS, not HOLEY_SMI", "no holes"),
        ("[1.5]", "[1]", "elements kind", "has PACKED_SMI_ELEMENTS, not PACKED_D", "Float64"),
        ("{x: 1}", "Object.assign({}, {x: 1})", "allocation", "was born with 4", "one way"),
        ("{x: 1}", "'text'", "type", "is an internalized string, not an Object", "one type"),
        ("new F", "new G", "unshared map", "has the same layout", "one constructor"),
    ],
)
def test_the_first_difference_and_its_fix(usual, other, cause, difference, fix):
    site = read_site(f"for (let i = 0; i < 3; i++) read({usual});", f"read({other})")
    assert (site.state, site.accesses, site.slow_accesses) == ("polymorphic", 4, 1)
    assert [each.accesses for each in site.maps] == [3, 1]
    assert site.maps[0].difference is None
    assert site.cause == site.maps[1].difference.kind == cause
    assert site.maps[1].difference.text.startswith(difference)
    assert fix in site.fix


def test_each_map_is_blamed_on_the_line_that_made_it():
    site = read_site(
        "var a = {",
        "  x: String(1),",
        "};",
        "read(a);",
        "a.y = 1;",
        "read(a);",
        "read(JSON.parse('{\"z\":1}'))",
    )
    assert (site.file, site.line, site.column, site.expression) == ("a.js", 1, 29, "o.x")
    assert [(each.label, each.made_at.line, each.location) for each in site.maps] == [
        ("{x}", 2, "in-object[0]"),
        ("{x, y}", 6, "in-object[0]"),
        ("{z}", 8, "missing"),
    ]


def test_the_cause_is_the_difference_behind_most_accesses():
    site = read_site(
        "for (let i = 0; i < 9; i++) read({x: 1, y: 1});",
        "read(new A); read(new B); for (let i = 0; i < 5; i++) read({y: 1, x: 1})",
    )
    assert site.cause == "order"


def test_sites_are_ranked_by_slow_accesses():
    report = analyse("""
        const shapes = [{x: 1}, {a: 1, x: 1}, {b: 1, x: 1}, {c: 1, x: 1}, {d: 1, x: 1}];
        const busy = o => o.x, mixed = o => o.x, lost = o => o.x;
        for (let i = 0; i < 500; i++) busy(shapes[i ? 0 : 1]);
        for (let i = 0; i < 40; i++) mixed(shapes[i % 2]);
        for (let i = 0; i < 50; i++) lost(shapes[i % 5]);""").report
    assert [(site.function, site.state, site.slow_accesses) for site in report.sites] == [
        ("lost", "megamorphic", 49),
        ("mixed", "polymorphic", 20),
        ("busy", "polymorphic", 1),
    ]
    assert report.summary.slow_accesses == 70


@pytest.mark.parametrize(
    ("keys", "fix"), [("'a', 'b'", "table"), ("0, -1", "whole numbers"), ("{}", "object itself")]
)
def test_computed_keys(keys, fix):
    (site,) = analyse(f"var o = {{}}; for (const k of [{keys}]) o[k]").report.sites
    assert (site.state, site.cause, site.expression) == ("megamorphic", "computed key", "o[k]")
    assert fix in site.fix


def test_a_table_is_not_told_to_declare_its_keys():
    site = read_site("var t = {};", "for (const k of 'abc') { t[k] = 1; read(t) }")
    assert "Computed stores add these keys (a.js:3)" in site.fix


def test_a_site_with_very_many_maps_lists_the_commonest():
    site = read_site("for (let i = 0; i < 300; i++) read(Object.create({}))")
    assert (site.map_count, len(site.maps), site.cause) == (300, 64, "prototype")
    assert "once, outside" in site.fix


@pytest.mark.parametrize(
    ("statement", "rule", "store"),
    [
        ("delete o.a", "DELETE", "properties"),
        ("o = {}; for (let i = 0; i < 30; i++) o['k' + i] = i", "TOO_MANY_KEYED", "properties"),
        ("Object.defineProperty(o, 'a', {get() {}})", "DATA_TO_ACCESSOR", "properties"),
        ("o = Object.create(null)", "NULL_PROTOTYPE", "properties"),
        ("o = []; o[5000] = 1", "INDEX_GAP", "elements"),
    ],
)
def test_a_fall_has_its_line_and_rule(statement, rule, store):
    access = "o.b" if store == "properties" else "o[0]"
    source = f"var o = {{a: 1, b: 1}};\n{statement};\nfor (let i = 0; i < 99; i++) {access}"
    report = analyse(source).report
    (fall,) = report.dictionary_falls
    assert (fall.line, fall.rule, fall.store, fall.objects) == (2, rule, store, 1)
    site = report.sites[0]
    assert (site.line, site.cause, site.slow_accesses) == (3, "dictionary mode", 99)
    assert "a.js:2" in site.why
    assert site.fix == fall.fix


def test_the_advice_counts_the_keys_of_maps_that_are_not_listed():
    site = read_site('for (let i = 0; i < 300; i++) read(JSON.parse(`{"x": 1, "k${i}": 1}`))')
    assert "With 301 keys between them" in site.fix


def test_an_anonymous_subclass_is_named_and_placed():
    site = read_site(
        "const make = () => class extends B {};", "for (let i = 0; i < 6; i++) read(new (make()))"
    )
    assert site.maps[0].label == "anonymous subclass of B {x}"
    assert "(a.js:2)" in site.fix
    assert site.blamed.line == 2


def test_a_dictionary_is_blamed_on_the_line_that_made_it_one():
    analysis = analyse(
        "const a = {x: 1, y: 1}, b = {x: 1, y: 1};\ndelete a.y;\ndelete b.y;\na.x;\nb.x"
    )
    lines = [(s.line, s.maps[0].made_at.line, s.blamed.line) for s in analysis.report.sites]
    assert lines == [(4, 2, 2), (5, 3, 3)]


STRINGS = """
    const long = "abcdefghijklmnopqrstuvwxyz", size = s => s.length, key = long + 1;
    ({})[key];
    for (let i = 0; i < 50; i++) [long, long.toUpperCase(), long + i, long.slice(1), key].map(size);
"""


def test_what_cannot_be_changed_ranks_last_and_says_so():
    analysis = analyse(STRINGS + "for (const o of [{}, {a: 1}]) o.x")
    real, strings = analysis.report.sites
    assert (real.cause, real.slow_accesses, real.actionable) == ("missing key", 1, True)
    assert (strings.cause, strings.state, strings.actionable) == (
        "string kind",
        "megamorphic",
        False,
    )
    assert "internalized, sequential, cons, sliced and thin" in strings.why
    assert "cannot change" in strings.fix
    assert "What you cannot change, or need not\n\n2. a.js:2" in render_text(analysis, 10)
    assert render_text(analyse(STRINGS), 10).startswith("Nothing to fix.")


def test_an_array_among_strings_is_the_programmers_doing():
    (site,) = analyse(STRINGS + "size([])").report.sites
    assert (site.cause, site.actionable, site._avoidable_state) == ("type", True, "polymorphic")


def test_arrays_that_their_literal_has_outgrown_need_no_change():
    site = read_site(
        "const make = () => [], early = make(), late = make(); late.push({});",
        "read(late); read(early); for (let i = 0; i < 20; i++) read(make())",
    )
    assert (site.state, site.cause, site.actionable) == ("polymorphic", "allocation site", False)


@pytest.mark.parametrize(
    ("source", "operation", "expression", "fix"),
    [
        ("for (const o of [{a: 1}, {b: 1}]) 'a' in o", "in", "'a' in o", "all the keys"),
        ("for (const s of [[], new Set]) for (const x of s);", "iterable", "s", "Pass one kind"),
        (
            "let n = 0, next = () => n++ ? {done: true} : {value: 1, done: false};"
            "const it = {[Symbol.iterator]: () => ({next})}; for (const x of it);",
            "iterator result",
            "it",
            "{ value, done }",
        ),
        (
            "for (let i = 0; i < 2; i++) (class { static #p; static { this.#p } })",
            "private name",
            "this.#p",
            "Declare the class once",
        ),
        (
            "const mix = B => ({__proto__: B, f() { super.x }}), a = mix({x: 1}), b = mix({y: 1});"
            "const {f} = a, {f: g} = b; for (let i = 0; i < 20; i++) { f(); g() }",
            "super",
            "super.x",
            "mixin",
        ),
    ],
)
def test_each_operation_has_its_own_words(source, operation, expression, fix):
    (site,) = (each for each in analyse(source).report.sites if each.expression == expression)
    assert (site.operation, site.actionable) == (operation, True)
    assert fix in site.fix


def test_calls_are_reported_with_their_targets():
    analysis = analyse("""const apply = f => f(), closure = f => f();
        function one() {} function make() { return function made() {} }
        apply(one); apply(one); apply(Date); closure(make()); closure(make())""")
    several, closures = analysis.report.calls
    assert (several.function, several.state, several.actionable) == ("apply", "megamorphic", True)
    assert [(t.name, t.calls, t.defined_at and t.defined_at.line) for t in several.targets] == [
        ("one", 2, 2),
        ("Date", 1, None),
    ]
    assert (closures.state, closures.target_count, closures.actionable) == ("polymorphic", 1, False)
    assert "2 × one  a.js:2" in render_text(analysis, 10)


def test_every_rule_has_a_fix():
    assert all(fix_for_rule(rule, "key") for rule in Rule if rule is not Rule.PROTOTYPE)


def test_the_engines_own_dictionaries_are_not_the_scripts_fault():
    analysis = analyse("""
        class P { get x() { return 1 } static make() { return new P } } class Q extends P {}
        function F() {} F.prototype.m = function () {};
        for (let i = 0; i < 20; i++) {
          P.make().x; new Q().x; new F().m(); Math.floor(1); globalThis.F; Object.keys({});
          new Map().set(1, 1); "a".toUpperCase(); Promise.resolve(); new URL("a:b");
        }""")
    assert (analysis.report.sites, analysis.report.dictionary_falls) == ((), ())
    assert render_text(analysis, 10).startswith("Nothing to fix.")


def test_eval_code_is_not_mistaken_for_its_caller():
    analysis = analyse("var f = eval('\\n\\no => o.x'); f({x: 1}); f({})")
    (site,) = analysis.report.sites
    assert (site.file, site.line) == ("a.js <eval 1>", 3)
    assert "3 │ o => o.x" in render_text(analysis, 10)


def test_the_text_is_safe_for_a_terminal_and_fits_it():
    padding = "0;" * 5000
    source = f"{padding}var f = o => /*\x1b[2J*/o.x; f({{'\\x1b[2J\\ud800': 1}}); f({{}});{padding}"
    text = render_text(analyse(source), 10)
    assert "\x1b" not in text
    assert text.encode("utf-8")
    lines = text.splitlines()
    assert max(map(len, lines)) <= 110
    caret = next(line for line in lines if line.endswith("^"))
    assert lines[lines.index(caret) - 1][len(caret) - 3 :].startswith("o.x")
