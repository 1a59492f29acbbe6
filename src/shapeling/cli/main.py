"""Reads the command line. The engine is imported only once there is something to run."""

from __future__ import annotations

import argparse
import io
import os
import sys
from collections.abc import Sequence

from shapeling import __version__

from .status import BROKEN_PIPE, INTERRUPTED, UNCAUGHT, USAGE, UsageError

_EPILOG = """\
exit status: 0 on success, 1 for an uncaught error or an unhandled rejection,
2 for bad usage or an unreadable file."""


def create_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="shapeling",
        description="A modern JavaScript engine in pure Python.",
        epilog=_EPILOG,
        allow_abbrev=False,
    )
    parser.add_argument("--version", action="version", version=f"shapeling {__version__}")
    commands = parser.add_subparsers(dest="command", metavar="COMMAND", required=True)

    def add_command(name: str, summary: str) -> argparse.ArgumentParser:
        return commands.add_parser(name, help=summary, description=summary, allow_abbrev=False)

    file_help = "a UTF-8 file, or - for standard input"
    run = add_command("run", "run a file")
    run.add_argument("--script", action="store_true", help="as a classic script, in global scope")
    run.add_argument(
        "--preload",
        action="append",
        default=[],
        metavar="FILE",
        help="run this classic script first (repeatable)",
    )
    run.add_argument("file", metavar="FILE", help=file_help)
    add_command("eval", "print the value of some code").add_argument("code", metavar="CODE")
    dump = add_command("dump", "print the Python that a script compiles to")
    dump.add_argument("file", metavar="FILE", help=file_help)
    return parser


def _parse_arguments(arguments: Sequence[str]) -> argparse.Namespace:
    match arguments:
        case ["eval", code] if code not in ("-h", "--help", "--"):
            arguments = ["eval", "--", code]  # Code may start with a minus sign.
    return create_parser().parse_args(arguments)


def _dispatch(options: argparse.Namespace) -> int:
    if options.command == "run" and not options.script:
        raise UsageError(f"only classic scripts run so far: shapeling run --script {options.file}")

    from . import commands

    if options.command == "run":
        return commands.run([*options.preload, options.file])
    if options.command == "eval":
        return commands.evaluate(options.code)
    return commands.dump(options.file)


def main(arguments: Sequence[str] | None = None) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    options = _parse_arguments(sys.argv[1:] if arguments is None else arguments)
    try:
        return _dispatch(options)
    except UsageError as error:
        return _fail(str(error), USAGE)
    except KeyboardInterrupt:
        return INTERRUPTED
    except OSError as error:
        # Python would flush again on exit, and complain.
        os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
        if isinstance(error, BrokenPipeError):
            return BROKEN_PIPE
        return _fail(f"cannot write the output: {error.strerror}", UNCAUGHT)
    except Exception as error:
        if sys.flags.dev_mode:
            raise
        from shapeling.embed.faults import describe_fault

        return _fail(
            f"internal error: {describe_fault(error)}\n"
            "This is a bug in Shapeling. Set PYTHONDEVMODE=1 to see where it comes from.",
            UNCAUGHT,
        )


def _fail(message: str, status: int) -> int:
    print(f"shapeling: {message}", file=sys.stderr)
    return status
