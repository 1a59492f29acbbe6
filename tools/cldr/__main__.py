"""Regenerates src/shapeling/cldr/data. It needs Node and npm.

The source is the XML of CLDR 48.0, which npm's `cldr` package carries whole. Unicode's own `cldr-*`
packages of JSON lack the collations, and repeat in every locale what it inherits. They give what
CLDR 48.2 has corrected.
"""

import gzip
import json
import shutil
import subprocess
import tempfile
from pathlib import Path
from typing import Any, Final

from .collations import Collations
from .corrections import CORRECTED, correct
from .locales import read_locales
from .supplemental import read_supplemental

PACKAGES: Final = (
    "cldr@8.0.0",
    "cldr-core@48.2.0",
    *(f"cldr-{name}-full@48.2.0" for name in CORRECTED),
    *(f"first-{name}@npm:cldr-{name}-full@48.0.0" for name in CORRECTED),
)
DATA: Final = Path(__file__).parents[2] / "src" / "shapeling" / "cldr" / "data"


def write(name: str, sections: dict[str, Any]) -> None:
    """One line of JSON for each section, so that a reader parses only what it needs."""
    lines = [
        f"\n{key}\t{json.dumps(value, ensure_ascii=False, sort_keys=True, separators=(',', ':'))}"
        for key, value in sections.items()
    ]
    path = DATA / f"{name}.gz"
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(gzip.compress("".join([*lines, "\n"]).encode(), mtime=0))


def generate(modules: Path) -> None:
    release = modules / "cldr" / "3rdparty" / "cldr"
    common = release / "common"
    shutil.rmtree(DATA, ignore_errors=True)
    locales, parents = read_locales(common)
    correct(locales, parents, modules)
    collations = Collations(common)
    kinds: set[str] = set()
    for name, sections in locales.items():
        types = collations.types_of(name)
        kinds |= types.keys() - {"default", "search"}
        if name == "root" or types != collations.types_of(parents[name]):
            sections["collations"] = " ".join(f"{key}:{file}" for key, file in types.items())
        if sections:
            write(f"locales/{name}", sections)
    for name, sections in collations.tables():
        write(f"collations/{name}", sections)
    tables = read_supplemental(common, modules / "cldr-core", locales, parents) | {
        "collationTypes": sorted(kinds)
    }
    for name, table in tables.items():
        write(name, {name: table})
    (DATA / "LICENSE").write_text((release / "LICENSE").read_text("utf-8-sig"), "utf-8")


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        command = ["npm", "install", "--silent", "--ignore-scripts", "--legacy-peer-deps"]
        subprocess.run([*command, "--prefix", folder, *PACKAGES], check=True)
        generate(Path(folder, "node_modules"))


if __name__ == "__main__":
    main()
