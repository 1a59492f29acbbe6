"""The built playground, served from a folder below the root, in headless Chromium."""

import fcntl
import subprocess
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest

from playground.build import HERE, build, read_lessons
from tests.integration.browser import PHONE, install, visit

HELPERS = """
const status = (pattern) => page.waitForSelector(`#status:text-matches("${pattern}")`);
async function type(script) {
  await page.click(".cm-content");
  await press("Control+a");
  await page.keyboard.insertText(script);
}
async function run() {
  await page.click("#run");
  await status("Finished|ailed");
  return texts("#output div");
}
"""


class Quiet(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


@pytest.fixture(scope="module")
def play(tmp_path_factory):
    folder = tmp_path_factory.mktemp("playground")
    install(folder)
    with open(HERE / "package.json") as lock:  # Two workers must not install there at once.
        fcntl.flock(lock, fcntl.LOCK_EX)
        build(folder / "site/below")
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Quiet, directory=folder / "site")) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        url = f"http://127.0.0.1:{server.server_port}/below/"
        yield lambda steps, **options: visit(folder, url, HELPERS + steps, **options)
        server.shutdown()


def test_each_lesson_runs_and_can_be_stepped_through(play):
    seen = play("""
        const seen = {loading: await page.isVisible("#progress")};
        const options = page.locator("#lessons [value]:not([value=''])");
        for (const name of await options.evaluateAll((all) => all.map((x) => x.value))) {
          await page.selectOption("#lessons", name);
          const output = await run(), changes = [];
          const findings = await texts(".group h3 :first-child");
          await page.click("#step");
          await status("statements run");
          while (await page.getAttribute("#step", "aria-disabled") === "false") {
            await page.click("#step");
            changes.push((await texts("#change, #detail")).join(" "));
          }
          const tree = await texts("#watched-tree .on title");
          seen[name] = {output, findings, tree, changes: changes.join(" ")};
        }
        seen.contrast = await contrast();
        return seen;""")
    lessons = read_lessons()
    assert len(lessons) == 6
    assert seen["loading"] and seen["contrast"] >= 4.5
    for lesson in lessons:
        expected = subprocess.check_output(["node", "-e", lesson["script"]], encoding="utf-8")
        assert "\n".join(seen[lesson["name"]]["output"]) + "\n" == expected
    for name, cause, changes in [
        ("hidden-classes", "order", ["bob has moved from map", 'in-object[3]team"blue"']),
        ("elements", "dictionary mode", ["properties[0]z3", "PACKED_DOUBLE", "[5000]8"]),
        ("key-order", None, ["has filled its enum cache", "enum cache[b, a]", '[5]"five"']),
        ("delete", "dictionary mode", ["a hash table", "modedictionary"]),
        ("inline-caches", "missing key", ["monomorphic", "polymorphic", "megamorphic"]),
        ("string-wrapper", None, ["accessorlength [___]", "primitive protector has broken"]),
    ]:
        assert cause is None or cause in seen[name]["findings"]
        assert [each for each in changes if each not in seen[name]["changes"]] == []
    assert {"team", "level"} <= set(seen["hidden-classes"]["tree"])


def test_an_endless_loop_is_stopped_and_errors_are_shown(play):
    seen = play("""
        const seen = {};
        await type("let n = 0; for (;;) console.log(n++)");
        await page.click("#run");
        await page.waitForSelector("#output .warn");
        await page.click("#stop");
        seen.stopped = await page.textContent("#status");
        await page.click("#step");
        await status("statements run");
        await page.focus("#position");
        await press("End");
        seen.steps = await page.textContent("#next");
        for (const script of ["null.x", "let = = 1", "(function f() { f() })()",
            `fetch(new URL('${home}')).catch(e => setTimeout(console.log, 1, e.name))`
        ]) {
          await type(script);
          (seen.outputs ??= []).push((await run()).join());
        }
        return seen;""")
    assert seen["stopped"] == "Stopped."
    assert seen["steps"] == "Only the first 1,000 statements are recorded."
    expected = ["Uncaught TypeError", "script.js:1:7", "Uncaught RangeError", "TypeError"]
    assert all(map(str.startswith, seen["outputs"], expected)), seen["outputs"]


def test_a_link_carries_the_script_and_a_keyboard_or_a_phone_will_do(play):
    script = "const o = { 'é &#+%': '😀' };\no.b = 1; console.log(o)"
    seen = play(
        f"""
        const seen = {{}};
        await type({script!r});
        await page.tap("#share");
        const link = await page.evaluate(() => navigator.clipboard.readText());
        await page.goto("about:blank");
        await page.goto(link);
        seen.script = (await texts(".cm-line")).join("\\n");
        await page.focus(".cm-content");
        await press("Shift+Enter");
        await status("statements run");
        seen.objects = [await onScreen("#step"), await onScreen("#next")];
        await page.focus("#step");
        await press("Enter");
        await press("Enter");
        seen.change = await page.textContent("#change");
        seen.widths = [await pageWidth()];
        await page.focus("#lessons");
        seen.tabs = await tabThrough();
        await page.focus(".cm-content");
        await press("Control+Enter");
        await status("Finished");
        seen.widths.push(await pageWidth());
        seen.output = await texts("#output div");
        await page.focus("#report-tab");
        await press("ArrowLeft");
        seen.back = await page.isVisible("#objects");
        return seen;""",
        permissions=["clipboard-read", "clipboard-write"],
        **PHONE,
    )
    assert seen["script"] == script
    assert seen["output"] == ["{ 'é &#+%': '😀', b: 1 }"]
    assert seen["change"].startswith("o has moved from map")
    assert seen["tabs"] == [
        *("share", "editor", "run", "stop", "back", "step", "position", "output"),
        *("objects-tab", "tabs", "variables", "watched-tree"),
    ]
    assert (seen["objects"], seen["widths"], seen["back"]) == ([True, True], [390, 390], True)
