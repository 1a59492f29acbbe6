"""Parses one function of a script that is known to be valid, given the scopes around it."""

from __future__ import annotations

from .declarations import enclosing
from .literals import Modifiers
from .nodes import Class, Function, FunctionKind, StaticBlock
from .outlines import FunctionLiteral, function_key
from .resolver import resolve
from .scopes import Mode, Scope, ScopeKind, Variable
from .source import Source
from .statements import StatementParser

__stops__ = "anywhere"


def reparse_function(
    source: Source, literal: FunctionLiteral, outer: Scope, natives: bool = False
) -> Function:
    """The tree that the whole script's parse gave the function. `outer` is left unchanged."""
    around: Scope | None = outer
    start = literal.scope_start
    if literal.is_class_part:
        class_scope = next(each for each in enclosing(outer) if each.kind is ScopeKind.CLASS)
        around, start = class_scope.outer, class_scope.start
    root = Scope(ScopeKind.BLOCK, around, literal.strict)
    root.is_hoisted = literal.is_hoisted
    parser = StatementParser(source, root, natives, range(start, _end(source, literal)))
    if literal.is_class_part:
        function = _part_of(_parse_class(parser, literal, root), literal.key)
    elif literal.kind is FunctionKind.ARROW:
        arrow = parser.parse_assignment()
        assert isinstance(arrow, Function)
        function = arrow
    else:
        function = _parse_from_parameters(parser, literal)
    resolve(parser, root)
    return function


def _end(source: Source, literal: FunctionLiteral) -> int:
    # Nothing else would stop an arrow's body at the `in` of `for (var f = () => a in b)`.
    return literal.end if literal.kind is FunctionKind.ARROW else len(source.text)


def _parse_from_parameters(parser: StatementParser, literal: FunctionLiteral) -> Function:
    assert literal.kind is not None
    if parser.type != "(":
        parser.advance()  # A function expression's name.
    modifiers = Modifiers("method", literal.is_async, literal.is_generator)
    function = parser.parse_method(literal.start, literal.kind, modifiers)
    if literal.own_name:
        scope = function.scope
        scope.function_name = Variable(literal.own_name, Mode.FUNCTION_NAME, scope)
    return function


def _parse_class(parser: StatementParser, literal: FunctionLiteral, root: Scope) -> Class:
    # Its heritage and computed keys may await or yield. In strict, valid code neither word can
    # be anything else, except for `await` as a name outside async code.
    parser.state.is_generator = True
    home = next((each for each in enclosing(root) if each.function_kind is not None), None)
    parser.state.is_async = parser.is_module if home is None else home.is_async
    return parser.parse_class(literal.start)


def _part_of(node: Class, key: int) -> Function:
    parts = [node.constructor, node.instance_initializer, node.static_initializer]
    if node.static_initializer is not None:
        # Blocks go first: when one is wanted, the other parts have been given its start.
        blocks = [s.function for s in node.static_initializer.body if isinstance(s, StaticBlock)]
        parts[:0] = blocks
    return next(part for part in parts if part is not None and function_key(part) == key)
