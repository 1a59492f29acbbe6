"""`explain --html`, in headless Chromium."""

import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
LIBRARIES = ROOT / "benchmarks/workloads/libraries"
DRIVER = """
const [chromium, file, steps] = process.argv.slice(1);
(async () => {
  const browser = await require("playwright-core").chromium.launch({executablePath: chromium});
  try {
    const page = await browser.newPage({viewport: {width: 1400, height: 850}});
    const problems = [];
    page.on("pageerror", (error) => problems.push(String(error)));
    page.on("console", (message) => problems.push(message.text()));
    page.on("request", (request) => request.url() === file || problems.push(request.url()));
    await page.goto(file);
    const texts = (selector) => page.locator(selector).allTextContents();
    const inView = (selector) => page.locator(selector).first().evaluate((node) => {
      const box = node.getBoundingClientRect();
      const pane = node.closest(".scroll").getBoundingClientRect();
      return box.top >= pane.top && box.bottom <= pane.bottom && box.right <= pane.right;
    });
    const result = await eval(`(async () => {${steps}})()`);
    console.log(JSON.stringify({problems, result}));
  } finally {
    await browser.close();
  }
})();
"""


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("page")
    (folder / "package.json").write_text("{}")
    pinned = json.loads((LIBRARIES / "package.json").read_text())["dependencies"]
    packages = [
        "playwright-core@1.66.1",
        *(f"{name}@{pinned[name]}" for name in ("acorn", "marked")),
    ]
    subprocess.run(["npm", "install", *packages], cwd=folder, check=True)
    return folder


@pytest.fixture
def browse(folder):
    def run(arguments, steps):
        page = folder / "page.html"
        command = [sys.executable, "-m", "shapeling", "explain", "--html", page, *arguments]
        subprocess.run(command, cwd=ROOT, check=True)
        chromium = shutil.which("chromium")
        assert chromium, "chromium is not on PATH"
        output = subprocess.check_output(
            ["node", "-e", DRIVER, chromium, page.as_uri(), steps], cwd=folder, timeout=120
        )
        outcome = json.loads(output)
        assert outcome["problems"] == []
        return outcome["result"]

    return run


def test_clicks_link_sites_maps_and_lines(browse):
    seen = browse(
        ["examples/explain/slow.js"],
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
        await page.click(".finding:has-text('delete')");
        seen.fall = await texts(".row.origin");
        return seen;""",
    )
    assert seen == {
        "fast": 1,
        "slow": 8,
        "title": ["order.price megamorphic"],
        "layout": ["in-object[1]", "price", "25"],
        "origin": ["  order.count = 1 + (id % 4);"],
        "fall": ["  delete totals.draft;"],
    }


def test_script_text_stays_text(browse, tmp_path):
    markup = "</script><img src=x><!--$data"
    source = (
        f"const read = o => o[{markup!r}]; // <b>😀</b> &amp;\n"
        f"read({{{markup!r}: {markup!r}}}); read({{['__proto__']: 1, constructor: 2}});"
    )
    script = tmp_path / "<i>.js"
    script.write_text(source, encoding="utf-8")
    seen = browse(
        [script],
        """return [await texts(".row"), await texts("img, i, #source b"),
                   await texts("#tree text"), await texts("#layout .hit td")]""",
    )
    rows, injected, tree, layout = seen
    assert "".join(rows) == source.replace("\n", "")
    assert injected == []
    assert any(markup in text for text in tree)
    assert layout[1] == f'"{markup}"'


def test_a_script_with_no_sites(browse, tmp_path):
    (tmp_path / "empty.js").write_text("")
    seen = browse([tmp_path / "empty.js"], "return texts('#diagnosis')")
    assert seen == ["The script accessed no property."]


@pytest.mark.parametrize("name", ["marked", "acorn"])
def test_every_finding_in_a_library_can_be_seen(browse, folder, name):
    (library,) = json.loads((LIBRARIES / "manifest.json").read_text())[name]["scripts"]
    (folder / "main.js").write_text("run()")
    preloads = ["--preload", folder / library, "--preload", LIBRARIES / f"drivers/{name}.js"]
    seen = browse(
        ["--script", *preloads, folder / "main.js"],
        """
        const seen = [];
        for (const finding of (await page.locator(".finding").all()).slice(0, 15)) {
          await finding.click();
          seen.push(await inView("mark.selected, .row.origin"));
        }
        await page.evaluate(() => document.querySelectorAll(".finding").forEach((f) => f.click()));
        return seen;""",
    )
    assert seen == [True] * 15
