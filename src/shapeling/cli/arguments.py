"""The grammar of the command line."""

from __future__ import annotations

import argparse
import os
import re
from collections.abc import Sequence
from typing import Any, Final

from shapeling import __version__

from .status import UsageError

__stops__ = "in calls"

_COMMANDS: Final = ("repl", "run", "eval", "explain", "dump", "compile", "install")
_FINDINGS: Final = ("megamorphic", "polymorphic", "dictionary")
_GRANTS: Final = {
    "read": ("PATH", "read files and folders"),
    "write": ("PATH", "write files and folders"),
    "net": ("HOST", "fetch from hosts"),
    "env": ("NAME", "read environment variables"),
}
_EVERYTHING: Final = "\0"  # No command line can hold it.
_WITH_VALUE: Final = (
    "--preload",
    "--time-limit",
    "--memory-limit",
    "--locale",
    "--time-zone",
    "--cpu-profile",
    "--heap-snapshot",
    "--exclude",
    "--json",
    "--html",
    "--fail-on",
    "--top",
)
REPORT_OPTIONS: Final = ("--json", "--html", "--show-values", "--exclude", "--fail-on", "--top")
_HELP: Final = ("-h", "--help")
_EPILOG: Final = """\
exit status: 0 on success, 1 for an uncaught error or an unhandled rejection,
2 for bad usage or an unreadable file, 3 for a time or memory limit."""


def parse_arguments(arguments: Sequence[str]) -> argparse.Namespace:
    match arguments:
        case []:
            arguments = ["repl"]
        case [first, *_] if first.startswith("--") and first not in (*_HELP, "--version"):
            if command := next((each for each in arguments if each in _COMMANDS), None):
                raise UsageError(f"options go after the command: shapeling {command} {first} ...")
            arguments = ["repl", *arguments]
        case [first, *_] if first not in _COMMANDS and (first == "-" or os.path.isfile(first)):
            raise UsageError(f"{first} is not a command. To run it: shapeling run {first}")
        case ["eval", *options, code] if code not in (*_HELP, "--") and "--" not in options:
            arguments = ["eval", *options, "--", code]  # Code may start with a minus sign.
    parsed = _create_parser().parse_args(_complete_bare_grants(arguments))
    if "program" in parsed:
        # Whether argparse keeps the `--` before FILE depends on Python's version.
        parsed.file, *parsed.arguments = parsed.program[parsed.program[0] == "--" :]
    return parsed


def _create_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="shapeling",
        description="A modern JavaScript engine in pure Python.",
        epilog=_EPILOG,
        allow_abbrev=False,
    )
    parser.add_argument("--version", action="version", version=f"shapeling {__version__}")
    commands = parser.add_subparsers(dest="command", metavar="COMMAND", required=True)

    def add_command(name: str, summary: str, operands: str = "") -> argparse.ArgumentParser:
        return commands.add_parser(
            name,
            help=summary,
            description=f"{summary[0].upper()}{summary[1:]}.",
            usage=f"shapeling {name} [OPTION...] {operands}".rstrip(),
            allow_abbrev=False,
        )

    _add_engine_options(add_command("repl", "start the REPL (the default)"))
    _add_program(add_command("run", "run a module or a script", "FILE [ARG...]"))

    evaluate = add_command("eval", "print the value of some code", "CODE")
    _add_engine_options(evaluate)
    evaluate.add_argument("code", metavar="CODE", help="a classic script")

    explain = add_command("explain", "run a file and report on maps and caches", "FILE [ARG...]")
    _add_program(explain)
    _add_report_options(explain)

    dump = add_command("dump", "print the Python that a file compiles to", "FILE")
    _add_natives_option(dump)
    dump.add_argument(
        "file", metavar="FILE", help="JavaScript or WebAssembly, or - for standard input"
    )

    ahead = add_command("compile", "fill the code cache ahead of time", "PATH...")
    ahead.add_argument(
        "--script", action="store_true", help="compile every file as a classic script too"
    )
    ahead.add_argument(
        "paths",
        metavar="PATH",
        nargs="+",
        help="a file, or a folder of .js, .cjs, .mjs and .wasm files",
    )

    install = add_command("install", "install the packages of a package-lock.json", "[FOLDER]")
    install.add_argument(
        "--omit",
        action="append",
        default=[],
        choices=("dev", "optional", "peer"),
        help="leave out this kind of dependency (repeatable)",
    )
    install.add_argument(
        "folder", metavar="FOLDER", nargs="?", default=os.curdir, help="the project's"
    )
    return parser


def _add_program(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--script", action="store_true", help="run FILE as a classic script, in the global scope"
    )
    _add_engine_options(parser)
    parser.add_argument(
        "--cpu-profile",
        type=_writable_path,
        metavar="PATH",
        help="sample the stack, and write a .cpuprofile file for Chrome DevTools or speedscope",
    )
    parser.add_argument(
        "--heap-snapshot",
        type=_writable_path,
        metavar="PATH",
        help="at the end, write a .heapsnapshot file for Chrome DevTools",
    )
    parser.add_argument(
        "program",
        nargs=argparse.PARSER,
        metavar="FILE",
        help="a UTF-8 file, or - for standard input; what follows it goes to process.argv",
    )


