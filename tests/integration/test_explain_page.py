"""`explain --html`, in headless Chromium."""

import json
import subprocess
import sys
from functools import cache
from pathlib import Path

import pytest

from tests.integration.browser import PHONE, install, visit

ROOT = Path(__file__).parents[2]
LIBRARIES = ROOT / "benchmarks/workloads/libraries"
PROGRAMS = ROOT / "benchmarks/workloads/explain"
SLOW = ROOT / "examples/explain/slow.js"
SECRETS = """const user = { name: "ada", password: ["hunter", 2].join(""), gone: 1 };
const order = { total: 4200 + 42, currency: "eur", gone: 1 };
delete user.gone;
delete order.gone;
user.name;
for (let i = 0; i < 9; i++) order.total;
"""


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("page")
    pinned = {}
    for suite in (LIBRARIES, PROGRAMS):
        pinned |= json.loads((suite / "package.json").read_text())["dependencies"]
    install(folder, *(f"{name}@{pinned[name]}" for name in ("js-yaml", "marked")))
    (folder / "js-yaml.js").write_bytes((PROGRAMS / "js-yaml.js").read_bytes())
    return folder


@pytest.fixture(scope="module")
def page_of(folder):
    @cache
    def write(*arguments):
        page = folder / f"{write.cache_info().misses}.html"
        command = [sys.executable, "-m", "shapeling", "explain", "--html", page, *arguments]
        subprocess.run(command, cwd=folder, check=False)
        return page

    return write


@pytest.fixture
def browse(folder, page_of):
    def run(arguments, steps, **options):
        return visit(folder, page_of(*arguments).as_uri(), steps, **options)

    return run


@pytest.fixture
def script(tmp_path):
    def write(source, name="a.js"):
        (tmp_path / name).write_text(source, encoding="utf-8")
        return tmp_path / name

    return write


def test_clicks_link_sites_maps_and_lines(browse):
    seen = browse(
        [SLOW],
        """
        const seen = {};
        await page.click("mark.monomorphic:text-is('length')");
        seen.fast = (await texts("#tree .lit")).length;
        await page.click("mark.megamorphic:text-is('price') >> nth=-1");
        seen.slow = (await texts("#tree .lit")).length;
        seen.title = await texts("#diagnosis h3");
        await page.click("#tree .lit:has(title:text-matches('{shipping, price, count}'))");
        seen.layout = await texts("#layout .hit td");
        seen.origin = await texts(".row.origin");
        await page.click("#tree .map:has(title:text-matches(': {}$'))");
        seen.ofRoot = await texts(".row.origin");
        await page.click(".finding:has-text('delete')");
        seen.fall = await texts(".row.origin");
        await page.click(".finding:has-text('totals.items')");
        await page.click("#diagnosis p:has-text('was deleted') .link");
        seen.linked = await texts(".row.origin");
        seen.made = await texts(".seen .faint");
        seen.group = [await texts(".group >> nth=0 >> h3"), await texts(".group >> nth=0 >> code")];
        return seen;""",
    )
    assert seen == {
        "fast": 1,
        "slow": 8,
        "title": ["order.price megamorphic"],
        "layout": ["in-object[1]", "price", "number"],
        "origin": ["  order.count = 1 + (id % 4);"],
        "ofRoot": [],
        "fall": ["  delete totals.draft;"],
        "linked": ["  delete totals.draft;"],
        "made": ["made at slow.js:26"],
        "group": [
            ["dictionary modeslow.js:26"],
            [
                "delete",
                *["totals.items"] * 2,
                *["totals.cents"] * 2,
                "totals.items",
                "totals.cents",
            ],
        ],
    }


def test_each_site_shows_its_own_object_and_values_only_on_request(browse, page_of, script):
    path, steps = script(SECRETS), "return texts('#layout table:nth-of-type(2) td + td')"
    assert browse([path], f"await page.click('mark:text-is(\"total\")'); {steps}") == [
        *("total", "number", "currency", "string")
    ]
    text = page_of(path).read_text(encoding="utf-8")
    assert "hunter2" not in text and "4242" not in text
    shown = browse(["--show-values", path], f"await page.click('mark:text-is(\"name\")'); {steps}")
    assert shown == ["name", '"ada"', "password", '"hunter2"']


def test_the_advice_is_right_about_many_keys_and_anonymous_classes(browse, script):
    many = script('for (let i = 0; i < 300; i++) JSON.parse(`{"x": 1, "k${i}": 1}`).x')
    assert "With 301 keys" in browse([many], "return page.textContent('.fix')")
    fix, label = browse(
        [PROGRAMS / "modern.js"],
        "return [await page.textContent('.fix'), await texts('.seen .name')]",
    )
    assert "(modern.js:3)" in fix
    assert "anonymous subclass of Shape" in label[0]


