"""TypeScript that esbuild has bundled and minified is explained, and throws, at its own lines."""

import json
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.integration.browser import install, visit

ROOT = Path(__file__).parents[2]


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("bundle")
    pinned = json.loads((ROOT / "playground/package.json").read_text())["dependencies"]
    install(folder, f"esbuild@{pinned['esbuild']}")
    shutil.copytree(Path(__file__).with_name("bundled"), folder / "src")
    return folder


@pytest.mark.parametrize(
    ("name", "options"),
    [
        ("beside.js", ["--sourcemap"]),
        ("inline.mjs", ["--sourcemap=inline", "--format=esm"]),
        ("bare.js", ["--sourcemap", "--sources-content=false"]),
    ],
)
def test_a_minified_bundle(folder, name, options):
    def run(*command):
        return subprocess.run(command, cwd=folder, capture_output=True, encoding="utf-8")

    bundle, shapeling = f"dist/{name}", (sys.executable, "-m", "shapeling")
    run("npx", "esbuild", "src/main.ts", "--bundle", "--minify", f"--outfile={bundle}", *options)
    ours, theirs = (
        re.findall(
            r"(?m)^    at .*?(\w+\.ts:\d+:\d+)", run(*engine, "--enable-source-maps", bundle).stderr
        )
        for engine in ((*shapeling, "run"), ("node",))
    )
    assert (
        ours[:4]
        == theirs[:4]
        == ["shapes.ts:15:36", "shapes.ts:18:52", "main.ts:10:3", "main.ts:12:1"]
    )

    text = run(*shapeling, "explain", "--json=a.json", "--html=a.html", bundle).stdout
    assert re.findall(r"(?m)^\d\. (.*)", text) == [
        "src/shapes.ts:6:31  keyed load of table[shape.kind] in totalWidth",
        "src/shapes.ts:6:18  load of shape.width in totalWidth",
        "src/shapes.ts:6:38  load of shape.kind in totalWidth",
        'src/shapes.ts:7:17  test of "depth" in shape in totalWidth',
    ]
    assert "src/main.ts:8  a property was deleted" in text and "8 │ delete table.c;" in text
    site = json.loads((folder / "a.json").read_text())["sites"][1]
    assert (site["file"], site["line"]) == (bundle, 1)
    assert site["original"] == {"file": "src/shapes.ts", "line": 6, "column": 18}
    steps = (
        "return [await texts('#files option'), await texts('mark.selected, .row:has(.selected)')]"
    )
    files, selected = visit(folder, (folder / "a.html").as_uri(), steps)
    assert sorted(files) == ["src/main.ts", "src/shapes.ts"]
    assert selected == ["    sum += shape.width + table[shape.kind]!;", "width"]
    assert "shapes.ts" not in run(*shapeling, "explain", "--exclude=src/shapes.ts", bundle).stdout
