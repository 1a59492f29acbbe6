"""Starts a command. The engine is imported only once there is something to run."""

from __future__ import annotations

import argparse
import atexit
import gc
import io
import os
import sys
from collections.abc import Sequence

from shapeling.limits.cpython.garbage import tune_for_own_process

from .arguments import parse_arguments
from .status import BROKEN_PIPE, INTERRUPTED, UNCAUGHT, USAGE, OutputError, UsageError

__stops__ = "in calls"


def main(arguments: Sequence[str] | None = None) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    atexit.register(gc.freeze)  # Collecting a script's heap on the way out can take seconds.
    if arguments is None:
        tune_for_own_process()
    try:
        return _dispatch(parse_arguments(sys.argv[1:] if arguments is None else arguments))
    except UsageError as error:
        return _fail(str(error), USAGE)
    except KeyboardInterrupt:
        return INTERRUPTED
    except OutputError as error:
        return _give_up_output(error.reason)
    except BrokenPipeError as error:
        return _give_up_output(error)
    except Exception as error:
        if sys.flags.dev_mode:
            raise
        from .reports import describe_bug

        return _fail(describe_bug(error), UNCAUGHT)


def _dispatch(options: argparse.Namespace) -> int:
    if options.command == "repl":
        from .repl import start

        return start(options)

    if options.command == "install":
        from .install import install

        return install(options)

    if options.command == "compile":
        from .compile import compile_paths

        return compile_paths(options)

    from . import commands

    return commands.COMMANDS[options.command](options)


def _give_up_output(reason: OSError) -> int:
    # Python would flush again on exit, and complain.
    os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
    if isinstance(reason, BrokenPipeError):
        return BROKEN_PIPE
    return _fail(f"cannot write the output: {reason.strerror}", UNCAUGHT)


def _fail(message: str, status: int) -> int:
    print(f"shapeling: {message}", file=sys.stderr)
    return status
