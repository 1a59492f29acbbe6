"""What each command does. Each returns an exit status."""

from __future__ import annotations

import os
from argparse import Namespace
from collections.abc import Sequence
from itertools import takewhile
from typing import Final

from shapeling.host.formatting import inspect_value
from shapeling.limits.cpython.entry import enter
from shapeling.objects.values import ConsString
from shapeling.runtime.operations.conversions import to_string
from shapeling.runtime.scripts import evaluate_script
from shapeling.syntax import nodes
from shapeling.syntax.source import ParseError, Source

from .arguments import REPORT_OPTIONS
from .files import decode, name_of, read_bytes, read_source
from .output import Output
from .program import Program
from .reports import describe_syntax_error
from .session import Session
from .status import SUCCESS, UNCAUGHT

__stops__ = "in calls"


def run(options: Namespace) -> int:
    status = _prepare(_start_session(options), options).run_and_measure()
    _warn_of_late_options(options, ("--cpu-profile", "--heap-snapshot"))
    return status


def explain(options: Namespace) -> int:
    from .explain import explain

    session = _start_session(options)
    status = explain(session, _prepare(session, options), options)
    _warn_of_late_options(options, (*REPORT_OPTIONS, "--cpu-profile", "--heap-snapshot"))
    return status


def _start_session(options: Namespace) -> Session:
    path = options.file if options.file == "-" else os.path.abspath(options.file)
    return Session(options, [path, *options.arguments])


def _prepare(session: Session, options: Namespace) -> Program:
    program = Program(session, options)
    if options.script:
        program.add_script(read_source(options.file))
    else:
        program.add_module(options.file)
    return program


def _warn_of_late_options(options: Namespace, flags: Sequence[str]) -> None:
    """They may be meant for the script, as is certain after a `--`."""
    words = takewhile(lambda word: word != "--", options.arguments)
    given = dict.fromkeys(word.partition("=")[0] for word in words)
    if late := [flag for flag in given if flag in flags]:
        example = f"shapeling {options.command} {late[0]} ... {options.file}"
        Output().warn(
            f"{' and '.join(late)} came after the file, and so went to the script and did nothing "
            f"here. Options go before it: {example}"
        )


def evaluate(options: Namespace) -> int:
    source = decode(os.fsencode(options.code), "[eval]")
    with Session(options) as session:

        def print_value() -> None:
            value = evaluate_script(session.realm, source)
            is_string = isinstance(value, str | ConsString)
            session.output.print(to_string(value) if is_string else inspect_value(value))

        session.offer_require()
        program = Program(session, options)
        program.add_step(print_value)
        return program.run()


def dump(options: Namespace) -> int:
    from shapeling.compiler.dump import dump_python

    data, name, output = read_bytes(options.file), name_of(options.file), Output()
    if name.endswith(".wasm") or data.startswith(b"\0asm"):
        return enter(_dump_wasm, data, name, output)
    source = decode(data, name)
    try:
        text = enter(lambda: dump_python(_parse_any(source, options.allow_natives_syntax)))
    except ParseError as error:
        output.print(describe_syntax_error(error), "stderr")
        return UNCAUGHT
    except RecursionError:
        output.print("RangeError: Maximum call stack size exceeded", "stderr")
        return UNCAUGHT
    output.print(text.rstrip("\n"))
    return SUCCESS


def _dump_wasm(data: bytes, name: str, output: Output) -> int:
    from shapeling.wasm.dump import dump_module
    from shapeling.wasm.errors import CompileError

    try:
        for text in dump_module(data):
            output.print(text)
    except CompileError as error:
        output.print(f"{name}: CompileError: {error}", "stderr")
        return UNCAUGHT
    return SUCCESS


def _parse_any(source: Source, natives: bool) -> nodes.Program:
    """As whichever of a script, an ES module and CommonJS it can be, or else comes closest to."""
    from shapeling.syntax.parse import PARSERS

    errors = []
    for parse in [PARSERS["module"]] if source.filename.endswith(".mjs") else PARSERS.values():
        try:
            return parse(source, natives)
        except ParseError as error:
            errors.append(error)
    raise max(errors, key=lambda error: error.offset)


COMMANDS: Final = {"run": run, "explain": explain, "eval": evaluate, "dump": dump}
