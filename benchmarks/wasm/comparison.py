"""Measures each workload on each engine, and prints the table."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from statistics import geometric_mean
from typing import Final

from ..measure import Measurement, measure_process
from ..octane import Table, best_time, format_cell, format_mean, print_errors, ratios
from ..report import format_time, print_row
from .packages import install

_TURNS: Final = 3
_ENOUGH_SECONDS: Final = 10  # A run this long is not repeated.
_CAP: Final = 300  # Seconds. Only an engine that hangs comes near it.
# Under each heading is the first engine's time over the second's.
_MULTIPLES: Final = {
    "speed over pywasm's": ("pywasm", "shapeling"),
    "time over wasmtime's": ("shapeling", "wasmtime"),
}


def _measure(name: str, engine: str, turns: int) -> Measurement:
    """A process has one round, and that includes the load."""
    times = []
    for _ in range(turns):
        turn = measure_process(f"{__package__}.worker", [name, engine], _CAP)
        if turn.error or turn.load is None:
            return replace(turn, error=turn.error or f"it did not finish in {_CAP} s")
        times.append(turn.load)
        if turn.load > _ENOUGH_SECONDS:
            break
    return Measurement(None, times, None)


def _mean_time(table: Table, engine: str) -> str:
    times = [time for row in table.values() if (time := best_time(row[engine]))]
    return format_time(geometric_mean(times)) if times and len(times) == len(table) else "-"


def _mean_ratios(table: Table, pairs: Sequence[tuple[str, str]]) -> list[str]:
    columns = [[*ratios(table, under, over).values()] for over, under in pairs]
    return [format_mean(each, len(table)) for each in columns]


def compare(names: Sequence[str], engines: Sequence[str], turns: int = _TURNS) -> Table:
    """Print the table as it fills."""
    if names:
        install()
    multiples = {title: pair for title, pair in _MULTIPLES.items() if {*pair} <= {*engines}}
    pairs = [*multiples.values()]
    print(f"From a module's bytes to its result, with an empty cache: the best of up to {turns}\n")
    print_row("", [*engines, *multiples])
    table: Table = {}
    for name in names:
        row = table[name] = {engine: _measure(name, engine, turns) for engine in engines}
        times = [format_cell(each, None) for each in row.values()]
        print_row(name, [*times, *_mean_ratios({name: row}, pairs)])
    times = [_mean_time(table, engine) for engine in engines]
    print_row("geometric mean", [*times, *_mean_ratios(table, pairs)])
    print_errors(table)
    return table
