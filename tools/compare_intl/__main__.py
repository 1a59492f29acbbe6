"""Formats the same things in Shapeling and in Node, in many locales, and counts what differs.

Node must have the engine's version of CLDR, which is 48, and Intl.DurationFormat.
"""

import argparse
import json
import subprocess
import sys
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Final

from shapeling.cldr.tables import supplemental

ROWS: Final = Path(__file__).with_name("rows.js")


def shared_locales(node: str) -> list[str]:
    """Those that have data of their own here, and that Node has too."""
    ours = [name for name, (_, has_data) in supplemental("locales").items() if has_data]
    test = (
        "each => each !== 'root' && new Intl.DateTimeFormat(each).resolvedOptions().locale === each"
    )
    script = f"console.log({json.dumps(ours)}.filter({test}).join(' '))"
    return subprocess.check_output([node, "-e", script], text=True).split()


def rows(command: list[str], locales: list[str]) -> dict[str, list[str]]:
    output = subprocess.check_output([*command, ROWS, ",".join(locales)]).decode()
    pairs = (line.split("\t") for line in output.split("\n") if line)
    return {name: results.split(" | ") for name, results in pairs}


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tools.compare_intl", description=__doc__)
    parser.add_argument("locales", nargs="*", metavar="LOCALE", help="(default: all)")
    parser.add_argument("--node", default="node", help="the program to compare with")
    parser.add_argument("--show", type=int, default=0, help="differences to print for each area")
    options = parser.parse_args()
    locales = options.locales or shared_locales(options.node)
    commands = [options.node], [sys.executable, "-m", "shapeling", "run"]
    with ThreadPoolExecutor() as pool:
        theirs, ours = pool.map(rows, commands, [locales] * 2)
    totals: Counter[str] = Counter()
    differing: Counter[str] = Counter()
    for name, expected in theirs.items():
        area = name.partition(" ")[0]
        totals[area] += 1
        if pairs := [pair for pair in zip(expected, ours[name], strict=True) if pair[0] != pair[1]]:
            differing[area] += 1
            if differing[area] <= options.show:
                print(f"{name}\n  Node       {pairs[0][0]!r}\n  Shapeling  {pairs[0][1]!r}")
    print(f"{len(locales)} locales")
    for area, total in [*totals.items(), ("total", totals.total())]:
        same = total - (differing.total() if area == "total" else differing[area])
        print(f"{area:12} {same:8,} of {total:8,} rows agree  {same / total:7.2%}")


if __name__ == "__main__":
    main()
