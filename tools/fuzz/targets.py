"""Feeds inputs to the parsers. What they accept is compiled too, which must not fail either."""

from __future__ import annotations

import traceback
import warnings
from collections.abc import Iterator
from random import Random
from typing import Final, NamedTuple

from shapeling.compiler.dump import dump_python
from shapeling.regexp.parser import RegExpSyntaxError
from shapeling.regexp.program import compile_pattern
from shapeling.syntax.parse import parse_dynamic_function, parse_eval, parse_module, parse_script
from shapeling.syntax.source import ParseError, Source

from . import corpus
from .mutation import Mutator

_SCRIPTS: Final = Mutator(corpus.SCRIPTS, r" ?(?:#?\w+|[-+*&|?<>=!.]+)", corpus.SCRIPT_PIECES)
_PATTERNS: Final = Mutator(corpus.PATTERNS, r"\\.|\(\?.", corpus.PATTERN_PIECES)
_GOALS: Final = ("script", "script", "script", "module", "eval", "function")


class Input(NamedTuple):
    goal: str  # One of `_GOALS`, or "pattern".
    text: str
    flags: str = ""


class Outcome(NamedTuple):
    seed: int
    input: Input
    accepted: bool
    fault: str | None  # The traceback of any exception but a syntax error.


def generate(seed: int) -> Input:
    rng = Random(seed)
    if seed % 3:
        return Input(rng.choice(_GOALS), _SCRIPTS.text(rng))
    return Input("pattern", _PATTERNS.text(rng), rng.choice(corpus.FLAGS))


def _accepts_script(goal: str, text: str) -> bool:
    source = Source(text, "input.js")
    try:
        if goal == "function":
            parameters, _, body = text.rpartition(";;")
            head = f"function anonymous({parameters}\n) "
            source = Source(f"{head}{{\n{body}\n}}", "input.js")
            program = parse_dynamic_function(source, len(head))
        elif goal == "eval":
            program = parse_eval(source, None)
        else:
            program = parse_module(source) if goal == "module" else parse_script(source)
    except ParseError as error:
        if not 0 <= error.offset <= len(error.source.text):
            raise AssertionError(f"{error} at {error.offset}, outside the text") from error
        error.excerpt()
        return False
    compile(dump_python(program), "<generated>", "exec")
    return True


def _accepts_pattern(text: str, flags: str) -> bool:
    try:
        program = compile_pattern(text, flags)
    except RegExpSyntaxError:
        return False
    program.engine("a")
    program.engine("é")
    return True


def accepts(case: Input) -> bool:
    if case.goal == "pattern":
        return _accepts_pattern(case.text, case.flags)
    return _accepts_script(case.goal, case.text)


def fuzz(seeds: range) -> Iterator[Outcome]:
    for seed in seeds:
        case = generate(seed)
        try:
            with warnings.catch_warnings(action="error"):  # Users would see them.
                outcome = Outcome(seed, case, accepts(case), None)
        except Exception:
            outcome = Outcome(seed, case, False, traceback.format_exc(limit=-3))
        yield outcome