@pytest.mark.parametrize(
    ("options", "source", "expected"),
    [
        ([], "\nthrow new RangeError('spelt out')", "uncaught RangeError at a.js:2: spelt out."),
        ([], "throw new Error(['hunter', 2].join(''))", "uncaught Error at a.js:1. This report"),
        ([], "Promise.reject(new TypeError)", "uncaught TypeError"),
        ([], "let = = 1", "uncaught SyntaxError"),
        (["--script"], "let = = 1", "The run failed"),
        ([], "process.exitCode = 4", "exit status 4"),
        (["--time-limit=0.5"], "for (;;);", "was stopped"),
    ],
)
def test_a_run_that_crashed_says_so(browse, script, options, source, expected):
    assert expected in browse([*options, script(source)], "return page.textContent('#ending')")


def test_all_of_it_works_by_keyboard(browse):
    seen = browse(
        [SLOW],
        """
        const seen = {forward: await tabThrough()};

        await page.focus(".finding.selected");
        await press("ArrowDown");
        seen.next = await texts("#diagnosis h3");
        await press("End");
        seen.last = await focused() === (await texts(".finding")).at(-1);

        await page.focus("#source [tabindex='0']");
        await press("Home");
        seen.marks = [];
        for (let i = await page.locator("mark, .fall button").count(); i > 0; i--) {
          await press("Enter");
          seen.marks.push(await page.textContent("#diagnosis h3"));
          await press("ArrowRight");
        }

        await page.click(".finding:has-text('order.count')");
        for (const list of ["#diagnosis .name", "#tree .lit"]) {
          await page.locator(list).first().focus();
          await press("ArrowDown");
          await press(" ");
          const [shown] = (await page.textContent("#layout-note")).match(/#\\d+/);
          seen[list] = (await focused()).startsWith(shown);
        }
        await page.evaluate(() => {
          window.swallowed = [];
          addEventListener("keydown", (e) => e.defaultPrevented && swallowed.push(e.key));
        });
        for (const key of ["Control+f", "Control+c", "Alt+ArrowUp", "Tab"]) await press(key);
        seen.swallowed = await page.evaluate(() => swallowed);
        return seen;""",
    )
    panes = ["legend", "search", "findings", "diagnosis", "files", "source"]
    assert seen["forward"] == panes  # A fall is selected, which has no maps.
    assert seen["next"] == ["totals.items monomorphic"]
    assert {"Fall into dictionary mode", "order.price megamorphic"} < set(seen["marks"])
    assert seen["last"] and seen["#diagnosis .name"] and seen["#tree .lit"]
    assert seen["swallowed"] == []


def test_tab_goes_through_the_tree_and_out(browse):
    forward, backward = browse(
        ["js-yaml.js"], "return [await tabThrough(), await tabThrough('Shift+Tab')]"
    )
    assert forward == [
        *("legend", "search", "findings", "diagnosis", "files", "source"),
        *("tree", "layout-note", "layout"),
    ]
    assert backward == forward[::-1]


def test_a_finding_has_an_address(browse):
    seen = browse(
        [SLOW],
        """
        const state = () => texts("#diagnosis h3, #layout-note");
        const start = await state();
        await page.click(".finding:has-text('order.price')");
        await page.click(".seen .name >> nth=2");
        const chosen = await state(), link = page.url();
        await page.click(".finding:has-text('order.note')");
        await page.goBack();
        const back = await state();
        await page.reload();
        const reloaded = await state();
        await page.goBack();
        return {link: link.split("#")[1], same: [back, reloaded, await state()].map(String),
                wanted: [chosen, chosen, start].map(String)};""",
    )
    assert "slow.js:18:27:load&map=" in seen["link"]
    assert seen["same"] == seen["wanted"]


def test_search_by_function_or_file(browse):
    by_function, by_file, none, reloaded = browse(
        ["js-yaml.js"],
        """
        const found = [];
        for (const query of ["skipseparation", "type/int.js", "no such thing"]) {
          await page.fill("#search", query);
          found.push(await texts(".finding:visible .faint, #findings .empty:visible"));
        }
        await page.reload();
        return [...found, await page.inputValue("#search")];""",
    )
    assert by_function and all("in skipSeparationSpace" in each for each in by_function)
    assert by_file and all("int.js:" in each for each in by_file)
    assert (none, reloaded) == (["No finding matches."], "no such thing")


