"""The entry points. Each returns a tree with its scopes resolved, or raises `ParseError`.

Nesting takes Python stack, so very deep input raises `RecursionError` instead.
"""

from __future__ import annotations

from collections.abc import Callable, Hashable
from typing import Final, NamedTuple

from shapeling.limits.cpython.garbage import without_collections

from .modules import ModuleParser
from .nodes import ExpressionStatement, Function, Program
from .resolver import resolve
from .scopes import Scope, ScopeKind
from .source import Goal, Source
from .statements import StatementParser
from .tokens import END

__stops__ = "anywhere"


def parse_script(source: Source, natives: bool = False) -> Program:
    """https://tc39.es/ecma262/#sec-parse-script"""
    return _parse_statements(source, Scope(ScopeKind.SCRIPT, None, False), natives)


def parse_repl(source: Source, natives: bool = False) -> Program:
    """A script that may `await` at its top level. If it does, running it gives a generator."""
    scope = Scope(ScopeKind.SCRIPT, None, False)
    scope.is_async = True
    return _parse_statements(source, scope, natives)


def parse_eval(source: Source, caller: Scope | None, natives: bool = False) -> Program:
    """Parses eval code. `caller` is a direct eval's `Call.eval_scope`, or None if it is indirect.

    https://tc39.es/ecma262/#sec-performeval
    """
    strict = caller is not None and caller.strict
    return _parse_statements(source, Scope(ScopeKind.EVAL, caller, strict), natives)


def parse_module(source: Source, natives: bool = False) -> Program:
    """https://tc39.es/ecma262/#sec-parsemodule"""
    program = Program(0, len(source.text), [], Scope(ScopeKind.MODULE, None, True), source)
    parser = ModuleParser(source, program.scope, natives)
    program.module = parser.parse_module_items(program.body)
    return _finish(parser, program)


def parse_dynamic_function(source: Source, brace: int, natives: bool = False) -> Program:
    """A script whose one statement is the function that `Function(...)` has put together.

    Its body was given the opening brace at the offset `brace`.

    https://tc39.es/ecma262/#sec-createdynamicfunction
    """
    scope = Scope(ScopeKind.SCRIPT, None, False)
    parser = StatementParser(source, scope, natives)
    function = parser.parse_function_expression(bind_name=False)
    # Both parts stand alone just if the braces that were added are the function's own.
    body_start = function.scope.body_start
    if body_start < brace:
        raise parser.error("Arg string terminates parameters early", body_start)
    if body_start > brace:
        raise parser.error("Unexpected end of arg string", brace)
    if parser.type != END:
        raise parser.unexpected()
    function.is_top_level = True
    return _wrap(parser, function)


def parse_commonjs(source: Source, natives: bool = False) -> Program:
    """A script whose one statement is the module as a function, with its text unshifted."""
    parser = StatementParser(source, Scope(ScopeKind.SCRIPT, None, False), natives)
    return _wrap(parser, parser.parse_commonjs())


PARSERS: Final[dict[str, Callable[..., Program]]] = {
    "script": parse_script,
    "module": parse_module,
    "commonjs": parse_commonjs,
}
_DYNAMIC_PARSERS: Final[dict[str, Callable[..., Program]]] = {
    "eval": parse_eval,
    "function": parse_dynamic_function,
}


class Grammar(NamedTuple):
    """All that a tree depends on besides the text."""

    goal: Goal
    details: tuple[Hashable, ...]  # What the goal's parser takes after the source.
    natives: bool

    def parse(self, source: Source) -> Program:
        parser = PARSERS.get(self.goal) or _DYNAMIC_PARSERS[self.goal]
        return without_collections(parser, source, *self.details, self.natives)


def _wrap(parser: StatementParser, function: Function) -> Program:
    statement = ExpressionStatement(0, function.end, function)
    return _finish(parser, Program(0, function.end, [statement], parser.scope, parser.source))


def _parse_statements(source: Source, scope: Scope, natives: bool) -> Program:
    program = Program(0, len(source.text), [], scope, source)
    parser = StatementParser(source, scope, natives)
    parser.state.is_async = scope.is_async
    parser.parse_directives(program.body)
    parser.parse_statement_list(program.body, END)
    parser.hoist_block_functions()
    scope.is_async = parser.state.last_await >= 0
    return _finish(parser, program)


def _finish(parser: StatementParser, program: Program) -> Program:
    if parser.pending_errors:
        raise min(parser.pending_errors.values(), key=lambda error: error.offset)
    resolve(parser, program.scope)
    program.source_url = parser.source_url
    return program
