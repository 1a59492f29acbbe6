"""Stops scripts at random moments, and then checks and uses what they were working on."""

from __future__ import annotations

import argparse
import os
import sys
from concurrent.futures import ProcessPoolExecutor
from itertools import repeat

from .rounds import STOPS_PER_ROUND, THREADS, Round
from .subject import WAYS, Subject


def _usual_ways(is_threaded: bool) -> list[str]:
    ways = list(WAYS)
    if is_threaded:
        ways.remove("signal")  # Handlers run only in the main thread.
        if sys.version_info[:2] == (3, 12):
            ways.remove("interrupt")  # Its trace function can crash 3.12 if other threads run.
    return ways


def main(arguments: list[str] | None = None) -> int:
    parser = argparse.ArgumentParser(prog="python -m tools.stops", description=__doc__)
    add = parser.add_argument
    add("families", nargs="*", help="names in families.js (default: all)")
    add("--count", type=int, default=2000, help="stops (default: 2000)")
    add("--seed", type=int, default=0, help=f"the first round's; each has {STOPS_PER_ROUND} stops")
    add("--way", choices=WAYS, action="append", help="how to stop (default: in every way)")
    add("--threads", action="store_true", help=f"on {THREADS} threads that switch all the time")
    options = parser.parse_args(arguments)
    os.environ["SHAPELING_NO_DISK_CACHE"] = "1"  # So that a seed means the same each time.
    known = Subject().families()
    if unknown := set(options.families) - set(known):
        parser.error(f"there is no family {unknown.pop()}: choose from {', '.join(known)}")
    expected = {family: Subject().outcome(family) for family in options.families or known}
    seeds = range(options.seed, options.seed - (-options.count // STOPS_PER_ROUND))
    ways = options.way or _usual_ways(options.threads)
    rounds = [Round(seed, expected, ways) for seed in seeds]
    stops = damaged = 0
    with ProcessPoolExecutor(max_tasks_per_child=1) as pool:
        for done in pool.map(Round.run, rounds, repeat(options.threads)):
            stops, damaged = stops + done.stops, damaged + len(done.damage)
            for description in done.damage:
                print(f"Seed {done.seed}, {description}", flush=True)
    print(f"{stops} stops, {damaged} with damage")
    return 1 if damaged else 0


if __name__ == "__main__":
    sys.exit(main())
