"""The parts of the benchmarks. Each prints its measurements, and adds its rows to the report."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Final, NamedTuple

from . import calls, intl, jobs, startup
from .first_result import FirstResult, first_results, peak_memory
from .octane import compare, has_failure, installed, ratios
from .report import Report, Row, format_time, print_row, quotient
from .wasm import comparison
from .wasm.drivers import DRIVERS, LONG_DRIVERS, SHORT_DRIVERS
from .wasm.engines import ENGINES
from .workload import WORKLOADS, Workload, prepare, read_manifest

_ROUNDS: Final = 10


class Options(NamedTuple):
    cap: float  # Seconds for one engine's rounds of one workload.
    only: Sequence[str] | None = None  # Names of workloads and jobs.

    def choose(self, names: Iterable[str]) -> list[str]:
        return [name for name in names if self.only is None or name in self.only]

    def workloads(self, suite: str) -> list[Workload]:
        names = self.choose(read_manifest(WORKLOADS / suite))
        return prepare(WORKLOADS / suite, names) if names else []


def known_names() -> set[str]:
    suites = read_manifest(WORKLOADS / "libraries"), read_manifest(WORKLOADS / "octane")
    return {*suites[0], *suites[1], *DRIVERS, *jobs.job_names()}


def _cold_and_cached(results: Mapping[str, FirstResult]) -> tuple[dict[str, float], ...]:
    return (
        {name: each.cold / each.peer for name, each in results.items()},
        {name: each.cached / each.peer for name, each in results.items()},
    )


def first_result(report: Report, options: Options) -> None:
    workloads = options.workloads("libraries")
    cold, cached = _cold_and_cached(first_results(workloads, "dukpy"))
    report.add_mean("The {} libraries, load and first round, empty cache", "dukpy", cold, 8)
    report.add_mean("The same, in the next process", "dukpy", cached, 3)
    report.bars["Empty cache, over dukpy"] = cold
    report.bars["Next process, over dukpy"] = cached
    report.has_failure |= len(cold) < len(workloads)


def warm(report: Report, options: Options) -> None:
    engines = "dukpy", "shapeling", "both-limits"
    table = compare(options.workloads("libraries"), engines, _ROUNDS, options.cap)
    free, limited = ratios(table, "dukpy"), ratios(table, "shapeling", "both-limits")
    report.add_mean("The {} libraries, warm", "dukpy", free, 2)
    report.add_mean("The {} libraries, warm, under both limits", "no limits", limited, 1.3)
    report.bars["Warm, over dukpy"] = free
    report.has_failure |= has_failure(table)


def octane(report: Report, options: Options) -> None:
    engines = installed("quickjs", "shapeling", "js2py")
    table = compare(options.workloads("octane"), engines, _ROUNDS, options.cap)
    quickjs = ratios(table, "quickjs")
    report.add_mean("Octane's {} programs", "quickjs", quickjs, 1.2)
    report.add_mean("The {} that Js2Py finishes", "Js2Py", ratios(table, "js2py"), 1 / 40)
    report.bars["Octane, over QuickJS"] = quickjs
    report.has_failure |= has_failure(table)


def wasm(report: Report, options: Options) -> None:
    table = comparison.compare(options.choose(SHORT_DRIVERS), installed(*ENGINES))
    work = "The {} WebAssembly modules, from bytes to result, empty cache"
    report.add_mean(work, "pywasm", ratios(table, "pywasm"), 1 / 40)
    report.add_mean("The same", "wasmtime", ratios(table, "wasmtime"))
    print()
    long = comparison.compare(options.choose(LONG_DRIVERS), installed("shapeling", "wasmtime"))
    report.add_mean("SHA-256 of 6 MB in WebAssembly", "wasmtime", ratios(long, "wasmtime"))
    report.has_failure |= has_failure(table) or has_failure(long)


def rule_calls(report: Report, options: Options) -> None:
    print(f"A rule for each record, under both limits, in the best of {calls.BATCHES} batches\n")
    times = calls.time_rules({"quickjs": calls.quickjs_rule(), **calls.shapeling_rules()})
    peer = times["quickjs"]
    for name, seconds in times.items():
        print_row(name, [f"{seconds * 1e6:.1f} us ({seconds / peer:.2f}x)"])
    work = "A rule called for each record, under both limits, by the slowest route"
    slowest = max(seconds for name, seconds in times.items() if name != "quickjs")
    report.rows.append(Row(work, "quickjs, through JSON", slowest / peer, 6))


def locales(report: Report, options: Options) -> None:
    print_row("", ["node", "shapeling"])
    for name, (theirs, ours) in intl.time_jobs().items():
        print_row(name, [format_time(each, theirs) for each in (theirs, ours)])
        report.rows.append(Row(intl.WORK[name], "Node", quotient(ours, theirs)))


def start(report: Report, options: Options) -> None:
    print_row("", ["dukpy", "shapeling"])
    for label, work, measure, goal in (
        ("process", "Import and first `eval`, whole process", startup.new_process, 1.5),
        ("context", "A new context and its first `eval`", startup.new_context, 2),
    ):
        theirs, ours = measure("dukpy"), measure("shapeling")
        print_row(f"new {label}", [format_time(each, theirs) for each in (theirs, ours)])
        report.rows.append(Row(work, "dukpy", ours / theirs, goal))


def memory(report: Report, options: Options) -> None:
    (typescript,) = prepare(WORKLOADS / "libraries", ["typescript"])
    ratio = quotient(peak_memory(typescript, "shapeling"), peak_memory(typescript, "dukpy"))
    report.rows.append(Row("Peak memory on TypeScript", "dukpy", ratio, 3.5))
    report.has_failure |= ratio is None


def npm_jobs(report: Report, options: Options) -> None:
    names = options.choose(jobs.job_names())
    results = jobs.compare_jobs(jobs.prepare_jobs(names) if names else [])
    cold, cached = _cold_and_cached(results)
    report.add_mean("The {} npm jobs, whole process, empty cache", "Node", cold)
    report.add_mean("The same, in the next process", "Node", cached)
    report.has_failure |= len(results) < len(names)


PARTS: Final[dict[str, Callable[[Report, Options], None]]] = {
    "first-result": first_result,
    "warm": warm,
    "octane": octane,
    "wasm": wasm,
    "calls": rule_calls,
    "intl": locales,
    "start": start,
    "memory": memory,
    "jobs": npm_jobs,
}
