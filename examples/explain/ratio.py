"""How much longer slow.js takes than fast.js, by the best CPU time of each."""

import time
from pathlib import Path

import shapeling

ROUNDS = 2000
REPEATS = 7


def main() -> None:
    best: dict[str, float] = {}
    for _ in range(REPEATS):
        for name in ("slow", "fast"):
            context = shapeling.Context(console=lambda level, text: None)
            context.run_file(Path(__file__).with_name(f"{name}.js"))
            start = time.process_time()
            context.call("main", ROUNDS)
            elapsed = time.process_time() - start
            best[name] = min(elapsed, best.get(name, elapsed))
    print(f"slow.js takes {best['slow'] / best['fast']:.2f} times as long as fast.js")


if __name__ == "__main__":
    main()