def _add_engine_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--preload",
        action="append",
        default=[],
        metavar="FILE",
        help="run this classic script first (repeatable)",
    )
    _add_natives_option(parser)
    _add_grants(parser)
    parser.add_argument(
        "--time-limit", type=_seconds, metavar="SECONDS", help="stop after this much time"
    )
    parser.add_argument(
        "--memory-limit",
        type=_size,
        metavar="SIZE",
        help="stop if scripts hold more than this, such as 128M",
    )
    parser.add_argument(
        "--locale", type=_locale, metavar="TAG", help="the default for Intl, such as de-DE"
    )
    parser.add_argument(
        "--time-zone", type=_time_zone, metavar="ZONE", help="local time's, such as Europe/Berlin"
    )
    parser.add_argument(
        "--enable-source-maps",
        action="store_true",
        help="give the original files and lines in stack traces",
    )
    parser.add_argument(
        "--no-cache", action="store_true", help="neither read nor write cached code"
    )


def _add_grants(parser: argparse.ArgumentParser) -> None:
    for kind, (metavar, summary) in _GRANTS.items():
        flag = f"--allow-{kind}"
        parser.add_argument(
            flag,
            action=_Grant,
            default=False,
            metavar=f"={metavar},...",
            help=f"let scripts {summary}: those listed, or with no list, all",
        )
    parser.add_argument("-A", "--allow-all", action="store_true", help="grant all four")


class _Grant(argparse.Action):
    """Adds to a list, until a bare flag grants everything."""

    def __call__(self, parser: Any, options: Any, text: Any, flag: Any = None) -> None:
        granted = getattr(options, self.dest)
        if text == _EVERYTHING:
            setattr(options, self.dest, True)
        elif not all(entries := text.split(",")):
            parser.error(f"{flag} has an empty entry")
        elif granted is not True:
            setattr(options, self.dest, [*(granted or ()), *entries])


def _complete_bare_grants(arguments: Sequence[str]) -> list[str]:
    """argparse would take the word after a bare `--allow-read` for its value, though it is FILE."""
    completed = list(arguments)
    for index, word in enumerate(arguments[1:], 1):
        if word.startswith("--allow-") and word.removeprefix("--allow-") in _GRANTS:
            completed[index] = f"{word}={_EVERYTHING}"
        elif word in ("-", "--") or not (word[:1] == "-" or arguments[index - 1] in _WITH_VALUE):
            break  # What follows is the program's.
    return completed


def _add_natives_option(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--allow-natives-syntax",
        action="store_true",
        help="accept calls such as %%HaveSameMap(a, b)",
    )


def _add_report_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--json", metavar="PATH", help="also write the report as JSON")
    parser.add_argument("--html", metavar="PATH", help="also write the report as a web page")
    parser.add_argument(
        "--show-values", action="store_true", help="put run-time values in the page, not just types"
    )
    parser.add_argument(
        "--exclude",
        action="append",
        default=[],
        metavar="GLOB",
        help="hide findings in such files, as in node_modules (repeatable)",
    )
    parser.add_argument(
        "--fail-on",
        type=_findings,
        action="extend",
        default=[],
        metavar="KIND",
        help=f"exit with 1 on such a finding: {', '.join(_FINDINGS)} (repeatable)",
    )
    parser.add_argument(
        "--top", type=_count, default=10, metavar="N", help="how many findings to show (10)"
    )


def _seconds(text: str) -> float:
    number = re.fullmatch(r"(\d+\.?\d*|\.\d+) ?s?", text)
    if number is None or not float(number[1]):
        raise argparse.ArgumentTypeError(f"{text!r} is not a positive number of seconds, as in 2.5")
    return float(number[1])


def _size(text: str) -> int:
    size = re.fullmatch(r"(\d{1,15}(?:\.\d+)?) ?(?:([KMG])I?)?B?", text.upper())
    count = int(float(size[1]) * 1024 ** " KMG".index(size[2] or " ")) if size else 0
    if not count:
        raise argparse.ArgumentTypeError(f"{text!r} is not a size such as 512K, 128M or 2G")
    return count


def _locale(text: str) -> str:
    from shapeling.cldr.canonical import canonical_tag

    if canonical_tag(text) is None:
        raise argparse.ArgumentTypeError(f"{text!r} is not a language tag, such as de-DE")
    return text


def _time_zone(text: str) -> str:
    from shapeling.chronology.zones.identifiers import find_zone

    if find_zone(text) is None:
        raise argparse.ArgumentTypeError(f"{text!r} is not a time zone, such as Europe/Berlin")
    return text


def _count(text: str) -> int:
    if not text.isdecimal() or not int(text):
        raise argparse.ArgumentTypeError(f"{text!r} is not a positive whole number")
    return int(text)


def _findings(text: str) -> list[str]:
    kinds = [kind.strip() for kind in text.split(",")]
    for kind in kinds:
        if kind not in _FINDINGS:
            raise argparse.ArgumentTypeError(f"{kind!r} is not one of {', '.join(_FINDINGS)}")
    return kinds


def _writable_path(path: str) -> str:
    """It is better to learn of a mistake before a long run than after it."""
    folder = os.path.dirname(path) or os.curdir
    if not os.path.isdir(folder):
        raise argparse.ArgumentTypeError(f"cannot write {path}: there is no folder {folder}")
    if not path or os.path.isdir(path):
        raise argparse.ArgumentTypeError(f"cannot write {path}: it is a folder")
    return path