@pytest.mark.parametrize(("name", "width"), [("js-yaml", 1920), ("marked", 1000)])
def test_nothing_of_any_finding_is_cut_off(browse, folder, name, width):
    arguments = ["js-yaml.js"]
    if name == "marked":  # It is minified.
        (library,) = json.loads((LIBRARIES / "manifest.json").read_text())[name]["scripts"]
        (folder / "main.js").write_text("run()")
        driver = LIBRARIES / f"drivers/{name}.js"
        arguments = ["--script", "--preload", library, "--preload", driver, "main.js"]
    count, faults = browse(
        arguments,
        """
        const faults = [], findings = await page.locator(".finding").all();
        for (const finding of findings) {
          await finding.dispatchEvent("click");
          const name = await finding.textContent(), pills = await texts("#tree .lit text");
          if (!(await inView("mark.selected, .row.origin"))) faults.push(`source of ${name}`);
          if (pills.length && !(await inView("#tree .selected"))) faults.push(`map of ${name}`);
          if (!pills.every((text) => /\\d×$/.test(text))) faults.push(`counts of ${name}`);
          faults.push(...await page.locator("#layout td, .finding.selected .where").evaluateAll(
            (nodes) => nodes.filter((node) => node.scrollWidth > node.clientWidth + 1
              || node.getBoundingClientRect().right
                > node.closest(".scroll").getBoundingClientRect().right,
            ).map((node) => node.textContent)));
        }
        return [findings.length, faults];""",
        viewport={"width": width, "height": 850},
    )
    assert count > 60
    assert faults == []


def test_a_resize_or_a_change_of_file_keeps_the_place(browse):
    places = browse(
        ["js-yaml.js"],
        """
        const top = () => page.evaluate(() => {
          const pane = document.getElementById("source").getBoundingClientRect();
          return document.elementFromPoint(pane.left + 5, pane.top + 5).dataset.line;
        });
        await page.evaluate(() => (document.getElementById("source").scrollTop = 19 * 299));
        const file = await page.inputValue("#files"), places = [await top()];
        await page.setViewportSize({width: 1050, height: 700});
        places.push(await top());
        await page.selectOption("#files", "js-yaml.js");
        await page.selectOption("#files", file);
        return [...places, await top()];""",
    )
    assert int(places[0]) > 250 and places == places[:1] * 3


@pytest.mark.parametrize("program", [SLOW, "js-yaml.js"])
def test_a_phone_needs_no_sideways_scroll_and_a_tap_shows_the_fix(browse, program):
    seen = browse(
        [program],
        """
        const seen = [];
        for (const target of [".finding >> nth=3", "mark.selected", ".finding >> nth=-1"]) {
          await page.tap(target);
          seen.push([await onScreen(".fix"), await pageWidth()]);
        }
        return seen;""",
        **PHONE,
    )
    assert seen == [[True, 390]] * 3


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_all_text_has_enough_contrast(browse, scheme):
    steps = """
        await page.click("#legend summary");
        let lowest = 21;
        for (const tone of ["dictionary", "polymorphic", "megamorphic"]) {
          await page.click(`.finding.${tone} >> nth=-1`);
          await page.click(".seen .name >> nth=-1");
          lowest = Math.min(lowest, await contrast());
        }
        return lowest;"""
    assert browse([SLOW], steps, colorScheme=scheme) >= 4.5


def test_highlighting_knows_strings_and_comments_and_the_states_are_explained(browse, script):
    source = (
        'const o = { a: "return this", b: /if/ };\r\n/* new\r\n while */ if (o.a) `for ${1}`;\r\n'
    )
    keywords, strings, terms = browse(
        [script("\ufeff" + source)],
        """await page.click("#legend summary");
        return [await texts(".keyword"), await texts(".string"), await texts(".term:visible")]""",
    )
    assert keywords == ["const", "if"]
    assert strings[:2] == ['"return this"', "/if/"]
    assert [each.split()[1] for each in terms[:3]] == ["monomorphic", "polymorphic", "megamorphic"]


def test_script_text_stays_text(browse, script):
    markup = "</script><img src=x><!--$data"
    source = (
        f"const read = o => o[{markup!r}]; // <b>😀</b> &amp;\n"
        f"read({{{markup!r}: {markup!r}}}); read({{['__proto__']: 1, constructor: 2}});"
    )
    rows, injected, tree, layout = browse(
        ["--show-values", script(source, "<i>.js")],
        """return [await texts(".row"), await texts("img, i, #source b"),
                   await texts("#tree text"), await texts("#layout .hit td")]""",
    )
    assert "".join(rows) == source.replace("\n", "")
    assert injected == []
    assert any(markup in text for text in tree)
    assert layout[1] == f'"{markup}"'


def test_a_script_with_no_sites(browse, script):
    seen = browse([script("")], "return texts('#diagnosis')")
    assert seen == ["The script accessed no property."]
