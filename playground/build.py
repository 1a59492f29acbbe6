"""Builds the playground: a folder that any static host can serve, and that loads nothing else."""

from __future__ import annotations

import argparse
import json
import shutil
import subprocess
from collections.abc import Iterator
from importlib.metadata import distribution
from importlib.util import find_spec
from pathlib import Path
from typing import Final
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

HERE: Final = Path(__file__).parent
PACKAGES: Final = HERE / "node_modules"
# What a script with no permissions can come to need, and the page's highlighter.
DEPENDENCIES: Final = (
    "idna",
    "platformdirs",
    "pygments",
    "pywhatwgurl",
    "tzdata",
    "urllib3",
    "webencodings",
)
PYODIDE_MODULES: Final = ("pyodide.mjs", "pyodide.asm.mjs")
PYODIDE_DATA: Final = ("pyodide.asm.wasm", "python_stdlib.zip", "pyodide-lock.json")


def read_lessons() -> list[dict[str, str]]:
    """Each file starts with a comment, whose first line is its title."""
    lessons = []
    for path in sorted((HERE / "lessons").glob("*.js")):
        comment, _, script = path.read_text(encoding="utf-8").partition("*/")
        title, _, text = comment.removeprefix("/*").strip().partition("\n")
        name = path.stem.partition("-")[2]
        lessons.append(
            {"name": name, "title": title, "text": text.strip(), "script": script.lstrip()}
        )
    return lessons


def _python_files() -> Iterator[tuple[str, Path]]:
    for name in ("shapeling", *DEPENDENCIES):
        spec = find_spec(name)
        assert spec is not None and spec.origin is not None, f"{name} is not installed"
        folder = Path(spec.origin).parent
        for path in sorted(folder.rglob("*")):
            if path.is_file() and "__pycache__" not in path.parts:
                yield path.relative_to(folder.parent).as_posix(), path
    for path in sorted((HERE / "python").glob("*.py")):
        yield f"playground/python/{path.name}", path


def _write_engine(path: Path) -> None:
    with ZipFile(path, "w") as archive:
        for name, source in _python_files():
            archive.writestr(ZipInfo(name), source.read_bytes(), ZIP_DEFLATED)


def _licenses() -> Iterator[str]:
    yield f"Shapeling\n\n{(HERE.parent / 'LICENSE').read_text(encoding='utf-8')}"
    unicode = HERE.parent / "src/shapeling/cldr/data/LICENSE"
    yield f"The data of Unicode and CLDR\n\n{unicode.read_text(encoding='utf-8')}"
    yield (
        "Pyodide is under the Mozilla Public License 2.0, and CPython, which it contains, under "
        "the PSF License. Their source and terms are at https://github.com/pyodide/pyodide.\n"
    )
    for path in sorted([*PACKAGES.glob("*/LICENSE"), *PACKAGES.glob("@*/*/LICENSE")]):
        package = path.parent.relative_to(PACKAGES).as_posix()
        yield f"{package}\n\n{path.read_text(encoding='utf-8')}"
    for name in DEPENDENCIES:
        for file in distribution(name).files or ():
            if file.name.startswith("LICENSE"):
                yield f"{name}\n\n{file.read_text()}"


def _run(program: str, *arguments: str) -> None:
    found = shutil.which(program)
    if found is None:
        raise SystemExit(f"Building the playground needs {program}, which is not on PATH.")
    subprocess.run([found, *arguments], cwd=HERE, check=True)


def build(site: Path) -> None:
    _run("npm", "ci", "--silent", "--ignore-scripts")
    (site / "pyodide").mkdir(parents=True, exist_ok=True)
    for name in (*PYODIDE_MODULES, *PYODIDE_DATA):
        shutil.copy(PACKAGES / "pyodide" / name, site / "pyodide")
    _write_engine(site / "engine.zip")
    shutil.copy(HERE / "site/index.html", site)
    (site / "licenses.txt").write_text("\n\n".join(_licenses()), encoding="utf-8")
    fetched = [site / "engine.zip", *(site / "pyodide" / name for name in PYODIDE_DATA)]
    _run(
        "npx",
        *("--no", "--", "esbuild", "site/main.js", "site/worker.js", "site/main.css"),
        *("--bundle", "--minify", "--format=esm", "--log-level=warning", f"--outdir={site}"),
        "--external:./pyodide/*",
        f"--define:LESSONS={json.dumps(read_lessons())}",
        f"--define:DOWNLOAD_SIZE={sum(path.stat().st_size for path in fetched)}",
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", nargs="?", type=Path, default=Path("build/playground"))
    folder = parser.parse_args().folder
    build(folder.resolve())
    print(f"To try it: python3 -m http.server --bind 127.0.0.1 --directory {folder}")


if __name__ == "__main__":
    main()
