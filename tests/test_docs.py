"""Runs the examples of the README, the guide for contributors and the manual.

The `python` and `pycon` blocks of a page run in order, as one program, in an empty folder.
"""

import doctest
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[1]
BLOCK = re.compile(r"^( *)```(python|pycon)\n(.*?)^\1```", re.MULTILINE | re.DOTALL)


def blocks(page):
    """The language, first line and code of each."""
    text = page.read_text(encoding="utf-8")
    for match in BLOCK.finditer(text):
        code = re.sub(f"(?m)^{match[1]}", "", match[3])
        yield match[2], text.count("\n", 0, match.start(3)), code


def run_page(page):
    namespace = {"__name__": "__main__"}
    runner = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE)
    for language, line, code in blocks(page):
        if language == "python":
            exec(compile("\n" * line + code, page, "exec"), namespace)
            continue
        test = doctest.DocTestParser().get_doctest(code, {}, page.name, str(page), line)
        test.globs = namespace
        if runner.run(test, clear_globs=False).failed:
            sys.exit(1)


def check(page, folder):
    """A process of its own keeps an example from changing what other tests see."""
    return subprocess.run(
        [sys.executable, __file__, page],
        cwd=folder,
        env={**os.environ, "PYTHONUTF8": "1"},
        stdin=subprocess.DEVNULL,
        capture_output=True,
        encoding="utf-8",
        timeout=300,
    )


PAGES = [
    page for page in sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")]) if any(blocks(page))
]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_examples_run(page, tmp_path):
    result = check(page, tmp_path)
    assert result.returncode == 0, result.stdout + result.stderr


@pytest.mark.parametrize(
    ("last", "status"),
    [("pycon\n>>> x\n1", 0), ("pycon\n>>> x\n2", 1), ("python\ny", 1), ("text\ny", 0)],
)
def test_a_wrong_example_is_noticed(last, status, tmp_path):
    page = tmp_path / "page.md"
    page.write_text(f"- Item\n  ```python\n  x = 1\n  ```\n\n```{last}\n```\n")
    assert check(page, tmp_path).returncode == status


if __name__ == "__main__":
    sys.path[0] = ""
    run_page(Path(sys.argv[1]))
